"""A seat's own HP and turns in any rulebook, and the rulings that reach summons and effects."""

from random import Random

import pytest

from rulesets import engine, rulebook
from rulesets.checking.contract import random_setup
from rulesets.dice import ScriptedDice, SeededDice
from rulesets.errors import Illegal
from rulesets.forms.answers import without_blanks
from rulesets.forms.summary import summary
from rulesets.random_play import legal_answers, random_move
from rulesets.registry import RULESETS
from rulesets.rulings import RulingContext
from tests.rulesets.d100.arena import HIT, Arena
from tests.rulesets.rulebook.books import DUEL, book, example, fight

JAB = "most_fighters = 4\n" + DUEL + "actions.jab.steps = { lose = { target.hp = 1 } }\n"
BOSS = {"sides": (0, 1, 1, 1), "seats": 4, "max_hp": [60, None, None, None], "turns": [3, None, None, None]}


def rule(bout, **ruling):
    context = RulingContext(bout.ruleset, bout.state, list(bout.setup.sides), None)
    bout.state, bout.events = context.rule(ruling, ScriptedDice())
    return bout


def test_a_boss_has_his_own_hp_and_takes_his_turns_running():
    bout = fight(book(JAB), **BOSS)
    for turn in (1, 2, 3):
        assert bout.brief(0).startswith(f"This is turn {turn} of your 3.")
        bout.play(0, "jab", target=turn)
    assert (bout.hp, bout.waiting, bout.standing.fighters[0].meters[0].maximum) == ([60, 19, 19, 19], [1], 60)


def test_the_round_limit_counts_his_turns_as_one():
    bout = fight(book(JAB), turns=[2, 1], round_limit=1).play(0, "jab").play(0, "jab")
    assert bout.play(1, "jab").winners == [0]


def test_where_all_move_at_once_his_move_meets_that_many_enemies():
    bout = fight(rulebook.starter("secret-moves"), **BOSS | {"turns": [2, 1, 1, 1]}).play(0, "feint", target=3)
    for seat in (1, 2, 3):
        bout.play(seat, "guard")
    assert bout.hp == [60, 3, 5, 3]


@pytest.mark.parametrize("name", ["energy-loss", "lucky-points", "morale-duel", "damage-chart"])
def test_his_hp_replaces_a_start_that_is_rolled_worked_out_or_capped(name):
    rules = example(name)
    setup = engine.set_up(rules, {"max_hp": [500, None]}, [dict(each.sheet) for each in rules.guide.ready_made[:2]])
    state, _ = engine.begin(rules, setup, SeededDice(Random(0)))
    his, theirs = (status.meters[0].value for status in engine.standing(rules, state, 2).fighters)
    assert his == 500 > theirs


def test_a_score_is_no_hp_and_a_books_own_house_rule_keeps_its_meaning():
    with pytest.raises(Illegal, match="max_hp"):
        fight(rulebook.starter("first-to-three"), max_hp=9)
    assert fight(book(JAB + "options.turns = { most = 9, default = 3 }")).play(0, "jab").waiting == [1]


def test_house_rules_say_what_the_others_share_once():
    lines = summary(engine.read_options(RULESETS["d100"], {"points": [60, 38, 38, 38]}, 4).fields)
    assert lines[0].value == "⟦0⟧ 60, the others 38"


def test_a_ruling_changes_a_summons_hp_and_at_0_it_is_gone():
    bout = rule(Arena().cast(0, "spirit"), ruling="summon", summon="spirit-1", value=2)
    assert (bout.summons(0), bout.texts) == ({"Spirit": [2]}, ["Change the HP of Ash's spirit from 10 to 2."])
    with pytest.raises(Illegal, match="from 0 to 10"):
        rule(bout, ruling="summon", summon="spirit-1", value=11)
    assert rule(bout, ruling="summon", summon="spirit-1", value=0).summons(0) == {}


def test_a_ruling_ends_an_effect():
    cursed = Arena().attack(0, "curse", HIT).rest(1)
    assert cursed.stats(1)
    assert (rule(cursed, ruling="end_effect", seat=1, effect="curse").stats(1), cursed.texts) == (
        {},
        ["End Curse for Birch."],
    )
    burning = fight(book(DUEL + 'effects.burning = {}\nactions.torch.steps = { give = "target.burning" }'))
    assert burning.play(0, "torch").tags(1) == ["Burning"]
    assert rule(burning, ruling="end_effect", seat=1, effect="burning").tags(1) == []


@pytest.mark.parametrize("key", ["d100", "d20"])
def test_a_fight_goes_on_after_any_such_ruling(key):
    rules, made = RULESETS[key], 0
    for seed in range(8):
        random = Random(seed)
        setup, dice = random_setup(rules, random), SeededDice(random)
        state, _ = engine.begin(rules, setup, dice)
        for _ in range(40):
            context = RulingContext(rules, state, list(setup.sides), None)
            if context.standing.result:
                break
            ruling = without_blanks(legal_answers(context.form, random))
            if ruling["ruling"] in ("summon", "end_effect"):
                state, made = context.rule(ruling, dice)[0], made + 1
            else:
                seat = context.standing.waiting[0]
                state, _ = engine.advance(rules, state, seat, random_move(rules, state, seat, random), dice)
    assert made
