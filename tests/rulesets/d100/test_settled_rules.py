"""Where two rules meet, or a rule meets a ruling."""

import json
from pathlib import Path

import pytest

from rulesets import engine
from rulesets.dice import ScriptedDice
from rulesets.forms.fields import walk
from rulesets.forms.posted import PostedAnswers
from rulesets.rulings import RulingContext
from rulesets.scripts import replay
from tests.rulesets.d100.arena import CRITICAL, FUMBLE, HIT, MISS, Arena

SCRIPTS = [json.loads(line) for line in Path(__file__).with_name("rulings.jsonl").read_text().splitlines()]
ZAP = {"name": "Zap", "on": "enemy", "damage": 4, "cost": 15}
STRIKE = {"spirit-1": {"action": "attack", "attacks": [{"with": "strike", "target": 1}]}}


def rule(fight, **ruling):
    context = RulingContext(fight.ruleset, fight.state, list(fight.setup.sides), None)
    fight.state, fight.events = context.rule(ruling, ScriptedDice())
    return fight


def later(fight, hours):
    return Arena(*fight.setup.sheets, **engine.sequel(fight.ruleset, fight.state, hours))


def on_the_page(fight, seat):
    form = engine.move_form(fight.ruleset, fight.state, seat, PostedAnswers({}, "move", drafting=True))
    return {field.path for field in walk(form.fields)}


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script["name"])
def test_a_script_with_a_ruling(script):
    assert replay(script).as_json() == script["expect"]


def test_an_invention_accepted_after_a_refill_is_not_paid_for_twice():
    fight = rule(Arena().play(0, "improvise", invention=ZAP), ruling="meter", seat=0, meter="mana", value=120)
    assert fight.play(1, "accept", MISS, ability="Zap").mana[0] == 120


def test_a_drained_psychic_is_refilled_with_their_own_emotions():
    fight = Arena({"school": "psychic", "emotions": ["worry", "doubt"]})
    for value in (0, 1, 120):
        rule(fight, ruling="meter", seat=0, meter="mana", value=value)
    assert fight.figures(0) == {"Worry": "60", "Doubt": "60"}


class TestCopiesShareOneKillingBlow:
    BLOW = {"action": "attack", "attacks": [{"with": "weapon", "killing_blow": True}]}

    @pytest.fixture
    def fight(self):
        fight = (
            Arena({"powers": ["killing_blow", "shadow_clones"]}).play(0, "pass", charge=True).rest(1, 0, 1, 0, 1, 0, 1)
        )
        return fight.play(0, "clone", copies=2).rest(1)

    def test_only_one_of_them_can_use_it(self, fight):
        assert "spent" in fight.refusal(0, "pass", orders={"copy-1": self.BLOW, "copy-2": self.BLOW})
        assert "spent" in fight.refusal(0, "attack", attacks=self.BLOW["attacks"], orders={"copy-1": self.BLOW})

    def test_it_weakens_them_all(self, fight):
        plain = {"action": "attack", "attacks": [{"with": "weapon"}]}
        fight.play(0, "pass", HIT, MISS, orders={"copy-1": self.BLOW, "copy-2": plain})
        assert fight.chances == [50, 6]
        assert fight.stats(0) == {"Strength": 1, "Agility": 1, "Magic": 1}
        assert fight.rest(1).hp[1] == 5


class TestAKeptInventionOnSeveral:
    @pytest.fixture
    def fight(self):
        ward = {"name": "Ward", "on": "allies", "stat": "luck", "kept": True, "cost": 20}
        return Arena({}, {}, {}).play(0, "improvise", invention=ward).rest(2).play(1, "accept", ability="Ward").rest(1)

    def test_it_is_paid_for_once(self, fight):
        assert fight.fields(0)["drop"].options[0].figure == "20 mana a turn"
        assert (fight.rest(0).mana[0], fight.tags(0), fight.tags(2)) == (83, ["Ward"], ["Ward"])

    def test_unpaid_it_ends_for_all(self, fight):
        rule(fight, ruling="meter", seat=0, meter="mana", value=5).rest(0)
        assert fight.tags(0) == fight.tags(2) == []


def test_a_friendly_namesake_does_not_dispel_an_enemys_effect():
    hex_ = {"name": "Hex", "description": "A word.", "stat": "strength"}
    fight = Arena({"custom": [hex_ | {"pattern": "debuff"}]}, {"custom": [hex_ | {"pattern": "bonus"}]})
    fight.attack(0, "Hex", HIT)
    assert any("will not take hold" in label for label in fight.fields(1, action="cast", ability="Hex"))
    assert fight.cast(1, "Hex").stats(1) == {"Strength": 5}


