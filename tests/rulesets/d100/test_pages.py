"""What the builder and the composer are given to draw, and what the docs show."""

import json
import re
from itertools import product
from pathlib import Path

from rulesets import engine
from rulesets.d100 import FreeformD100
from rulesets.forms.answers import JsonAnswers
from rulesets.forms.fields import Figures, walk
from rulesets.scripts import replay
from rulesets.words import named
from tests.rulesets.bout import NAMES
from tests.rulesets.d100.arena import CRITICAL, PLAIN, Arena

RULES = FreeformD100()
USUAL = engine.read_options(RULES, {}, 2).clean()


def builder(**sheet):
    return engine.sheet_form(RULES, JsonAnswers(sheet), USUAL, 0)


def test_the_builder_derives_the_rulebooks_figures_and_shows_the_school():
    fields = list(walk(builder(strength=8, vitality=8, agility=5, magic=7, luck=10, school="time").fields))
    [figures] = [dict(field.figures) for field in fields if isinstance(field, Figures)]
    assert figures == {
        "HP": "12",
        "Armor": "3",
        "Weapon damage": "4 − armor",
        "Bolt damage": "2",
        "Mana": "70",
        "Mana a turn": "2",
        "Fate": "5",
        "Critical": "1–20",
        "Fumble": "100",
    }
    assert "Haste, 20 mana. Yourself. Agility × 3/2; one more attack a turn; kept up by paying again each turn." in [
        each.label for each in fields
    ]


def test_a_blank_builder_asks_first_for_a_school():
    assert builder().problems[0].field == "school"


def test_a_card_shows_an_opponent_the_custom_abilities_that_they_accept():
    trick = {"name": "Hex", "description": "A sidelong look.", "pattern": "debuff", "stat": "luck", "size": 2}
    lines = {line.label: (line.value, line.help) for line in RULES.card(builder(**PLAIN, custom=[trick]))}
    assert lines["Hex"] == ("10 mana. One enemy. Luck −2; 4 rounds.", "A sidelong look.")


def test_48_of_the_169_pairs_are_cautioned_and_none_with_min_damage():
    def cautions(strength, vitality, **options):
        return RULES.cautions(Arena({"strength": strength}, {"vitality": vitality}, **options).setup)

    assert sum(bool(cautions(*pair)) for pair in product(range(4, 17), repeat=2)) == 48
    assert named(cautions(4, 6)[0], NAMES).startswith("Ash's weapon cannot hurt Birch")
    assert "min_damage" in cautions(4, 6)[0]
    assert cautions(4, 6, min_damage=True) == []


def test_a_plain_weapon_attack_is_preselected_and_forecast():
    fields = Arena(any_school=False).fields(0, action="attack", attacks=[{"with": "weapon"}])
    assert [fields[path].initial for path in ("action", "attacks.0.with", "attacks.0.target")] == [
        "attack",
        "weapon",
        1,
    ]
    assert [option.value for option in fields["action"].options] == ["attack", "pass", "improvise"]
    assert "50% to hit ⟦1⟧, for 2 damage after their armor." in fields


def test_the_composer_says_what_was_rolled_and_what_each_answer_leaves():
    fight = Arena().attack(0, "weapon", CRITICAL)
    assert fight.fields(1)["answers.0"].label == "⟦0⟧ critically hits ⟦1⟧, for 2 damage."
    assert "That leaves you 7/11 HP and 2 fate." in fight.fields(1)
    assert "That leaves you 11/11 HP and 0 fate." in fight.fields(1, answers=[{"fate": True}])


def test_orders_say_which_summon_they_are_for():
    fields = Arena().cast(0, "spirit").rest(1).fields(0, action="pass")
    assert named(fields["orders.spirit-1.action"].label, NAMES) == "Orders for Ash's spirit"


def test_a_fighter_who_can_cast_nothing_is_told_the_price_of_the_cheapest_ability():
    fight = Arena({"school": "time", "magic": 4}, any_school=False).cast(0, "haste").rest(1)
    assert fight.fields(0)["action"].option("cast").unavailable == "needs 10 mana, you have 1"


def test_the_script_in_the_docs_replays_to_the_meters_that_they_state():
    page = (Path(__file__).parents[3] / "docs/programmers/d100.md").read_text()
    [script] = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    played = replay(json.loads(script)).as_json()
    assert played["error"] is None
    assert played["steps"][-1]["fighters"] == [{"hp": 8, "mana": 89, "fate": 2}, {"hp": 7, "mana": 86, "fate": 1}]
