import hashlib
import hmac
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulesets import engine
from rulesets.dice import FairDice, ScriptedDice, Throw
from rulesets.lookahead.exact import every_path
from rulesets.rounding import nearest
from rulesets.table import Table
from tests.rulesets.bout import Bout

SEED = bytes(range(32))


def test_fair_dice_follow_the_published_formula_and_carry_on_where_they_stopped():
    def published(number, sides):
        digest = hmac.new(SEED, f"a,b:{number}".encode(), hashlib.sha256).hexdigest()
        return 1 + int(digest, 16) % sides

    dice = FairDice(SEED, "a,b", used=5)
    assert [dice.roll(sides) for sides in (20, 6, 100)] == [published(5, 20), published(6, 6), published(7, 100)]


def test_exact_dice_branch_on_outcomes_not_faces():
    def seven_blows(dice):
        table = Table(dice)
        throws = [Throw(0, "strikes", 8), Throw(1, "dodges", 8)]
        return sum(table.roll(throws, lambda blow, dodge: blow.total >= dodge.total) for _ in range(7))

    paths = list(every_path(seven_blows))
    assert len(paths) == 128
    assert sum(chance for _, chance in paths) == 1
    assert [chance for hits, chance in paths if hits == 7] == [Fraction(36, 64) ** 7]


def test_exact_dice_agree_with_trying_every_face():
    sheet = {"attack": 2, "defence": 1, "weight": 1, "strength": 1, "speed": 1, "resistance": 1}
    fight = Bout("pool", [sheet, sheet], first=0).play(0, "attack", stat="attack")

    def hp_after(dice):
        state, _ = engine.advance(fight.ruleset, fight.state, 1, {"action": "defend", "stat": "speed"}, dice)
        return tuple(fighter["hp"] for fighter in state["fighters"])

    counted = Counter(hp_after(ScriptedDice(faces)) for faces in product(range(1, 7), repeat=3))
    assert dict(every_path(hp_after)) == {hp: Fraction(ways, 216) for hp, ways in counted.items()}


@pytest.mark.parametrize(("value", "rounded"), [("5/2", 3), ("7/2", 4), ("7/3", 2), ("-1/2", 0)])
def test_halves_round_up(value, rounded):
    assert nearest(Fraction(value)) == rounded
