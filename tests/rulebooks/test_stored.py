import json
import pickle

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.roster import candidates, ready_made
from fights.community.privacy.tidying import tidy
from fights.core import challenges, rematches
from fights.exports.record import write_record
from fights.practice.lab.runner import run_a_batch
from fights.practice.lab.studies import start_study
from rulebooks import drafts, lookup, publishing
from rulebooks.models import Rulebook
from rulebooks.publishing import publish
from rulesets.rulebook import PLAYABLE_STARTERS, starter_text
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.privacy.conftest import delete, downloaded

TEXT = """format = 1
name = "Fists & <b>Feet</b>"
sheet.might = { least = 0, most = 5 }
meters.hp = { start = 3, halves = true }
ending.loses = "hp <= 0"
ready_made = [{ name = "Ox", sheet = { might = 5 } }, { name = "Wren", sheet = { might = 1 } }]

[actions.punch]
steps = [{ roll = "punch", dice = "d6 + might" }, { lose = { target.hp = 0.5 } }]
"""
HARDER = TEXT.replace("0.5", "2").replace("most = 5", "most = 4").replace("might = 5", "might = 4")
PUNCH = {"action": "punch"}


@pytest.fixture
def book(ada):
    return publish(author=ada, text=TEXT)


def revise(book, text):
    drafts.replace_text(book.draft, text)
    publishing.publish_draft(book.draft)


def punch(fight):
    return cast.post(fight, cast.fresh(fight).standing.waiting[0], PUNCH)


def hp(post):
    return sorted(status.meters[0].value for status in post.standing.fighters)


def test_a_fight_and_its_rematch_keep_their_version_and_a_new_one_gets_the_latest(book, ada, ben, verify):
    old = cast.begun(ada, ben, ruleset=book.key)
    revise(book, HARDER)
    lookup.version.cache_clear()  # as in another process
    assert hp(punch(old)) == [2.5, 3]
    assert hp(punch(cast.begun(ada, ben, ruleset=book.key))) == [1, 3]
    cast.post(old, 0, {"action": "concede"})
    assert rematches.rematch(fight_id=old.pk, player=ada).rules.text == TEXT
    assert "earlier version" in ada.client.get(old.rules_path).text
    assert "earlier version" not in ada.client.get(book.get_absolute_url()).text
    assert json.loads("".join(write_record(cast.fresh(old))))["rulebook"] == TEXT
    assert verify(old) == 0


def test_fighters_carry_over_while_their_sheets_are_legal(book, ada):
    ox, wren = cast.fighter(ada, book.key, 0), cast.fighter(ada, book.key, 1)
    revise(book, HARDER)
    offered = {each.key: each.problem for each in candidates(ada, lookup.find(book.key), {}, 0)}
    assert offered[str(ox.pk)]
    assert not offered[str(wren.pk)]
    assert ada.client.get(f"/fighters/{ox.pk}/").status_code == 200


def test_a_revised_starter_leaves_its_fights_alone(ada, ben, monkeypatch):
    old = cast.begun(ada, ben, ruleset="first-to-three")
    revised = starter_text("first-to-three").replace("hits >= 3", "hits >= 5")
    monkeypatch.setattr("rulesets.rulebook.starters.starter_text", lambda key: revised)
    assert "hits >= 5" in cast.begun(ada, ben, ruleset="first-to-three").rules.text
    assert "hits >= 3" in cast.fresh(old).rules.text


def test_a_move_takes_no_more_queries_than_under_a_built_in_ruleset(book, fight, ada, ben):
    def queries(fight, move):
        seat = fight.standing.waiting[0]
        with CaptureQueriesContext(connection) as made:
            cast.post(fight, seat, move)
        return len(made)

    assert queries(cast.begun(ada, ben, ruleset=book.key), PUNCH) == queries(fight, cast.ATTACK)


@pytest.mark.parametrize("key", [*PLAYABLE_STARTERS, None])
def test_every_page_takes_the_key(key, book, ada):
    key = key or book.key
    character = cast.fighter(ada, key)
    fight = challenges.create_challenge(character=character, title="T", in_lobby=True)
    pages = [f"/{page}/{key}/" for page in ("rules", "challenge", "spar", "lab", "fighters/new")]
    for path in [*pages, "/fighters/", "/lobby/", fight.get_absolute_url(), fight.rules_path]:
        page = ada.client.get(path)
        assert fight.ruleset_name in cast.soup(page).text, path
        assert "<b>Feet" not in page.text


def test_the_api_stores_a_rulebook_under_a_new_key_and_lists_none(ada, ben):
    as_ada, as_ben = Caller(ada), Caller(ben)
    key, again = (as_ada.post("/rulebooks", 201, text=TEXT)["key"] for _ in "12")
    assert key != again
    listed = [each["key"] for each in Caller().get("/rulesets")]
    assert key not in listed
    assert set(PLAYABLE_STARTERS) < set(listed)
    fight = as_ada.post("/fights", 201, character=as_ada.fighter(key), title="T")
    fight = as_ben.post(f"/invites/{fight['invite']}", character=as_ben.fighter(key, 1))
    mover = [as_ada, as_ben][fight["waiting"][0]]
    assert [each["id"] for each in mover.get("/fights?my_turn=true")["fights"]] == [fight["id"]]
    meters = [each["hp"] for each in mover.move(fight["id"], PUNCH)["fighters"]]
    assert (fight["ruleset"], sorted(map(repr, meters))) == (key, ["2.5", "3"])


def test_the_api_refuses_a_flaw_a_stranger_and_too_many(ada, monkeypatch):
    as_ada = Caller(ada)
    assert "line 5" in as_ada.post("/rulebooks", 422, text=TEXT.replace("hp <=", "hpp <="))
    assert "too large" in as_ada.post("/rulebooks", 422, text=TEXT + "#" * 70_000)
    Caller().post("/rulebooks", 401, text=TEXT)
    monkeypatch.setattr(drafts, "MOST_RULEBOOKS", 1)
    as_ada.post("/rulebooks", 201, text=TEXT)
    assert "limit" in as_ada.post("/rulebooks", 422, text=TEXT)
    assert Rulebook.objects.count() == 1


def test_a_downloaded_fighter_loads_under_a_copy_of_its_rulebook(book, ada):
    file = ada.client.get(f"/fighters/{cast.fighter(ada, book.key).pk}/download/").text
    copy = publish(author=ada, text=TEXT)
    page = cast.soup(ada.client.post(f"/fighters/new/{copy.key}/", {"paste-text": file, "fill": "1"}))
    assert page.select_one("[name='sheet.might']")["value"] == "5"


def test_the_lab_hands_a_rulebook_to_its_workers(book, ada):
    rules = lookup.find(book.key)
    assert pickle.loads(pickle.dumps(rules)) is rules
    study = start_study(
        owner=ada, fighters=ready_made(rules), options={}, level="easy", fights_each=2, first_only=False
    )
    while run_a_batch():
        pass
    study.refresh_from_db()
    assert (study.stage, study.played) == ("done", study.total)
    assert ada.client.get(study.get_absolute_url()).status_code == 200


def test_it_is_in_its_authors_download_and_outlives_them_only_while_it_is_used(book, ada, ben):
    publish(author=ada, text=HARDER)
    assert downloaded(ada)[f"rulebooks/{book.pk}-1.toml"].decode() == TEXT
    character = cast.fighter(ben, book.key)
    delete(ada)
    assert list(Rulebook.objects.all()) == [book]
    character.delete()
    tidy()
    assert not Rulebook.objects.exists()
