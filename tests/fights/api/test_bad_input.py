import json
from random import Random

import pytest

from fights.api.parsing import LARGEST_BODY
from fights.models import LONGEST_POST
from rulesets.random_play import random_move
from rulesets.registry import RULESETS
from tests import cast
from tests.fights.api.caller import Caller
from tests.spoiling import spoiled_copies


@pytest.mark.parametrize(
    ("raw", "field"),
    [
        ("", "body"),
        ("{", "body"),
        ("[]", "body"),
        ("null", "body"),
        (b'{"text": "\xff"}', "body"),
        pytest.param("[" * 100_000, "body", id="too deep to parse"),
        pytest.param('{"key": "k", "move": ' + '{"a":' * 200 + "1" + "}" * 201, "move", id="deep"),
        pytest.param('{"key": "k", "seen": ' + "9" * 5000 + "}", "seen", id="huge"),
        pytest.param(json.dumps({"key": "k", "text": "a" * (LONGEST_POST + 1)}), "text", id="long text"),
        pytest.param(json.dumps({"key": "k" * 65, "text": "a"}), "key", id="long key"),
        ('{"text": "a"}', "key"),
        ('{"key": "k", "text": 5}', "text"),
        ('{"key": "k", "text": "a\\u0000"}', "text"),
        ('{"key": "\\ud800", "text": "a"}', "key"),
        ('{"key": "k", "\\ud800": 1}', "body"),
        ('{"key": "k", "text": "a", "mvoe": {}}', "mvoe"),
        ('{"key": "k", "move": [], "seen": 0}', "move"),
        ('{"key": "k", "move": {}, "seen": true}', "seen"),
        ('{"key": "k", "move": {}, "seen": 0.0}', "seen"),
        ('{"key": "k", "move": {}, "seen": "0"}', "seen"),
        ('{"key": "k", "move": {}, "seen": -1}', "seen"),
        ('{"key": "k", "move": {"action": NaN}, "seen": 0}', "move.action"),
        ('{"key": "k", "move": {"chain": [1e999]}, "seen": 0}', "move.chain.0"),
    ],
)
def test_a_bad_post_is_refused_by_the_name_of_its_field(fight, as_ada, raw, field):
    assert as_ada.send(f"/fights/{fight.pk}/posts", raw, 422).startswith(f"{field}: ")
    assert not fight.posts.exists()


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"title": "\u200b"}, "title"),
        ({"salt": "a,b"}, "salt"),
        ({"salt": "a\n"}, "salt"),
        ({"pace": 7}, "pace"),
        ({"sides": [1, 0]}, "sides"),
        ({"sides": [0, 1, 1]}, "sides"),
        ({"sides": [0, True]}, "sides.1"),
        ({"options": {"first": 2}}, "options.first"),
        ({"options": {"cheat": True}}, "options"),
    ],
)
def test_a_bad_challenge_is_refused_by_the_name_of_its_field(as_ada, terms, field):
    refusal = as_ada.post("/fights", 422, **{"character": as_ada.fighter(), "title": "T", **terms})
    assert refusal.startswith(f"{field}: ")


@pytest.mark.parametrize("size", [LARGEST_BODY + 1, 3_000_000])
def test_a_body_can_be_too_large(as_ada, size):
    assert as_ada.send("/preview", '{"text": ""}'.ljust(LARGEST_BODY), 200) == {"html": ""}
    assert as_ada.send("/preview", '{"text": ""}'.ljust(size), 413).startswith("body: ")


@pytest.mark.parametrize("path", ["", "/", "/nothing", "/fights/", "/fights/x", "/fights/" + "9" * 30, "/docs/x.js"])
def test_an_unknown_address_is_a_404_in_json(as_ada, path):
    assert as_ada.get(path, 404)


def test_a_wrong_method_or_query_is_refused_in_json(fight, as_ada):
    assert as_ada.post("/nothing", 404)
    assert as_ada.get("/guests", 405) == "method: This address takes POST."
    assert as_ada.get(f"/fights/{fight.pk}/posts?after=soon", 422).startswith("after: ")
    assert as_ada.get("/fights?" + "a=1&" * 3000, 413).startswith("query: ")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_spoiled_sheet_option_or_move_breaks_the_server(ada, ben, ruleset):
    fight = cast.begun(ada, ben, ruleset=ruleset)
    seat = fight.cast[fight.standing.waiting[0]]
    move = random_move(fight.rules, fight.state, seat.number, Random(1))
    mover, character = Caller(seat.player).client, seat.character_id
    requests = {
        "/characters": {"ruleset": ruleset, "name": "N", "sheet": seat.sheet, "options": {}},
        "/fights": {"character": character, "title": "T", "options": fight.options},
        f"/fights/{fight.pk}/prompt": {"move": move, "text": "I grab you, and punch."},
        f"/fights/{fight.pk}/rulings/prompt": {"ruling": {"ruling": "note", "seat": 0, "text": "Wet", "rounds": 2}},
        f"/fights/{fight.pk}/posts": {"move": move, "seen": 0, "key": "k"},
    }
    for path, body in requests.items():
        for spoiled in spoiled_copies(body, 30):
            response = mover.post(f"/api/v1{path}", json.dumps(spoiled), content_type="application/json")
            assert response.status_code in (200, 201, 404, 409, 422), spoiled
