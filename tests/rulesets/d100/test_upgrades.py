"""States as revision 1 stored them."""

from tests.rulesets.d100.arena import MISS, Arena

ADDED = ("fate_sooner", "emotions", "turns_at_a_time", "extra_turns", "unanswered")


def as_revision_1(state):
    fighters = [{key: value for key, value in each.items() if key not in ADDED} for each in state["fighters"]]
    summons = [each | {"killing_blow": "charged", "waits": {"killing_blow": 4}} for each in state["summons"]]
    return {key: value for key, value in state.items() if key != "last_word"} | {
        "fighters": fighters,
        "summons": summons,
    }


def test_an_upgraded_state_is_the_one_that_todays_rules_reach():
    psychic = {"school": "psychic", "emotions": ["fear", "anger"]}
    fight = Arena({"powers": ["killing_blow", "shadow_clones"]}, psychic).play(0, "clone", charge=True)
    state = fight.attack(1, "bolt", 1, MISS).state | {"ruled_notes": [{"seat": 0, "text": "Wet", "until": None}]}
    assert fight.ruleset.upgrade(as_revision_1(state), 1) == state


def test_mana_over_the_maximum_is_cut():
    fight = Arena()
    old = as_revision_1(fight.state)
    old["fighters"][0]["mana"] = {"mana": 135}
    fight.state = fight.ruleset.upgrade(old, 1)
    assert fight.mana == [120, 120]
