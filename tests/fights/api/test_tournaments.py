import pytest

from tests import cast
from tests.fights.api.caller import Caller

CUP = {"title": "The Spring Cup", "ruleset": "d20", "format": "single"}


@pytest.mark.parametrize(("format", "fights"), [("single", 2), ("double", 4), ("round_robin", 3)])
def test_three_bots_play_a_tournament_to_its_champion(as_ada, format, fights):
    made = as_ada.post("/tournaments", 201, **CUP | {"format": format, "options": {"first": 0}, "pace": 1440})
    assert (made["phase"], made["champion"], made["matches"]) == ("open", None, [])
    path, bots = f"/tournaments/{made['id']}", [Caller(cast.guest(name)) for name in "ABC"]
    bots = {bot.post(f"{path}/entries", 201, character=bot.fighter())["id"]: bot for bot in bots}
    started = as_ada.post(f"{path}/start")
    assert as_ada.post(f"{path}/start") == started
    while (now := as_ada.get(path))["phase"] == "live":
        match = next(each for each in now["matches"] if each["fight"] and not each["winner"])
        for entry in match["entries"]:
            fight = bots[entry].post(f"/fights/{match['fight']}/accept", salt=f"s{entry}")
        assert (fight["phase"], fight["pace"]) == ("live", 1440)
        bots[max(match["entries"])].move(match["fight"], {"action": "concede"})
    assert (now["phase"], now["champion"]) == ("over", min(bots))
    assert all(each["winner"] == min(each["entries"]) for each in now["matches"])
    assert all(len(each["entries"]) == (2 if each["fight"] else 1) for each in now["matches"])
    assert sum(bool(each["fight"]) for each in now["matches"]) == fights


@pytest.mark.parametrize(
    "wrong",
    [
        {"format": "swiss"},
        {"ruleset": "nothing"},
        {"options": {"first": 7}},
        {"pace": 3},
        {"places": 129},
        {"title": ""},
    ],
)
def test_a_refusal_names_its_field(as_ada, wrong):
    assert as_ada.post("/tournaments", 422, **CUP | wrong).startswith(*wrong)


def test_what_cannot_be_entered_or_started(as_ada, as_ben, as_outsider):
    path = f"/tournaments/{as_ada.post('/tournaments', 201, **CUP, seeding='hand')['id']}"
    assert "not built for" in as_ben.post(f"{path}/entries", 422, character=as_ben.fighter("pool"))
    as_ben.post(f"{path}/entries", 404, character=as_ada.fighter())
    ben = as_ben.post(f"{path}/entries", 201, character=as_ben.fighter())["id"]
    assert "already" in as_ben.post(f"{path}/entries", 422, character=as_ben.fighter())
    assert "at least 2" in as_ada.post(f"{path}/start", 422)
    ada = as_ada.post(f"{path}/entries", 201, character=as_ada.fighter())["id"]
    assert "organiser" in as_ben.post(f"{path}/start", 422)
    assert as_ada.post(f"{path}/start", 422, order=[ada, ada]).startswith("order")
    assert as_ada.post(f"{path}/start", order=[ada])["matches"][0]["entries"] == [ada, ben]
    assert "has begun" in as_outsider.post(f"{path}/entries", 422, character=as_outsider.fighter())
    assert as_ada.post(f"{path}/withdraw")["champion"] == ben


def test_a_sheet_is_checked_under_the_house_rules(as_ada):
    made = as_ada.post("/tournaments", 201, **CUP | {"ruleset": "pool", "options": {"points": 1}})
    refusal = as_ada.post(f"/tournaments/{made['id']}/entries", 422, character=as_ada.fighter("pool"))
    assert refusal.startswith("character")


def test_a_private_one_needs_its_invite(as_ada, as_ben):
    made = as_ada.post("/tournaments", 201, **CUP, audience="private")
    path, character = f"/tournaments/{made['id']}", as_ben.fighter()
    for missing in (path, f"{path}?invite={'0' * 32}", f"/tournaments/{10**30}"):
        as_ben.get(missing, 404)
    for action, body in (("entries", {"character": character}), ("start", {}), ("withdraw", {})):
        as_ben.post(f"{path}/{action}", 404, **body)
    assert as_ben.get(f"{path}?invite={made['invite']}")["invite"] is None
    as_ben.post(f"{path}/entries", 201, character=character, invite=made["invite"])
    assert [entry["yours"] for entry in as_ben.get(path)["entries"]] == [True]
