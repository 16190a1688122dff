import pytest

from fights.core import challenges
from fights.exports.record import post_as_json
from rulesets.registry import BUILT_IN
from rulesets.scripts import replay
from tests import cast
from tests.fights.exports.logs import eventful, record_of


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_the_record_replays_to_what_its_posts_say(ada, ben, ruleset):
    fight = eventful(ada, ben, ruleset.key, ruleset.most_fighters)
    record = record_of(fight)
    played = replay(record).as_json()
    moves = [post for post in record["posts"] if post["move"]]
    assert played["error"] is None
    assert played["steps"][1:] == [{key: post[key] for key in ("waiting", "fighters", "result")} for post in moves]
    assert len(record["fairness"]["rolls"]) == fight.dice_used
    assert (record["format"], record["fairness"]["seed"]) == (1, fight.seed)


def test_a_post_has_the_keys_that_programs_rely_on(fight):
    cast.post(fight, 0, cast.ATTACK)
    post = cast.post(fight, 1, cast.RESIST, "He ducks.")
    written = post_as_json(post)
    assert (written["number"], written["text"], written["move"], written["moves"]) == (2, "He ducks.", cast.RESIST, 2)
    assert written["dice"] == [face for _, face in post.rolls]
    assert (written["waiting"], written["fighters"][0], written["result"]) == ([1], {"hp": 10}, None)


def test_calling_off_reveals_the_seed_with_no_result(fight, ada):
    assert record_of(fight)["fairness"]["seed"] is None
    challenges.call_off(fight_id=fight.pk, player=ada)
    record = record_of(fight)
    assert (record["phase"], record["fairness"]["seed"]) == ("called_off", fight.seed)
    assert replay(record).as_json()["steps"][-1]["result"] is None


def test_a_name_that_a_script_would_refuse_still_replays(fight):
    fight.seats.filter(number=0).update(name="⟦1⟧ the Bold")
    assert replay(record_of(fight)).names[0] == "[1] the Bold"
