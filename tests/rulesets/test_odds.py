import pickle
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from icepool import d6, d20

from rulesets import engine
from rulesets.checking.contract import random_setup
from rulesets.dice import Dice, SeededDice, Throw
from rulesets.errors import Illegal
from rulesets.lookahead.foresight import Budget, futures
from rulesets.odds import forecast, hp_chances
from rulesets.random_play import random_move
from rulesets.registry import BUILT_IN, RULESETS
from tests.rulesets.bout import Bout
from tests.rulesets.toy import Snowballs

POOL = {"attack": 3, "defence": 2, "weight": 1, "strength": 1, "speed": 2, "resistance": 2}
D20 = {"strength": 2, "technique": 1, "endurance": 0, "presence": 0, "agility": -1}
EGO = {"skill": 3, "physique": 6, "ego": 7, "moves": {"combo": 5, "precision": 3, "other": 3}}
D100 = {"strength": 12, "vitality": 6, "agility": 8, "magic": 8, "luck": 4, "school": "fire", "powers": ["barrage"]}
SLOWER = {**D100, "agility": 5}
WEAPON = {"action": "attack", "attacks": [{"with": "weapon"}]}


def odds(bout, seat, **move):
    return forecast(bout.ruleset, bout.state, bout.setup.sides, seat, move)


def hp_after(bout, seat, **move):
    chances, exact = hp_chances(bout.ruleset, bout.state, len(bout.setup.sides), seat, move)
    assert exact
    return chances


