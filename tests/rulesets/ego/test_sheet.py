import re

import pytest

from rulesets import engine
from rulesets.ego import EgoDuel
from rulesets.errors import Illegal
from rulesets.forms.fields import Note
from rulesets.forms.summary import warnings
from rulesets.words import named
from tests.rulesets.bout import NAMES
from tests.rulesets.ego.duel import Duel, sheet

EGO = EgoDuel()


def built(answers):
    return engine.read_sheet(EGO, answers, engine.read_options(EGO, {}, 2).clean(), 0)


def cautions(*sheets, **options):
    return [named(caution, NAMES) for caution in EGO.cautions(Duel(*sheets, **options).setup)]


@pytest.mark.parametrize(
    ("answers", "rule"),
    [
        (sheet(skill=0), "from 1 to 8"),
        (sheet(skill=7), "at most 16"),
        (sheet(power=6), "from 0 to 5"),
        (sheet(power=5, combo=5, magic=5, other=3), "at most 17"),
        (sheet(archery=1), "unknown"),
        (sheet(unique=3), "Your Unique move is required"),
        (sheet({"power": 1}, unique=2), "need Unique 3"),
        (sheet({}, unique=3), "at least one part"),
        (sheet({"power": 0, "combo": 1}, unique=3), "not 0"),
        (sheet({"power": 3, "stinger": 3}, unique=5), "2 levels left of its 5"),
        (sheet({"power": 5, "stinger": 4}, unique=6), "3 levels left of its 8"),
        (sheet({"precision": 1, "combo": 1}, unique=3), "not both"),
        (sheet({"power": 1, "magic": 1}, unique=3), "unknown"),
        (sheet(names={"archery 1": "Long Shot"}), "unknown"),
        (sheet(names={"power 1": 7}), "must be text"),
    ],
)
def test_an_illegal_sheet_is_told_the_rule(answers, rule):
    with pytest.raises(Illegal, match=re.escape(rule)):
        built(answers).clean()


def test_each_level_of_magic_costs_5_hp():
    assert Duel(sheet(magic=5), hp=30).hp == [5, 30]


def test_a_move_that_was_not_bought_may_keep_its_name():
    assert built(sheet(names={"unique": "Last Word"})).clean()["names"] == {"unique": "Last Word"}


def test_the_card_shows_the_players_own_words():
    answers = sheet(power=2, magic=1, names={"power 2": "Anvil Drop"}) | {"descriptions": {"power 2": "From above."}}
    lines = {line.label: (line.value, line.help) for line in EGO.card(built(answers))}
    assert list(lines) == ["Skill", "Physique", "Ego", "HP", "Roll", "Power 1", "Anvil Drop", "Magic 1"]
    assert lines["Anvil Drop"] == ("Power 2, 6 EP", "From above. — Physique +3, for more damage.")


def test_the_builder_warns_of_a_skill_that_some_opponents_are_safe_from():
    form = built(sheet(skill=2))
    assert form.ok
    assert "cannot hit Skill 6 or more" in warnings(form.fields)[0]


def test_a_plain_attack_that_can_never_hit_draws_a_caution():
    # At best 2 + 1, against at worst 1 + 2.
    assert cautions(sheet(skill=2), sheet()) == []
    [caution] = cautions(sheet(skill=2), sheet(), ties="defender")
    assert caution.startswith("Ash’s plain attack can never hit Birch")


def test_two_healers_are_cautioned_unless_there_is_a_round_limit():
    assert "may never end" in cautions(sheet(other=5), sheet(other=5))[0]
    assert cautions(sheet(other=5), sheet(other=5), round_limit=20) == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "about 52 posts. At 100 HP a knockout usually takes 17 to 35 rounds"),
        ({"hp": 50}, "7 to 18 rounds"),
        ({"round_limit": 5}, "nearly all fights will end on points"),
        ({"round_limit": 20}, "most fights"),
        ({"hp": 40, "round_limit": 12}, "about 20 posts, and 24 at most"),
        ({"hp": 200, "round_limit": 99}, "few fights"),
        ({"hp": "lots"}, "At 100 HP"),
    ],
)
def test_the_options_say_how_long_a_fight_is_likely_to_be(options, words):
    [note] = (field for field in engine.read_options(EGO, options, 2).fields if isinstance(field, Note))
    assert words in note.label
