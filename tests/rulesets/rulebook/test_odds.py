"""The odds under a rulebook, against icepool, which shares no code with them."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from rulesets import odds
from rulesets.formulas.handful import MOST_EXPLOSIONS
from tests.rulesets.rulebook.books import book, example, fight

HP = 5_000


def exploding(sides):
    return d(sides).explode(depth=MOST_EXPLOSIONS)


def penetrating(sides):
    """Each face after the first counts for 1 less."""
    return exploding(sides).map(lambda total: total - min((total - 1) // sides, MOST_EXPLOSIONS))


def forecast(steps):
    bout = fight(book(f'meters.hp = {HP}\nending.loses = "hp <= 0"\nactions.strike.steps = {steps}'))
    return odds.forecast(bout.ruleset, bout.state, [0, 1], 0, {"action": "strike"})


def dealing(formula):
    return forecast(f'{{ lose.target.hp = "{formula}" }}')


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


EXACT = {
    "4d6kh3": lambda: d(6).highest(4, 3),
    "4d6dl1 + 2": lambda: d(6).highest(4, 3) + 2,
    "5d8kl2": lambda: d(8).lowest(5, 2),
    "3d10dh1": lambda: d(10).lowest(3, 2),
    "d20 adv": lambda: d(20).highest(2, 1),
    "d6!": lambda: exploding(6),
    "2d4!": lambda: 2 @ exploding(4),
    "d6!p": lambda: penetrating(6),
    "2d4!!kh1": lambda: exploding(4).highest(2, 1),
    "6d10>=7": lambda: 6 @ d(10).map(lambda face: int(face >= 7)),
    "3d100<=60": lambda: 3 @ d(100).map(lambda face: int(face <= 60)),
    "2d6!>=5": lambda: 2 @ exploding(6).map(lambda total: total // 6 + (total % 6 == 5)),
    "4d6kh2>=5": lambda: d(6).map(lambda face: int(face >= 5)).highest(4, 2),
    "4dF + 4": lambda: 4 @ icepool.Die([-1, 0, 1]) + 4,
    "(d3)d6": lambda: d(3) @ d(6),
    "3d6 - 2d8": lambda: (3 @ d(6) - 2 @ d(8)).map(lambda total: max(0, total)),
}


@pytest.mark.parametrize("formula", EXACT)
def test_the_odds_of_a_formula_equal_icepools(formula):
    found = dealing(formula)
    assert found.exact
    assert found.cases[0].dealt == chances(EXACT[formula]())


def test_a_roll_that_is_looked_at_twice_is_one_roll():
    found = forecast(
        '[{ roll = "a", dice = "2d6kh1" }, { roll = "b", dice = "d6" }, { if = "a > b", lose.target.hp = "a + a - b" }]'
    )
    expected = icepool.map(lambda a, b: 2 * a - b if a > b else 0, d(6).highest(2, 1), d(6))
    assert (found.exact, found.cases[0].dealt) == (True, chances(expected))


def test_single_dice_can_be_looked_at():
    found = forecast('{ roll = "a", dice = "3d6", lose.target.hp = "alike(a) * highest(a)" }')
    expected = icepool.map(lambda *dice: max(map(dice.count, dice)) * max(dice), d(6), d(6), d(6))
    assert (found.exact, found.cases[0].dealt) == (True, chances(expected))


def test_odds_that_are_too_much_work_say_that_they_are_simulated():
    found = dealing("20d100!")
    assert not found.exact
    assert float(found.cases[0].damage) == pytest.approx(20 * 50.5 / 0.99, rel=0.03)


def test_in_a_race_a_hit_is_what_lands():
    bout = fight(example("three-strikes"), first=0)
    [case] = odds.forecast(bout.ruleset, bout.state, [0, 1], 0, {"action": "attack"}).cases
    assert case.lands == (d(20) > d(20)).probability(True)


def test_a_secret_move_has_a_case_for_each_move_that_it_may_meet():
    bout = fight(example("coin-fencing"), dice=[2, 1])
    found = odds.forecast(bout.ruleset, bout.state, [0, 1], 0, {"action": "thrust"})
    half = Fraction(1, 2)
    assert {case.reply: case.lands for case in found.cases} == {"Parry": 0, "Riposte": half, "Beat": half}
