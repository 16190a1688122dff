"""Sheets under a rulebook: their limits, and pasting them."""

from random import Random

import pytest

from rulesets import engine, pasted
from rulesets.errors import Illegal
from rulesets.forms.summary import summary
from rulesets.random_play import random_sheet
from tests.rulesets.rulebook.books import DUEL, EXAMPLES, book, example, fight, flaw_in

FLARE = {"name": "Flare", "element": "fire", "charges": 2}
RIPTIDE = {"name": "Rip Tide", "element": "water", "charges": 4}


def form_for(rules, sheet):
    return engine.read_sheet(rules, sheet, engine.read_options(rules, {}, 2).clean(), 0)


def read(rules, text):
    return pasted.read(rules, text, engine.read_options(rules, {}, 2).clean())


@pytest.mark.parametrize(
    "skills",
    [
        "Skills: Flare (fire, 2 charges), Rip Tide (Water; charges: 4)",
        "**Skills**\n\n- Flare: fire, 2\n- Rip Tide - water - 4 charges",
        "[b]Skills:[/b]\nFlare (element: fire / charges 2)\nRip Tide [water, 4]",
        "Skill 1: Name Flare, Element Fire, Charges 2\nSkill 2: Name Rip Tide, Element Water, Charges 4",
    ],
)
def test_things_that_a_player_names_are_read_with_their_details(skills):
    found = read(example("five-dice"), f"Name: Ash\n{skills}\nLife stage: Adult\nResistances: fire, earth")
    assert found.sheet == {"skills": [FLARE, RIPTIDE], "stage": "adult", "resistances": ["fire", "earth"]}
    assert (found.name, found.left_out) == ("Ash", [])


def test_a_remark_beside_a_thing_is_left_out_but_a_number_never_is():
    rules = example("risky-abilities")
    found = read(rules, "Abilities: Wildfire (risky, her favourite), Ember")
    assert found.sheet == {"abilities": [{"name": "Wildfire", "risky": True}, {"name": "Ember"}]}
    assert found.left_out == ["her favourite"]
    with pytest.raises(Illegal, match='no place for "12 damage"'):
        read(rules, "Abilities: Wildfire (12 damage)")


@pytest.mark.parametrize("typed", ["9.5", "9,5", "9½", "9 1/2"])
def test_a_half_is_read_where_the_rules_have_halves(typed):
    assert read(example("scored-dice"), f"Attack: 6\nDefence: {typed}").sheet == {"attack": 6, "defence": 9.5}


def test_another_fraction_is_refused():
    with pytest.raises(Illegal, match="a whole number or a half"):
        read(example("scored-dice"), "Defence: 9.25")


@pytest.mark.parametrize("name", [name for name in EXAMPLES if example(name).book.sheet])
def test_a_card_can_be_pasted_back(name):
    rules = example(name)
    usual, options = form_for(rules, dict(rules.guide.ready_made[0].sheet)), engine.read_options(rules, {}, 2).clean()
    forms = [form_for(rules, random_sheet(rules, options, 0, Random(seed))) for seed in range(20)]
    form = next(form for form in forms if form.clean() != usual.clean() and summary(form.fields))
    card = "\n".join(f"{line.label}: {line.value}" for line in summary(form.fields))
    assert form_for(rules, read(rules, card).sheet).clean() == form.clean()


OWN_MOVES = f"""{DUEL}
sheet.might = {{ most = 5, default = 3 }}
sheet.wits = {{ most = 5, default = 1 }}
sheet.moves = {{ most = 3, each.power = {{ least = 1, most = 9 }}, each.stat.from = ["might", "wits"] }}
limits = {{ needs = {{ "moves.power <= 10" = "your moves have more than 10 power in all" }} }}

[actions.strike]
ask.move = {{ from = "moves", wait = 1 }}
steps = {{ lose = {{ target.hp = "move.power + move.stat.value" }} }}
"""
JAB, TRICK = {"name": "Jab", "power": 2, "stat": "might"}, {"name": "Trick", "power": 8, "stat": "wits"}


def test_a_formula_reads_the_details_of_the_thing_that_was_chosen():
    bout = fight(book(OWN_MOVES), {"moves": [JAB, TRICK]}, {"moves": [JAB]})
    assert bout.play(0, "strike", move="Trick").play(1, "strike", move="Jab").hp == [15, 11]
    assert "ready again in 1 turn" in bout.refusal(0, "strike", move="Trick")
    assert bout.play(0, "strike", move="Jab").hp == [15, 6]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [([JAB, JAB], "already one called"), ([JAB | {"power": 3}, TRICK], "more than 10 power in all")],
)
def test_a_sheet_is_held_to_the_limits_on_its_things(moves, reason):
    with pytest.raises(Illegal, match=reason):
        form_for(book(OWN_MOVES), {"moves": moves}).clean()


def test_a_detail_that_does_not_exist_is_named():
    assert 'Did you mean "power"?' in flaw_in(OWN_MOVES.replace("move.power +", "move.powr +")).message
