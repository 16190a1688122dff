import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Holders
from fights.community.lobby.blocks import block
from fights.community.lobby.mature import set_opt_in
from fights.community.moderation.bans import ban
from fights.community.tournaments import entering
from fights.community.tournaments.board import Board
from fights.community.tournaments.models import Audience, Entry, Seeding, Tournament
from fights.community.tournaments.plans import Format
from fights.core import challenges, listing
from fights.core.following import follow_changes
from tests import cast
from tests.cast import inputs, soup
from tests.fights.api.caller import Caller
from tests.fights.community.tournaments.cups import Cup

pytestmark = pytest.mark.django_db


def send(client, path, form="main form", **changes):
    return client.post(path, inputs(soup(client.get(path)).select_one(form)) | changes, follow=True)


def words(response, where="main"):
    return " ".join(soup(response).select_one(where).text.split())


def test_strangers_hold_one_enter_it_and_start_it_with_no_script():
    organiser, first, second = Client(), Client(), Client()
    made = send(organiser, "/tournaments/new/pool/", player_name="Orla", title="Cup", format="double", seeding="hand")
    path = made.request["PATH_INFO"]
    for client, name in ((first, "Ada"), (second, "Ben")):
        assert "You have entered" in words(send(client, f"{path}enter/", player_name=name))
    ada, ben = Entry.objects.all()
    twice = send(organiser, f"{path}organise/", do="start", **{f"seed-{ada.pk}": 1, f"seed-{ben.pk}": 1})
    assert "Another entrant has seed 1 too" in words(twice)
    send(organiser, f"{path}organise/", do="start", **{f"seed-{ben.pk}": 1})
    assert [entry.seed for entry in Entry.objects.all()] == [2, 1]
    fight = soup(first.get(path)).find("a", string="Your match is ready")["href"]
    assert "Take it by" in words(first.get(fight), "#accept")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"format": "round_robin", "places": 17}, "2 to 16 entrants"),
        ({"rules.points.1": 7}, "the same for both fighters"),
        ({"title": " "}, "Give the tournament a title"),
    ],
)
def test_a_form_that_is_refused_keeps_what_was_typed(ada, changes, error):
    reply = send(ada.client, "/tournaments/new/pool/", **{"title": "Cup", "scene": "Sand."} | changes)
    assert error in words(reply)
    assert (soup(reply).select_one("textarea").text.strip(), Tournament.objects.count()) == ("Sand.", 0)


@pytest.mark.parametrize(("holders", "why"), [(Holders.ACCOUNTS, "need an account"), (Holders.HOSTS, "only the host")])
def test_the_host_can_limit_who_holds_one(ada, holders, why):
    send(cast.host().client, "/staff/tournaments/", tournament_holders=holders)
    assert why in words(ada.client.get("/tournaments/new/"))
    assert why in Caller(ada).post("/tournaments", 422, title="Cup", ruleset="d20", format="single")


def test_it_starts_only_with_those_whom_the_organiser_saw(ada):
    cup = Cup(2, seeding=Seeding.DRAW)
    path, client = f"{cup.path}organise/", cup.organiser.client
    form = inputs(soup(client.get(path)).select_one("#start")) | {"do": "start"}
    cup.enter(ada)
    assert "Someone has entered" in words(client.post(path, form))
    assert cup.row.seed not in client.get(cup.path).text
    assert cup.row.seed in send(client, path, do="start").text


def test_an_entry_that_comes_too_late_is_not_made_a_reserve_unasked(ada):
    cup = Cup(2)
    form = inputs(soup(ada.client.get(f"{cup.path}enter/")).select_one("main form"))
    cup.start()
    assert "only enter as a reserve" in words(ada.client.post(f"{cup.path}enter/", form, follow=True))
    assert "as a reserve. You will get a notice" in words(send(ada.client, f"{cup.path}enter/"))


