from dataclasses import replace

import pytest

from fights.prose.bbcode import escape_bbcode
from fights.prose.discord import escape_discord
from rulesets import pasted
from rulesets.guide import ReadyMade
from tests.rulesets.pasted.reader import KNOWN, form_for, read

FIGHTERS = [pytest.param(key, each, id=each.name) for key, rules in KNOWN.items() for each in rules.guide.ready_made]
STYLES = {
    "plain": ("{}", "{}: {}", str),
    "page": ("{}", "{}: {}", lambda text: f"\u2068{text}\u2069"),
    "bbcode": ("[b]{}[/b]", "[b]{}[/b]: {}", escape_bbcode),
    "discord": ("## {}", "- **{}\u200b**: {}", escape_discord),
}


def card(key, fighter, style):
    heading, row, escape = STYLES[style]
    lines = [
        row.format(escape(line.label), escape(line.value)) for line in KNOWN[key].card(form_for(key, fighter.sheet))
    ]
    return "\n\n".join([heading.format(escape(fighter.name)), escape(fighter.description), "\n".join(lines)])


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("key", "fighter"), FIGHTERS)
def test_a_card_reads_back_as_all_that_it_shows(key, fighter, style):
    fighter = replace(fighter, sheet={name: value for name, value in fighter.sheet.items() if name != "custom"})
    found, form = read(key, card(key, fighter, style))
    shown = {name: value for name, value in fighter.sheet.items() if name != "descriptions"}
    assert (found.name, form.clean()) == (fighter.name, form_for(key, shown).clean())
    assert found.left_out == [fighter.description]
    assert len(pasted.remarks(found, form)) == 1


def test_a_card_does_not_say_how_a_custom_ability_was_built():
    odile = next(fighter for fighter in KNOWN["d100"].guide.ready_made if fighter.name == "Odile Hush")
    found, _ = read("d100", card("d100", odile, "plain"))
    assert "custom" not in found.sheet
    assert any("Cross Word" in words for words in found.left_out)


@pytest.mark.parametrize("tree", ["power", "stinger", "combo", "finisher", "unique", "other"])
@pytest.mark.parametrize("level", [1, 2])
def test_a_level_that_unlocks_no_move_is_read_back_too(tree, level):
    sheet = {"skill": 6, "physique": 5, "ego": 5, "moves": {tree: level}}
    assert read("ego", card("ego", ReadyMade("Birch", "", sheet), "plain"))[0].sheet == sheet
