import dataclasses
import random

import pytest

from rulesets import engine
from rulesets.cues import Cues
from rulesets.cues.suggestion import suggested_move
from rulesets.d20 import OpposedD20
from rulesets.forms import Option
from rulesets.forms.answers import JsonAnswers
from rulesets.forms.fields import walk
from rulesets.registry import BUILT_IN
from tests.rulesets.bout import NAMES, Bout
from tests.rulesets.cues import scoring
from tests.rulesets.cues.scoring import SLOW, first_turn

GRAB = {"action": "grab", "attribute": "strength"}
PUNCH = {"action": "attack", "attribute": "strength"}


def suggest(bout, text, chosen=None, seat=0):
    suggestion = suggested_move(bout.ruleset, bout.state, seat, chosen or {}, text, NAMES[:4])
    return suggestion and suggestion.move


@pytest.mark.parametrize("case", scoring.cases("tuning"), ids=lambda case: case["text"][:40])
def test_the_posts_that_it_was_tuned_on(case):
    assert scoring.fits(case), scoring.suggested(case)


def test_four_in_five_posts_that_it_was_not_tuned_on():
    cases = scoring.cases("held_out")
    assert sum(map(scoring.fits, cases)) >= 0.8 * len(cases)


def test_a_suggestion_says_what_it_adds_and_which_words_did_it():
    bout = first_turn("d20")
    suggestion = suggested_move(bout.ruleset, bout.state, 0, {"action": "attack"}, "I *Drive my fist* home.")
    assert (suggestion.move, suggestion.answers, suggestion.words) == (
        PUNCH,
        {"attribute": "strength"},
        "Drive my fist",
    )


@pytest.mark.parametrize(
    ("chosen", "text", "move"),
    [
        ({"action": "attack"}, "I grab you.", PUNCH),
        ({"action": "defend"}, "I grab you.", None),
        ({"attribute": "agility"}, "I grab you.", None),
        ({"action": "attack", "attribute": "agility"}, "I punch you.", None),
        ({"action": "attack", "strong": True}, "I punch you.", {**PUNCH, "strong": True}),
        ({"strong": False}, "A strong attack: I punch you.", {**PUNCH, "strong": False}),
        ({}, "A strong attack: I punch you.", {**PUNCH, "strong": True}),
        (GRAB, "I grab you.", None),
    ],
)
def test_what_the_player_chose_stands(chosen, text, move):
    assert suggest(first_turn("d20"), text, chosen) == move


@pytest.mark.parametrize(
    "text",
    [
        "((I grab a snack))",
        "OOC: can I punch here?",
        "[quote=Birch]I punch you[/quote]",
        "I don't want to punch you.",
        "If I punch you, this ends badly.",
        "Birch punches the air.",
        "His fist slams into my ribs.",
        "I wait for you to punch. I beg you not to.",
    ],
)
def test_what_the_writers_fighter_does_not_do_suggests_nothing(text):
    assert suggest(first_turn("d20"), text) is None


def test_a_resister_is_suggested_only_an_attribute_that_can_resist():
    bout = first_turn("d20").play(0, **PUNCH)
    assert suggest(bout, "I block, and punch back.", seat=1) == {"attribute": "endurance"}
    assert suggest(bout, "I sidestep.", seat=1) == {"attribute": "agility"}


def test_someone_who_is_held_is_not_suggested_to_flee_or_to_attack_instead():
    bout = first_turn("d20").play(0, **GRAB).play(1, "resist", 19, 2, attribute="strength")
    assert suggest(bout, "I run for the door.", seat=1) is None


def test_a_named_move_is_suggested_only_while_it_can_be_paid_for():
    bout = first_turn("ego", "Brannoch Ironside")
    assert suggest(bout, "I swing: Great Bell!") == {"action": "chain", "chain": [{"move": "power", "level": 5}]}
    bout.state["fighters"][0]["ep"] = 3
    assert suggest(bout, "I swing: Great Bell!") == {"action": "attack"}


def test_a_fighter_who_is_named_is_the_target():
    sheet = dict(first_turn("d100").ruleset.guide.ready_made[0].sheet)
    bout = Bout("d100", [sheet, SLOW, SLOW, SLOW])
    assert suggest(bout, "Birch shoots. I shoot Dogwood.")["attacks"] == [{"with": "handgun", "target": 3}]
    assert suggest(bout, "I nod to Dogwood.") is None


class Brawl(OpposedD20):
    guide = dataclasses.replace(OpposedD20.guide, cues=None)

    def prompt(self, state, seat, form):
        labels = ["Strike", "Raise your guard", "Sing", "Run away"]
        if form.choice("action", "Action", [Option(n, label) for n, label in enumerate(labels)], initial=0) == 0:
            form.choice("aim", "Aim", [Option("helm", "Helm"), Option("knee", "Knees")])


class BrawlWithVerbs(Brawl):
    guide = dataclasses.replace(OpposedD20.guide, cues=Cues("aim", {"knee": "hobble"}))


@pytest.mark.parametrize(
    ("ruleset", "text", "move"),
    [
        (Brawl, "I slam my fist into you.", {"action": 0}),
        (Brawl, "I swing at your helm.", {"action": 0, "aim": "helm"}),
        (Brawl, "She parries.", {"action": 1}),
        (Brawl, "He sings a sad song.", {"action": 2}),
        (Brawl, "I make a break for the door.", {"action": 3}),
        (Brawl, "I beg.", None),
        (BrawlWithVerbs, "I hobble you.", {"action": 0, "aim": "knee"}),
    ],
)
def test_a_plug_ins_prompt_is_enough(ruleset, text, move):
    bout = first_turn("d20")
    bout.ruleset = ruleset()
    assert suggest(bout, text) == move


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_whatever_the_words_all_that_is_suggested_is_legal(ruleset):
    texts, suggested = [case["text"] for case in scoring.cases("tuning")], 0
    for fighter in ruleset.guide.ready_made:
        bout = first_turn(ruleset.key, fighter.name)
        for _ in range(10):
            text = " ".join(random.Random(f"{fighter.name}{_}").sample(texts, 4))
            if suggestion := suggested_move(ruleset, bout.state, 0, {}, text):
                form = engine.move_form(ruleset, bout.state, 0, JsonAnswers(suggestion.move))
                assert not [field.error for field in walk(form.fields) if field.error and not field.unanswered], text
                suggested += 1
    assert suggested > 10
