import json

import pytest

from fights.api.routes import fights as fight_routes
from fights.api.routes import posts as post_routes
from fights.api.v1 import api
from fights.core import challenges
from fights.models import Fight
from rulesets.registry import RULESETS
from tests import cast
from tests.cast import ATTACK, RESIST
from tests.fights.api.caller import Caller


def test_a_duel_from_the_challenge_to_a_result(as_ada, as_ben, client):
    terms = {"title": " The  bridge ", "scene": "Rain.\r\n  Wind.", "options": {"first": 0}, "salt": "ada"}
    made = as_ada.post("/fights", 201, character=as_ada.fighter(), pace=15, **terms)
    assert (made["title"], made["scene"], made["pace"]) == ("The bridge", "Rain.\n  Wind.", 15)
    assert [made[key] for key in ("moves", "waiting", "fighters", "result", "prompt")] == [0, [], [], None, None]
    assert cast.soup(client.get(made["watch_url"])).select_one("#posts")["data-socket"] == made["watch_socket"]

    joined = as_ben.post(f"/invites/{made['invite']}", character=as_ben.fighter(index=1), salt="ben")
    assert (joined["waiting"], joined["fighters"], joined["prompt"]) == ([0], [{"hp": 10}] * 2, None)
    assert Fight.objects.get().salt == "ada,ben"

    attack, resist = as_ada.move(made["id"], ATTACK, text="*Lunges.*"), as_ben.move(made["id"], RESIST)
    assert [attack[key] for key in ("number", "text", "move", "dice", "moves")] == [1, "*Lunges.*", ATTACK, [], 1]
    assert len(resist["dice"]) == 2
    assert "Isolde Varr" in resist["events"][0]["text"] + resist["events"][1]["text"]
    last = as_ada.move(made["id"], {"action": "concede"}, seen=0)
    assert (last["result"], last["waiting"]) == ({"winners": [1]}, [])
    assert as_ben.get(f"/fights/{made['id']}/posts") == {"posts": [attack, resist, last], "more": False}
    assert "over" in as_ben.move(made["id"], ATTACK, 422)


def test_an_invite_dies_when_its_fight_is_full_but_the_joiner_can_try_again(as_ada, as_ben, as_outsider):
    own, theirs = as_ada.fighter(), as_ben.fighter()
    invite = "/invites/" + as_ada.post("/fights", 201, character=own, title="T")["invite"]
    assert as_ada.post(invite, 422, character=own).startswith("invite:")
    assert as_ben.post(invite, 404, character=own).startswith("character:")
    assert as_ben.post(invite, 422, character=as_ben.fighter("pool")).startswith("character:")
    assert as_ben.post(invite, 422, character=theirs, side=0).startswith("side:")
    assert as_ben.post(invite, character=theirs) == as_ben.post(invite, character=theirs)
    assert as_outsider.post(invite, 404, character=as_outsider.fighter()).startswith("invite:")


def test_a_player_with_two_seats_says_which_is_speaking(as_ada, as_ben):
    own = as_ada.fighter("d100")
    made = as_ada.post("/fights", 201, character=own, title="T", sides=[0, 1, 0])
    as_ada.post(f"/invites/{made['invite']}", character=own, side=0)
    fight = as_ben.post(f"/invites/{made['invite']}", character=as_ben.fighter("d100"))
    assert [seat["yours"] for seat in fight["seats"]] == [False, True, False]
    posts = f"/fights/{made['id']}/posts"
    assert as_ada.post(posts, 422, text="Hello.", key="a").startswith("seat:")
    assert as_ada.post(posts, 422, text="Hello.", key="a", seat=1).startswith("seat:")
    assert as_ada.post(posts, 201, text="Hello.", key="a", seat=2)["seat"] == 2


def test_a_sheet_can_be_built_for_house_rules_and_must_fit_each_fight(as_ada):
    sheet = RULESETS["pool"].guide.ready_made[0].sheet
    stat = min(sheet, key=sheet.get)
    strong = {"ruleset": "pool", "name": "Big", "sheet": {**sheet, stat: sheet[stat] + 1}}
    options = {"points": sum(strong["sheet"].values())}
    assert as_ada.post("/characters", 422, **strong).startswith("sheet")
    character = as_ada.post("/characters", 201, options=options, **strong)["id"]
    assert as_ada.post("/fights", 422, character=character, title="T").startswith("character")
    assert not Fight.objects.exists()
    as_ada.post("/fights", 201, character=character, title="T", options=options)


def test_a_repeated_key_is_checked_before_anything_else(fight, as_ada, as_ben):
    first = as_ada.move(fight.pk, ATTACK, key="any text, ünder 64")
    as_ben.move(fight.pk, RESIST, key="any text, ünder 64")
    again = {"key": "any text, ünder 64", "move": {"action": "juggle", "dice": [1]}, "seat": 5}
    assert as_ada.post(f"/fights/{fight.pk}/posts", 200, **again) == first