def test_fate_spent_in_each_chapter_returns_a_day_after_its_own():
    first = Arena({"luck": 6}).attack(0, "weapon", fate=True).play(1, "concede")
    second = later(first, 10).attack(0, "weapon", fate=True).play(1, "concede")
    assert [later(second, hours).fate[0] for hours in (13, 14, 23, 24)] == [1, 2, 2, 3]
    third = later(second, 5).attack(0, "weapon", fate=True).play(1, "concede")
    assert [later(third, hours).fate[0] for hours in (8, 9, 19, 24)] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "end", [lambda f: f.play(1, "concede"), lambda f: f.play(0, "concede"), lambda f: rule(f, ruling="draw")]
)
def test_ending_a_fight_does_not_heal_a_waiting_hit(end):
    fight = end(Arena().attack(0, "bolt", CRITICAL))
    assert (fight.hp, later(fight, 0).hp) == ([11, 11], [11, 5])


@pytest.mark.parametrize(("last_word", "hp", "winners"), [(False, [11, 9], [0]), (True, [5, 9], [1])])
def test_the_last_attack_counts_only_with_last_word(last_word, hp, winners):
    fight = Arena(round_limit=1, last_word=last_word).attack(0, "weapon", HIT).attack(1, "bolt", CRITICAL)
    assert (fight.hp, fight.winners, later(fight, 0).hp) == (hp, winners, hp)


def test_the_last_word_can_be_a_knockout():
    fight = Arena(round_limit=1, last_word=True, starting_hp=[3, 11]).rest(0).attack(1, "bolt", HIT)
    assert fight.standing.result.how == "by knockout"


def test_every_preset_with_a_limit_gives_the_last_word():
    limited = [each.options for each in Arena().ruleset.guide.presets if "round_limit" in each.options]
    assert [options.get("last_word") for options in limited] == [True]


class TestSummonsWaitForTheVerdict:
    @pytest.fixture
    def fight(self):
        fight = Arena({}, {}, {}, {}).cast(0, "spirit").rest(2, 1, 3, 2)
        return fight.play(0, "improvise", invention=ZAP, target=3, orders=STRIKE)

    def test_they_roll_after_the_invention_once_it_is_accepted(self, fight):
        assert fight.play(3, "accept", MISS, MISS, ability="Zap").chances == [75, 25]

    def test_a_refusal_gives_the_orders_back(self, fight):
        assert fight.play(3, "refuse", ability="Zap").play(0, "pass", MISS, orders=STRIKE).chances == [25]

    def test_an_order_whose_target_has_gone_is_dropped(self, fight):
        assert fight.play(1, "concede").play(3, "accept", MISS, ability="Zap").chances == [75]


def test_binding_an_equal_says_why_not():
    assert "lower strength than your 8" in Arena({"powers": ["tendrils"]}).refused_attack(0, "bind")


class TestShruggingOff:
    def test_it_is_offered_only_where_it_saves_damage(self):
        assert "answers.0.fate" in on_the_page(Arena().attack(0, "weapon", HIT), 1)
        for harmless in (
            Arena({"strength": 4}).attack(0, "weapon", HIT),
            Arena().attack(0, "disarm", HIT),
            Arena().rest(0).cast(1, "barrier").attack(0, "weapon", HIT),
        ):
            assert "answers.0.fate" not in on_the_page(harmless, 1)

    def test_a_script_may_still_waste_its_fate(self):
        assert Arena().attack(0, "disarm", HIT).answer(1, {"fate": True}).fate[1] == 0


class TestABoss:
    def test_max_hp_is_for_the_seats_that_are_given_one(self):
        assert Arena(max_hp=[60, None]).hp == [60, 11]
        assert Arena(max_hp=60, starting_hp=[40, 999]).hp == [40, 60]

    def test_only_the_first_turn_recovers_and_pays_upkeep(self):
        fight = Arena(turns=[3, 1]).cast(0, "barrier").rest(0, 0)
        assert (fight.waiting, fight.mana[0]) == ([1], 110)
        fight.rest(1, 0)
        assert "first of your turns" in fight.refusal(0, "pass", drop=["barrier"])
        assert (fight.rest(0, 0).waiting, fight.mana[0]) == ([1], 103)

    def test_effects_and_the_round_limit_count_the_turns_as_one(self):
        fight = Arena(turns=[2, 2], round_limit=2).attack(0, "ice_shoes", HIT).rest(0, 1, 1, 0)
        assert fight.stats(1) == {"Agility": 1}
        assert (fight.rest(0).stats(1), fight.rest(1).winners, fight.rest(1).winners) == ({}, None, [])

    def test_a_recharge_counts_them_as_one(self):
        fight = Arena({"powers": ["focused_assault"]}, turns=[4, 1]).attack(0, "weapon", MISS, focus="body").rest(0, 0)
        assert "not ready" in fight.refused_attack(0, "weapon", focus="body")

    def test_a_fumble_costs_one_turn(self):
        fight = Arena(turns=[2, 1]).attack(0, "weapon", FUMBLE).rest(0, 1)
        assert "can only pass" in fight.refused_attack(0, "weapon")
        assert fight.rest(0).attack(0, "weapon", MISS).waiting == [1]

    def test_the_next_turn_waits_for_a_verdict(self):
        fight = Arena(turns=[2, 1]).play(0, "improvise", invention=ZAP)
        assert fight.play(1, "accept", HIT, ability="Zap").waiting == [0]
        assert fight.rest(0).waiting == [1]