def histogram(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


class Odometer(Dice):
    """Shows the given faces, and then ones."""

    def __init__(self, faces):
        super().__init__()
        self.faces = iter(faces)

    def next_face(self, sides):
        return next(self.faces, 1)


def counted_face_by_face(bout, seat, move, then=lambda state: state):
    """Plays the move once for every sequence of faces, knowing nothing of outcomes."""
    counts, faces = Counter(), []
    while True:
        dice = Odometer(faces)
        state = then(engine.advance(bout.ruleset, bout.state, seat, move, dice)[0])
        chance = Fraction(1)
        for sides, _ in dice.rolls:
            chance /= sides
        counts[tuple(fighter["hp"] for fighter in state["fighters"])] += chance
        while dice.rolls and dice.rolls[-1][0] == dice.rolls[-1][1]:
            dice.rolls.pop()
        if not dice.rolls:
            return counts
        faces = [face for _, face in dice.rolls]
        faces[-1] += 1


def test_pool_agrees_with_icepool_on_six_dice_against_six():
    sheet = {**POOL, "attack": 6}
    bout = Bout("pool", [sheet, sheet], first=0, points=10).play(0, "attack", stat="attack")
    lead = 6 @ d6 - 6 @ d6
    [case] = odds(bout, 1, action="defend", stat="attack").cases
    assert case.dealt == histogram(lead.map(lambda by: max(0, -by)))
    assert case.taken == histogram(lead.map(lambda by: max(0, by)))
    assert case.lands == lead.probability("<", 0)
    assert case.knockout == case.falls == lead.probability(">=", 20)


def test_a_pool_attack_shows_each_legal_reply_with_the_worst_first():
    found = odds(Bout("pool", [POOL, POOL], first=0), 0, action="attack", stat="attack")
    assert len(found.cases) == 12
    assert found.cases[0].reply == "Attack (3d6)"
    assert "Speed (2d6), get clear and rest" in [case.reply for case in found.cases]
    assert found.span("lands") == ((3 @ d6 > 3 @ d6).probability(True), (3 @ d6 > d6).probability(True))


def test_a_resting_winner_heals_and_deals_nothing():
    bout = Bout("pool", [POOL, POOL], first=0, slow_post=True).play(0, "attack", stat="weight")
    bout.play(1, "defend", 6, 1, stat="weight").play(1, "attack", stat="weight")
    bout.play(0, "defend", 6, 1, stat="weight").play(0, "attack", stat="weight")
    [case] = odds(bout, 1, action="defend", stat="weight", rest=True).cases
    assert (case.damage, case.healing) == (0, (d6 - d6).map(lambda by: max(0, by)).mean())


def test_a_fall_with_a_second_wind_to_come_is_no_knockout():
    frail = {**POOL, "resistance": 1}
    bout = Bout("pool", [frail, frail], first=0, second_wind=True).play(0, "attack", stat="attack")
    [case] = odds(bout, 1, action="defend", stat="weight").cases
    assert max(case.taken) > 10
    assert case.falls == 0


def test_d20_agrees_with_a_count_of_every_pair_of_faces():
    bout = Bout("d20", [D20, D20], first=0).play(0, "attack", attribute="strength", strong=True)
    move = {"action": "resist", "attribute": "agility"}
    assert hp_after(bout, 1, **move) == counted_face_by_face(bout, 1, move)


def test_a_grab_can_land_though_it_deals_no_damage():
    found = odds(Bout("d20", [D20, D20], first=0), 0, action="grab", attribute="strength")
    assert [case.reply for case in found.cases] == ["Strength (+2)", "Agility (−1)"]
    assert found.cases[0].lands == (d20 > d20).probability(True)
    assert found.span("damage") == (0, 0)


def with_ep(turns):
    bout = Bout("ego", [EGO, EGO], first=0)
    for _ in range(turns):
        bout.play(0, "self_assure").play(1, "wait")
    return bout


def test_an_ego_chain_agrees_with_a_count_of_every_sequence_of_faces():
    move = {"action": "chain", "chain": [{"move": "precision", "level": 3}, {"move": "combo", "level": 1}]}
    bout = with_ep(1)
    assert hp_after(bout, 0, **move) == counted_face_by_face(bout, 0, move)


def test_past_its_budget_a_forecast_is_simulated_and_says_so():
    bout, move = with_ep(2), {"action": "chain", "chain": [{"move": "combo", "level": 5}]}
    found = odds(bout, 0, **move)
    true_mean = sum((100 - hp[1]) * chance for hp, chance in hp_after(bout, 0, **move).items())
    assert not found.exact
    assert found == odds(bout, 0, **move)
    assert sum(found.cases[0].dealt.values()) == 1
    assert found.cases[0].damage == pytest.approx(true_mean, rel=0.1)


def test_d100_agrees_with_a_count_of_every_face_after_default_answers():
    bout = Bout("d100", [D100, SLOWER])
    move = {"action": "attack", "attacks": [{"with": "weapon", "fate": True}, {"with": "weapon"}]}

    def answered(state):
        return engine.advance(bout.ruleset, state, 1, {"action": "pass"}, Odometer([]))[0]

    assert hp_after(bout, 0, **move) == counted_face_by_face(bout, 0, move, answered)
    [case] = odds(bout, 0, **move).cases
    assert (case.lands, case.knockout) == (1, Fraction(14, 100))


def test_a_teammates_unanswered_hit_is_not_counted_as_this_moves():
    bout = Bout("d100", [D100, SLOWER, D100])
    alone = odds(bout, 2, **WEAPON).cases[0].dealt
    bout.play(0, "attack", attacks=[{"with": "bolt", "fate": True}])
    assert odds(bout, 2, **WEAPON).cases[0].dealt == alone


def test_a_sure_hit_has_odds_though_it_rolls_nothing():
    [case] = odds(Bout("d100", [D100, SLOWER]), 0, action="attack", attacks=[{"with": "weapon", "fate": True}]).cases
    assert case.dealt == {4: 1}


@pytest.mark.parametrize("action", ["defend", "concede"])
def test_a_move_with_no_dice_and_no_damage_has_no_odds(action):
    assert odds(Bout("d20", [D20, D20], first=0), 0, action=action) is None


def test_an_illegal_move_is_refused():
    with pytest.raises(Illegal, match="turn"):
        odds(Bout("d20", [D20, D20], first=0), 1, action="defend")


def test_a_plug_in_needs_no_tactics(monkeypatch):
    monkeypatch.setitem(RULESETS, "snowballs", Snowballs())
    bout = Bout("snowballs", [{"aim": 2, "coat": 1}] * 2)
    [case] = odds(bout, 0, action="throw", balls=[{"size": "small"}, {"size": "large"}]).cases
    assert case.dealt == dict.fromkeys((0, 1, 3, 4), Fraction(1, 4))
    assert (case.lands, case.knockout) == (Fraction(3, 4), Fraction(1, 4))


def test_a_roll_that_can_repeat_for_ever_is_simulated():
    def until_a_six(working, table):
        while not table.roll([Throw(0, "tries", 6)], lambda die: die.natural == 6):
            pass

    bout = Bout("d20", [D20, D20], first=0)
    assert not futures(bout.ruleset, engine.load(bout.ruleset, bout.state), until_a_six, Budget(100, 100)).exact


@pytest.mark.parametrize("ruleset", [*BUILT_IN, Snowballs()], ids=lambda ruleset: ruleset.key)
def test_the_chances_of_random_moves_add_up_to_exactly_one(ruleset):
    random, cases = Random(1), []
    for _ in range(6):
        setup = random_setup(ruleset, random)
        state, _ = engine.begin(ruleset, setup, SeededDice(random))
        for _ in range(10):
            if waiting := engine.standing(ruleset, state, len(setup.sides)).waiting:
                move = random_move(ruleset, state, waiting[0], random)
                found = pickle.loads(pickle.dumps(forecast(ruleset, state, setup.sides, waiting[0], move)))
                cases += found.cases if found else []
                state, _ = engine.advance(ruleset, state, waiting[0], move, SeededDice(random))
    assert {(sum(case.dealt.values()), sum(case.taken.values())) for case in cases} == {(1, 1)}
