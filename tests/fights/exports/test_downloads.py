from urllib.parse import unquote

import pytest
from django.test import Client

from fights.core import challenges
from fights.exports.log import BATCH
from fights.models import Fight
from rulesets.registry import RULESETS
from runtime.downloads import file_name
from tests import cast
from tests.fights.exports.logs import eventful, fetch, narrate, padded

TRANSCRIPTS = [f"export/{kind}.{extension}" for kind in ("story", "fight") for extension in ("html", "txt", "md")]
DOWNLOADS = [*TRANSCRIPTS, "export/record.json"]
PAGES = ["export/", "posts/1/copy/"]


def shared(fight):
    return challenges.set_watch_link(fight_id=fight.pk, shared=True)


@pytest.mark.parametrize("route", DOWNLOADS)
def test_the_content_note_and_the_mature_mark_come_before_the_prose(fight, ada, route):
    Fight.objects.update(content_note="Deep water", is_mature=True)
    cast.post(fight, 0, text="She wades in")
    before_the_prose, _ = fetch(ada.client, fight.get_absolute_url() + route).lower().split("she wades in")
    assert "deep water" in before_the_prose
    assert "mature" in before_the_prose


@pytest.mark.parametrize("route", [*DOWNLOADS, *PAGES, "recap/"])
def test_players_and_spectators_may_read_and_nobody_else(fight, ada, outsider, route):
    cast.post(fight, 0, {"action": "concede"})
    own, watched = fight.get_absolute_url() + route, shared(fight).watch_path + route
    assert [client.get(own).status_code for client in (ada.client, outsider.client, Client())] == [200, 404, 404]
    assert Client().get(watched).status_code == 200
    assert ada.client.post(own).status_code == 405
    challenges.set_watch_link(fight_id=fight.pk, shared=False)
    assert Client().get(watched).status_code == 404


@pytest.mark.parametrize("route", ["export/fight.pdf", "posts/0/copy/", "posts/1/copy/", f"posts/{10**30}/copy/"])
def test_what_does_not_exist_is_not_found(fight, ada, route):
    assert ada.client.get(fight.get_absolute_url() + route).status_code == 404


@pytest.mark.parametrize("begun", [False, True])
def test_no_export_holds_a_secret(ada, ben, begun):
    fight = shared(cast.begun(ada, ben) if begun else cast.challenge(ada))
    cast.post(fight, 0, text="Ready when you are.")
    files = [fetch(Client(), fight.watch_path + route) for route in DOWNLOADS]
    pages = [ada.client.get(fight.get_absolute_url() + route).text for route in PAGES]
    assert all("Ready when you are." in file for file in files)
    secrets = [fight.seed, fight.watch_secret, fight.invite_secret, ada.resume_secret]
    assert [secret for secret in secrets for text in files + pages if secret in text] == []


def test_reading_needs_no_rules(ada, ben, monkeypatch):
    address = eventful(ada, ben, "d20").get_absolute_url()
    monkeypatch.delitem(RULESETS, "d20")
    assert all("Well fought." in fetch(ada.client, address + route) for route in DOWNLOADS)
    assert {ada.client.get(address + route).status_code for route in [*PAGES, "recap/"]} == {200}


@pytest.mark.parametrize("route", ["export/story.txt", "export/story.html", "export/record.json"])
def test_a_long_fight_is_sent_a_batch_at_a_time_up_to_the_post_that_was_last(fight, ada, route):
    cast.post(fight, 0, text="Once more.")
    padded(fight, 5_000)
    response = ada.client.get(fight.get_absolute_url() + route)
    narrate(fight, "Too late for this export.")

    chunks = [chunk.decode() for chunk in response.streaming_content]
    counts = [chunk.count("Once more.") for chunk in chunks]
    assert sum(counts) == 5_000
    assert max(counts) <= BATCH
    assert "Too late" not in "".join(chunks)


def test_a_download_is_named_for_its_fight_in_any_script(fight, ada):
    Fight.objects.filter(pk=fight.pk).update(title="橋の決闘 / مبارزة ⚔️")
    disposition = ada.client.get(f"{fight.get_absolute_url()}export/story.md")["Content-Disposition"]
    assert unquote(disposition) == "attachment; filename*=utf-8''橋の決闘 مبارزة ⚔️ (story).md"


@pytest.mark.parametrize(
    ("title", "name"),
    [('../a: "b"?', "a b"), ("???", "Fight"), ("a\u202eb", "a b"), ("桜" * 120, "桜" * 66), ("🇫🇷" * 60, "🇫🇷" * 25)],
)
def test_a_file_name_suits_any_file_system(title, name):
    assert file_name(title, ".md") == f"{name}.md"
