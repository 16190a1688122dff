from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from fights.community.lobby.paging import FIGHTS_A_PAGE
from fights.core import admission, challenges
from fights.models import Fight, Pace, Phase, Seat
from fights.pages import invite
from tests import cast
from tests.fights.community.lobby.visits import complaint, form_at, listed, offer, send_challenge, take_up


def test_only_a_challenge_that_is_posted_there_is_in_the_lobby(ada, ben, client):
    send_challenge(ada)
    assert listed(client) == []
    send_challenge(ada, "/challenge/d20/?lobby", content_note="<b>Deep</b> water")
    [row] = cast.soup(client.get("/lobby/")).select("#listing li a")
    assert "<b>Deep</b> water" in row.text
    ben.client.post(row["href"], form_at(ben.client, row["href"]))
    assert Fight.objects.get(in_lobby=True).phase == Phase.LIVE
    assert listed(client) == []


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("", "cba"),
        ("ruleset=&pace=", "cba"),
        ("ruleset=d20", "ba"),
        ("pace=0", "a"),
        ("pace=1440", "cb"),
        ("ruleset=pool&pace=1440", "c"),
        ("ruleset=pool&pace=15", ""),
        ("page=%00", "cba"),
        ("page=999999999", ""),
    ],
)
def test_the_lobby_filters_by_ruleset_and_pace(ada, client, query, titles):
    for title, ruleset, pace in [("a", "d20", Pace.NONE), ("b", "d20", Pace.DAY), ("c", "pool", Pace.DAY)]:
        offer(ada, title, ruleset, pace=pace)
    assert listed(client, f"/lobby/?{query}") == list(titles)


def test_a_filter_that_makes_no_sense_says_so(db, client):
    assert "chess is not one of" in complaint(client.get("/lobby/?ruleset=chess"))


def test_a_challenge_leaves_when_it_is_called_off_or_its_player_is_gone(ada, ben, outsider, client):
    withdrawn, _, _ = (offer(player, player.name) for player in (ada, ben, outsider))
    challenges.call_off(fight_id=withdrawn.pk, player=ada)
    assert listed(client) == ["Olga", "Ben"]
    assert "called off" in complaint(client.get(withdrawn.invite_path))
    Player.objects.filter(pk=ben.pk).update(is_active=False)
    outsider.delete()
    assert listed(client) == []


def test_its_maker_can_put_a_challenge_in_the_lobby_and_take_it_out_with_its_link(ada, ben, client):
    fight = take_up(offer(ada, ruleset="d100", sides=(0, 1, 1), in_lobby=False), ben)
    share = f"{fight.get_absolute_url()}share/"
    assert "whoever made" in complaint(ben.client.post(share, {"lobby": "show"}, follow=True))
    ada.client.post(share, {"lobby": "show"})
    assert listed(client) == ["The bridge"]
    ada.client.post(share, {"lobby": "hide"})
    assert (listed(client), client.get(fight.invite_path).status_code) == ([], 404)


def test_a_referee_can_look_for_fighters_in_the_lobby(ada, ben, outsider, client):
    send_challenge(outsider, "/challenge/d20/?referee", audience="lobby")
    take_up(Fight.objects.get(), ada)
    assert listed(client) == ["The bridge"]
    take_up(Fight.objects.get(), ben)
    assert listed(client) == []


def test_one_player_cannot_fill_the_lobby(ada, monkeypatch):
    monkeypatch.setattr(admission, "MOST_WAITING", 2)
    offer(ada), offer(ada)
    page = send_challenge(ada, audience="lobby", scene="Rain.")
    assert "2 challenges waiting" in complaint(page)
    assert cast.inputs(cast.soup(page).select_one("main form"))["scene"] == ["Rain."]
    assert send_challenge(ada).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_two_who_accept_at_once_get_one_fight_and_one_clear_message(ada, ben, outsider, monkeypatch):
    fight, both_saw_it_open = offer(ada), Barrier(2)

    def join_together(**entry):
        both_saw_it_open.wait(timeout=30)
        return challenges.join(**entry)

    def accept(player):
        try:
            return player.client.post(fight.invite_path, forms[player])
        finally:
            connection.close()

    monkeypatch.setattr(invite, "join", join_together)
    forms = {player: form_at(player.client, fight.invite_path) for player in (ben, outsider)}
    with ThreadPoolExecutor(2) as pool:
        sent_to = {reply["Location"]: player for player, reply in zip(forms, pool.map(accept, forms), strict=True)}

    winner, loser = sent_to[fight.get_absolute_url()], sent_to["/lobby/"]
    assert [seat.player for seat in Fight.objects.get(phase=Phase.LIVE).cast] == [ada, winner]
    assert complaint(loser.client.get("/lobby/")).startswith("That place has just been taken.")
    assert complaint(winner.client.get(fight.get_absolute_url())) == ""


def test_someone_who_was_slower_is_told_so(ada, ben, outsider):
    fight = offer(ada)
    form = form_at(outsider.client, fight.invite_path)
    take_up(fight, ben)
    for page in (outsider.client.post(fight.invite_path, form), outsider.client.get(fight.invite_path)):
        assert complaint(page) == "That place has just been taken."


def copy_challenge(model, times):
    """In SQL, since ten thousand through the ORM would take a long while."""

    def columns(kind, *left_out):
        names = (field.column for field in kind._meta.concrete_fields if field.name not in ("id", *left_out))
        return ", ".join(map(connection.ops.quote_name, names))

    terms, places = columns(Fight, "invite_secret"), columns(Seat, "fight")
    with connection.cursor() as cursor:
        newest = Fight.objects.latest("pk").pk
        cursor.execute(
            f"""WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {times})
            INSERT INTO fights_fight (invite_secret, {terms})
            SELECT 'copy-{times}-' || n, {terms} FROM fights_fight, counted WHERE id = {model.pk}"""
        )
        cursor.execute(
            f"""INSERT INTO fights_seat (fight_id, {places})
            SELECT copy, {places} FROM fights_seat, (SELECT id AS copy FROM fights_fight WHERE id > {newest}) copies
            WHERE fight_id = {model.pk}"""
        )


def test_the_lobby_makes_as_many_queries_for_ten_thousand_challenges_as_for_ten(ada, ben, client):
    def queries():
        counts = []
        for reader in (client, ben.client):
            for path in ("/lobby/", "/lobby/?ruleset=d20&pace=0"):
                with CaptureQueriesContext(connection) as made:
                    assert len(listed(reader, path)) == min(Fight.objects.count(), FIGHTS_A_PAGE)
                counts.append(len(made))
        return counts

    model = offer(ada)
    copy_challenge(model, 9)
    with_ten = queries()
    copy_challenge(model, 9_990)
    assert Fight.objects.count() == 10_000
    assert queries() == with_ten


def test_the_next_page_keeps_the_filters(ada, client):
    copy_challenge(offer(ada), FIGHTS_A_PAGE)
    older = cast.soup(client.get("/lobby/?ruleset=d20")).select_one("[rel=next]")["href"]
    assert (older, listed(client, f"/lobby/{older}")) == ("?ruleset=d20&page=2", ["The bridge"])
