import pytest

from accounts.models import SiteSettings
from fights.community.lobby import blocks, mature
from fights.community.notices.models import Notice
from fights.core import admission
from tests import cast
from tests.fights.community.lobby.visits import listed, offer, watchable


def challenge(caller, expect=201, **terms):
    return caller.post("/fights", expect, **{"character": caller.fighter(), "title": "The bridge", **terms})


def accept(caller, invite, expect=200, **entry):
    return caller.post(f"/invites/{invite}", expect, character=caller.fighter(index=1), **entry)


def titles(caller, query=""):
    return [each["title"] for each in caller.get(f"/challenges?{query}")["challenges"]]


def test_bots_meet_in_the_lobby_and_make_their_fight_public(as_ada, as_ben, client):
    assert challenge(as_ada, in_lobby=True, agrees_to_listing=True, content_note="Deep water")["in_lobby"]
    assert listed(client) == ["The bridge"]
    [found] = as_ben.get("/challenges")["challenges"]
    assert (found["host"], found["content_note"], found["mature"]) == ("Ada", "Deep water", False)
    fight = accept(as_ben, found["invite"], agrees_to_listing=True)
    assert (fight["in_lobby"], fight["listed"], watchable(client)) == (False, True, ["The bridge"])
    fight = as_ada.post(f"/fights/{fight['id']}/listing", agree=False)
    assert (fight["listed"], fight["watch_url"], watchable(client)) == (False, None, [])
    assert [seat["agrees_to_listing"] for seat in fight["seats"]] == [False, True]


def test_the_list_can_be_narrowed(ada, as_ben):
    offer(ada, "a")
    newest = offer(ada, "b", "pool", pace=15)
    queries = ["", "ruleset=pool", "pace=0", f"before={newest.pk}", f"before={'9' * 30}"]
    assert [titles(as_ben, query) for query in queries] == [["b", "a"], ["b"], ["a"], ["a"], ["b", "a"]]
    assert as_ben.get("/challenges?pace=7", 422).startswith("pace: ")
    assert as_ben.get("/challenges?ruleset=%00", 422).startswith("ruleset: ")


def test_a_challenge_by_name_is_found_accepted_or_declined_by_that_player_alone(as_ada, ben, as_ben, as_outsider):
    first, second = (challenge(as_ada, opponent=ben.pk, title=title) for title in "12")
    assert Notice.objects.filter(player=ben).count() == 2
    assert (titles(as_ben, "to_me=true"), titles(as_ben), titles(as_outsider, "to_me=true")) == (["2", "1"], [], [])
    assert "for one player" in accept(as_outsider, first["invite"], 404)
    as_outsider.post(f"/challenges/{second['id']}/decline", 404)
    as_outsider.post(f"/fights/{second['id']}/listing", 404, agree=True)
    assert accept(as_ben, first["invite"])["seats"][1]["player"] == first["opponent"] == ben.pk
    assert as_ben.post(f"/challenges/{second['id']}/decline")["headline"] == "Declined"


def test_a_block_holds(ada, ben, as_ada, as_ben):
    made = challenge(as_ada, in_lobby=True)
    blocks.block(blocker=ada, blocked=ben)
    assert titles(as_ben) == []
    assert "not open to you" in accept(as_ben, made["invite"], 404)
    assert challenge(as_ben, 422, opponent=ada.pk) == challenge(as_ben, 422, opponent=10**17)


def test_a_mature_fight_is_for_those_who_say_that_they_are_adults(as_ada, ben, as_ben, outsider, as_outsider):
    challenge(as_ada, mature=True, in_lobby=True)
    made = challenge(as_ada, mature=True, opponent=ben.pk, scene="Veiled.", stakes="A hand", content_note="Deep water")
    [found] = as_ben.get("/challenges?to_me=true")["challenges"]
    assert (found["title"], found["scene"], found["stakes"], titles(as_ben)) == ("A mature fight", "", "", [])
    refusal = accept(as_ben, made["invite"], 422)
    assert refusal.startswith("adult: ")
    assert "Deep water" in refusal
    assert accept(as_ben, made["invite"], adult=True)["phase"] == "live"

    mature.set_opt_in(player=outsider, wanted=True)
    assert titles(as_outsider) == ["The bridge"]
    page = cast.soup(outsider.client.get(made["watch_url"]))
    assert page.select_one("#posts")["data-socket"] == made["watch_socket"] == f"{made['watch_url']}adult/socket"


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"mature": True}, "mature"),
        ({"content_note": "a" * 201}, "content_note"),
        ({"in_lobby": True}, "in_lobby"),
        ({"opponent": -1}, "opponent"),
        ({"opponent": 1, "in_lobby": True}, "opponent"),
    ],
)
def test_a_refusal_names_its_field(as_ada, monkeypatch, terms, field):
    SiteSettings.objects.create(allows_mature=False)
    monkeypatch.setattr(admission, "MOST_WAITING", 0)
    assert challenge(as_ada, 422, **terms).startswith(f"{field}: ")