def test_a_stale_or_illegal_move_changes_nothing(fight, as_ada, as_ben):
    assert as_ben.move(fight.pk, ATTACK, 422) == "move: It is not Tor Hallam's turn."
    assert as_ada.move(fight.pk, {"action": "attack", "attribute": "⟦7⟧"}, 422).startswith("move.attribute:")
    assert as_ada.move(fight.pk, {**ATTACK, "dice": [20]}, 422).startswith("move.dice:")
    assert as_ada.move(fight.pk, ATTACK, 422, seen=None).startswith("seen:")
    assert as_ada.move(fight.pk, ATTACK, 409, seen=1).startswith("seen:")
    assert as_ada.post(f"/fights/{fight.pk}/posts", 422, text=" ", key="k").startswith("text:")
    assert not fight.posts.exists()
    as_ada.move(fight.pk, ATTACK)
    as_ben.move(fight.pk, RESIST, 409, seen=0)


def test_the_prompt_follows_a_partial_move_and_rolls_nothing(fight, as_ada, as_ben):
    path = f"/fights/{fight.pk}/prompt"
    blank = as_ada.post(path, move={})
    assert blank == as_ada.get(f"/fights/{fight.pk}")["prompt"]
    assert "attack" in [option["value"] for option in blank["fields"][0]["options"]]
    partial = as_ada.post(path, move={"action": "attack"})
    assert [field["path"] for field in partial["fields"] if field["unanswered"]] == ["attribute"]
    assert (partial["complete"], as_ada.post(path, move=ATTACK)["complete"]) == (False, True)
    assert "turn" in as_ben.post(path, 422)
    assert cast.fresh(fight).version == fight.version


def test_the_prompt_suggests_the_move_that_a_text_describes(fight, as_ada):
    path, text = f"/fights/{fight.pk}/prompt", "I grab your collar."
    assert as_ada.post(path, text=text)["suggested"] == {"action": "grab", "attribute": "strength"}
    assert as_ada.post(path, text=text, move={"action": "defend"})["suggested"] is None
    assert as_ada.post(path, text="I beg for mercy.")["suggested"] is None
    assert as_ada.post(path, text="")["suggested"] is None


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_reply_holds_a_seat_mark_or_the_seed(ada, ben, as_ada, as_ben, ruleset):
    fight = cast.play_at_random(cast.begun(ada, ben, ruleset=ruleset), moves=3)
    paths = ["/rulesets", "/fights", f"/fights/{fight.pk}", f"/fights/{fight.pk}/posts"]
    said = json.dumps([caller.get(path) for caller in (as_ada, as_ben) for path in paths], ensure_ascii=False)
    assert "⟦" not in said
    assert fight.seed not in said


def test_the_odds_of_a_move(fight, as_ada):
    forecast = as_ada.post(f"/fights/{fight.pk}/odds", move=ATTACK)
    assert forecast["exact"]
    assert len(forecast["cases"]) > 1
    assert all("/" in case["lands"] and case["dealt"] for case in forecast["cases"])
    assert as_ada.post(f"/fights/{fight.pk}/odds", 422, move={}).startswith("move.action:")


def test_a_fight_that_hides_the_odds_hides_them_here_too(as_ada, as_ben):
    made = as_ada.post("/fights", 201, character=as_ada.fighter(), title="T", options={"first": 0}, shows_odds=False)
    assert not as_ben.post(f"/invites/{made['invite']}", character=as_ben.fighter())["shows_odds"]
    assert "hidden" in as_ada.post(f"/fights/{made['id']}/odds", 422, move=ATTACK)


def test_posts_and_fights_come_in_pages(fight, ada, ben, as_ada, as_ben, monkeypatch):
    monkeypatch.setattr(post_routes, "POSTS_A_PAGE", 2)
    monkeypatch.setattr(fight_routes, "FIGHTS_A_PAGE", 1)
    for _ in range(3):
        cast.post(fight, 0, text="More.")
    pages = [as_ada.get(f"/fights/{fight.pk}/posts?after={after}") for after in (0, 1, 10**30)]
    numbers = [([post["number"] for post in page["posts"]], page["more"]) for page in pages]
    assert numbers == [([1, 2], True), ([2, 3], False), ([], False)]

    newer = cast.begun(ada, ben, first=1)
    pages = [as_ada.get(f"/fights{query}") for query in ("", f"?before={newer.pk}", "?my_turn=true")]
    ids = [([each["id"] for each in page["fights"]], page["more"]) for page in pages]
    assert ids == [([newer.pk], True), ([fight.pk], False), ([fight.pk], False)]