def test_who_may_enter(ada):
    invited, accounts, full, kept = (
        Cup(0, audience=Audience.INVITED),
        Cup(0, allows_guests=False),
        Cup(2, places=2),
        Cup(0),
    )
    block(blocker=kept.organiser, blocked=ada)
    for cup, why in (
        (invited, "organiser’s link"),
        (accounts, "an account"),
        (full, "full"),
        (kept, "not open to you"),
    ):
        assert why in words(ada.client.post(f"{cup.path}enter/", {"fighter": "ready-0"}, follow=True))
    assert not ada.entries.exists()
    assert invited.row.secret not in ada.client.get(invited.path).text + ada.client.get(f"{invited.path}share/").text
    assert "You have entered" in words(send(ada.client, f"{invited.row.invite_path}enter/"))


def test_the_list_leaves_out_what_is_private_mature_blocked_or_banned(ada):
    (
        Cup(0, title="Public"),
        Cup([ada], title="Private", audience=Audience.PRIVATE),
        Cup(0, title="Adult", is_mature=True),
    )
    block(blocker=ada, blocked=Cup(0, title="Blocked").organiser)
    ban(player=Cup(2, title="Banned").start().organiser)

    def listed(query=""):
        return [each.text for each in soup(ada.client.get(f"/lobby/tournaments/{query}")).select("#listing strong")]

    assert (listed(), listed("?yours")) == (["Public"], ["Private"])
    set_opt_in(player=ada, wanted=True)
    assert listed() == ["Adult", "Public"]


def test_a_mature_one_names_nothing_until_the_reader_opts_in(ada):
    cup = Cup(2, is_mature=True).start()
    for path in (cup.path, cup.row.invite_path, f"{cup.path}share/", cup.row.judges_path):
        assert "Spring" not in ada.client.get(path).text
    Caller(ada).get(f"/tournaments/{cup.pk}", 404)
    set_opt_in(player=ada, wanted=True)
    assert "Spring" in words(ada.client.get(cup.path))
    assert cup.fights[1, 2].is_mature


def test_a_link_to_one_fight_does_not_open_a_private_tournament():
    cup = Cup(2, audience=Audience.PRIVATE).start()
    fight = cup.begin(1, 2)
    watched = Client().get(fight.watch_path).text
    assert "Final" in watched
    assert [each for each in (cup.path, cup.row.secret) if each in watched] == []
    assert cup.path in cup.players[0].client.get(fight.get_absolute_url()).text


@pytest.mark.parametrize("audience", [Audience.ANYONE, Audience.PRIVATE])
def test_a_fight_that_is_taken_out_of_view_stays_out_though_it_gets_a_new_link(audience):
    cup = Cup(2, audience=audience).start()
    fight = cup.begin(1, 2)
    assert fight.watch_path in Client().get(cup.row.invite_path).text
    challenges.set_watch_link(fight_id=fight.pk, shared=False)
    challenges.set_watch_link(fight_id=fight.pk, shared=True)
    assert "/watch/" not in Client().get(cup.row.invite_path).text


def test_consent_that_is_withdrawn_before_the_fight_takes_its_link_away():
    cup = Cup(2).start()
    listing.set_consent(fight_id=cup.fights[1, 2].pk, player=cup.players[0], agrees=False)
    assert "/watch/" not in Client().get(cup.path).text


@pytest.mark.parametrize("format", Format)
def test_hidden_results_look_the_same_whoever_won(format):
    def page(cup, path=""):
        reply = soup(Client().get(f"{cup.path}{path}?read=0"))
        shown = reply.select("meta[property]") + reply.select(".round, #hiding, #champion, .standings")
        return [" ".join(each.get("content", each.text).split()) for each in shown]

    pages = []
    for pick in (min, max):
        cup = Cup(4, format).start()
        while fights := cup.fights:
            winner = pick(seeds := min(fights))
            cup.win(winner, sum(seeds) - winner)
        pages.append(page(cup))
        assert "won" in words(Client().get(f"{cup.path}?read=1"), "#match-1")
        assert "won" not in words(Client().get(f"{cup.path}?read=1"), "#match-3")
    assert pages[0] == pages[1]


def test_a_screen_reader_hears_each_match_as_a_sentence():
    cup = Cup(2).start()
    cup.win(2, 1)
    first, second = cup.entries
    match = soup(Client().get(cup.path)).select_one("ol > li > #match-1")
    for unspoken in match.select("[aria-hidden]"):
        unspoken.decompose()
    assert " ".join(match.text.split()) == f"Match 1 {first} Player 1 · seed 1 against {second} Player 2 · seed 2 won"


