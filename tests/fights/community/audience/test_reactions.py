from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from fights.community.audience import reactions
from fights.community.audience.models import Reaction
from fights.community.audience.reactions import Choice
from fights.models import Change, Fight
from tests import cast
from tests.fights.community.audience.doings import follow, label, react, say
from tests.fights.community.privacy.conftest import data_of
from tests.fights.exports.logs import fetch


def test_a_name_is_all_that_it_takes(shown):
    stranger = Client()
    assert "Type a name" in react(stranger, shown).text
    assert react(stranger, shown, player_name="Sam").url == f"{shown.watch_path}?post=1#post-1"
    assert (label(Client(), shown), Reaction.objects.get().player.name) == ("🔥 1", "Sam")


def test_a_second_tap_changes_nothing_and_only_ones_own_are_marked(shown, sam, ada):
    for client, choice in ((sam.client, "on gasp"), (sam.client, "on gasp"), (sam.client, "on love")):
        react(client, shown, choice)
    ada.client.post(f"{shown.get_absolute_url()}posts/1/react/", {"choice": "on love"})
    for client, own in ((sam.client, "gasp love"), (ada.client, "love"), (Client(), "")):
        link = cast.soup(client.get(shown.watch_path)).select_one(".reactions")
        assert (link.text, link["data-own"]) == ("💖😮 3", own)

    for _ in range(2):
        react(sam.client, shown, "off gasp")
    assert label(sam.client, shown) == "💖 2"
    [pressed] = cast.soup(sam.client.get(f"{shown.watch_path}posts/1/react/")).select("[aria-pressed=true]")
    assert pressed["value"] == "off love"


def test_only_the_set_is_taken_and_only_for_posts_that_exist(shown, sam):
    assert [react(sam.client, shown, number=number).status_code for number in (0, 2, 10**30)] == [404] * 3
    assert react(sam.client, shown, "on 💩").status_code == 200
    reactions.react(shown.pk, {Choice(sam.pk, 2, "fire"): True})
    assert not Reaction.objects.exists()


def test_a_crowds_batch_takes_no_more_queries_than_one_readers(shown):
    crowd = Player.objects.bulk_create(Player(username=f"reader-{number}") for number in range(200))
    counts = []
    for readers in (crowd[:1], crowd[1:]):
        with CaptureQueriesContext(connection) as captured:
            reactions.react(shown.pk, {Choice(each.pk, 1, "applause"): True for each in readers})
        counts.append(len(captured))
    assert (counts[0], label(Client(), shown)) == (counts[1], "👏 200")


def test_nothing_of_an_audience_reaches_the_fight_or_its_record(shown, sam, ada):
    def everything():
        files = [fetch(ada.client, f"/fights/{shown.pk}/export/{name}") for name in ("record.json", "fight.html")]
        return files, Change.objects.count(), list(Fight.objects.values_list("version", "last_change", "updated_at"))

    before = everything()
    react(sam.client, shown), say(sam.client, shown, "Bravo."), follow(sam.client, shown)
    assert everything() == before
    assert [len(data_of(sam)[section]) for section in ("reactions", "chat_lines", "followed_fights")] == [1, 1, 1]


def test_a_mature_fight_takes_nothing_from_before_its_notice(shown, sam):
    say(sam.client, shown, "Bravo.")
    Fight.objects.update(is_mature=True)
    react(sam.client, shown), say(sam.client, shown, "Again."), follow(sam.client, shown)
    assert (sam.reactions.count(), sam.chat_lines.count(), sam.followed_fights.count()) == (0, 1, 0)
    for route in ("chat/", "chat/1/", "chat/1/report/", "news.json?audience=0"):
        assert "Bravo" not in Client().get(shown.watch_path + route).text


def test_too_many_are_refused(shown, sam, limited):
    assert [react(sam.client, shown).status_code for _ in range(61)][-2:] == [302, 429]
    assert [say(sam.client, shown, "Hi").status_code for _ in range(21)][-2:] == [302, 429]