def test_a_ruling_waits_for_the_other_player(fight, as_ada, as_ben, verify):
    path, ruling = f"/fights/{fight.pk}/rulings", {"ruling": "meter", "seat": 1, "meter": "hp", "value": 3}
    asked = as_ada.post(f"{path}/prompt", ruling={"ruling": "meter"})["fields"]
    assert [option["label"] for option in asked[1]["options"]] == fight.names
    assert as_ada.post(path, 422, ruling={**ruling, "value": 99}, seen=0).startswith("ruling.value:")
    as_ada.post(path, 409, ruling=ruling, seen=4)
    assert not as_ada.post(path, ruling=ruling, seen=0)["proposal"]["awaits_you"]

    proposal = as_ben.get(f"/fights/{fight.pk}")["proposal"]
    assert (proposal["wording"], proposal["awaits_you"]) == ("Change Tor Hallam's HP from 10 to 3", True)
    after = as_ben.post(f"{path}/{proposal['id']}", agree=True)
    assert (after["fighters"][1], after["moves"], after["proposal"]) == ({"hp": 3}, 1, None)
    as_ben.post(f"{path}/{proposal['id']}", 409, agree=False)
    as_ben.post(f"{path}/{proposal['id'] + 1}", 404, agree=False)
    as_ben.move(fight.pk, {"action": "concede"})
    assert verify(fight) == 0


def test_a_pause_holds_the_prompt_back_until_a_player_ends_it(fight, as_ada, as_ben):
    path = f"/fights/{fight.pk}"
    proposal = as_ben.post(f"{path}/rulings", ruling={"pause": True}, seen=0)["proposal"]["id"]
    paused = as_ada.post(f"{path}/rulings/{proposal}", agree=True)
    assert (paused["paused"], paused["prompt"], paused["clock_choices"]) == (True, None, ["resume"])
    assert as_ada.post(f"{path}/clock", choice="resume")["prompt"]


def test_a_referee_narrates_and_rules_but_makes_no_move(ada, ben, outsider, as_outsider):
    terms = {"ruleset": "d20", "title": "T", "scene": "", "options": {}, "sides": (0, 1), "pace": 0}
    fight = challenges.arrange(referee=outsider, **terms)
    for player in (ada, ben):
        challenges.join(fight_id=fight.pk, character=cast.fighter(player))
    path = f"/fights/{fight.pk}"
    assert as_outsider.post(f"{path}/posts", 201, text="Thunder.", key="k")["seat"] is None
    assert "referee" in as_outsider.move(fight.pk, ATTACK, 422)
    assert "referee" in as_outsider.post(f"{path}/prompt", 422)
    assert as_outsider.post(f"{path}/rulings", ruling={"ruling": "draw"}, seen=0)["result"] == {"winners": []}


def test_a_free_roll_and_calling_off(fight, as_ada):
    path = f"/fights/{fight.pk}"
    assert len(as_ada.post(f"{path}/rolls", notation="3d6", key="k")["dice"]) == 3
    assert as_ada.post(f"{path}/rolls", 422, notation="lots", key="l").startswith("notation:")
    ended = as_ada.post(f"{path}/call-off")
    assert (ended["phase"], ended["waiting"], ended["prompt"]) == ("called_off", [], None)


def test_the_preview_is_what_the_thread_shows(fight, ada, as_ada):
    text = "*leans in* <b>((brb))"
    cast.post(fight, 0, text=text)
    assert as_ada.post("/preview", text=text)["html"] in ada.client.get(fight.get_absolute_url()).text


def test_to_an_outsider_no_part_of_a_fight_exists(fight, as_outsider):
    bodies = {
        "posts": {"text": "Hello.", "key": "k"},
        "rolls": {"notation": "d6", "key": "k"},
        "rulings": {"ruling": {"ruling": "draw"}, "seen": 0},
        "{proposal}": {"agree": True},
        "clock": {"choice": "claim"},
        "listing": {"agree": True},
        "entries": {"character": 1},
    }
    paths = {path: methods for path, methods in api.get_openapi_schema()["paths"].items() if "{id}" in path}
    assert len(paths) > 10
    for template, methods in paths.items():
        path = template.removeprefix("/api/v1").format(id=fight.pk, proposal=1)
        for caller, status in ((as_outsider, 404), (Caller(), 401)):
            if "get" in methods:
                caller.get(path, status)
            if "post" in methods:
                caller.post(path, status, **bodies.get(template.rpartition("/")[2], {}))


def test_free_rolls_have_a_total_each_and_every_face(fight, as_ada):
    reply, again = (as_ada.post(f"/fights/{fight.pk}/rolls", notation="[[d20 adv, 2d6/4]]", key="k") for _ in range(2))
    assert reply["totals"] == [max(reply["dice"][:2]), sum(reply["dice"][2:]) / 4]
    assert (len(reply["dice"]), again) == (4, reply)