def test_typed_words_stay_text_in_the_page_its_preview_and_its_bbcode():
    cup = Cup(3, title='<b>"Cup"</b> [img]x[/img]')
    Entry.objects.update(name="[url=x]<i>")
    fight = cup.start().win(2, 3)
    page = soup(Client().get(cup.path))
    assert page.h1.text == page.select_one('[property="og:title"]')["content"] == cup.row.title
    assert not page.select(".side i")
    shown, hidden = (box.text for box in soup(Client().get(f"{cup.path}share/")).select("textarea"))
    assert [tag for tag in ("[img]", "[url=x]") if tag in shown] == []
    assert f"[url=http://testserver{fight.watch_path}]Match 1[/url]: [b]" in shown
    assert "Match 1[/url]: [b]" not in hidden


def test_no_name_is_shown_across_a_block(ada):
    cup = Cup(2).start()
    block(blocker=ada, blocked=cup.players[0])
    assert [name in words(ada.client.get(cup.path)) for name in ("Player 1", "Player 2")] == [False, True]


def test_the_organiser_is_shown_no_name_across_a_block_and_no_banned_judge(ada, ben, outsider):
    cup = Cup(2, ruleset="judged")
    outsider.rename("Olive")
    for judge in (ada, ben, outsider):
        entering.join_as_judge(tournament_id=cup.pk, player=judge)
    for blocked in (cup.players[0], ada):
        block(blocker=cup.organiser, blocked=blocked)
    ban(player=ben)
    page = words(cup.organiser.client.get(f"{cup.path}organise/"))
    assert [name in page for name in ("Player 1", "Player 2")] == [False, True]
    assert "So far: Another player, Olive." in page


def test_the_organiser_corrects_a_match_and_replaces_an_entrant_from_the_pages(ada):
    cup = Cup(4).start()
    client, reserve = cup.organiser.client, cup.enter(ada, as_reserve=True)
    awarded = send(client, f"{cup.path}matches/1/", award=cup.entries[3].pk)
    assert "Awarded" in words(awarded, "#match-1")
    replaced = send(client, f"{cup.path}organise/", "#change", do="replace", entry=cup.entries[1].pk)
    assert "Ada" in words(replaced, "#match-2")
    assert f"The organiser replaced {cup.entries[1]} with {reserve}." in words(Client().get(cup.path))


@pytest.mark.parametrize("large", [16, pytest.param(128, marks=pytest.mark.long)])
def test_a_large_bracket_takes_as_many_queries_as_one_of_8(large):
    def statements(size):
        cup = Cup(size, Format.DOUBLE).start()
        cup.win(1, size)
        follow_changes()
        counts = []
        for send in (cup.players[0].client.get, Client().get, lambda _: caller.get(f"/tournaments/{cup.pk}")):
            path = cup.path
            with CaptureQueriesContext(connection) as captured:
                send(path)
            counts.append(len(captured))
        return counts

    caller = Caller(cast.guest("A bot"))
    assert statements(8) == statements(large)


@pytest.mark.parametrize("page", ["", "share/"])
def test_a_bracket_can_be_read_at_the_moment_that_it_starts(monkeypatch, page):
    cup = Cup(3)
    monkeypatch.setattr("fights.pages.tournaments.finding.Board", lambda row: cup.start() and Board(row))
    assert "The Spring Cup" in words(cup.players[1].client.get(cup.path + page))
    assert cup.row.size == 3


def test_an_entrant_is_first_offered_a_fighter_whom_nobody_has_entered(ada):
    cup = Cup(1)
    send(ada.client, f"{cup.path}enter/")
    assert len({entry.name for entry in cup.board.entrants}) == 2


def test_an_entrant_is_warned_that_a_block_gives_up_the_match(ada, ben):
    Cup([ada, ben]).start().begin(1, 2)
    assert "you give up any match against them" in words(ada.client.get(f"/blocks/{ben.pk}/"))
