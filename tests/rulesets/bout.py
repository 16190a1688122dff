"""A fight for a rule's test to play through real moves, with the dice that it names."""

import json

import pytest

from rulesets import engine, judging
from rulesets.dice import ScriptedDice
from rulesets.errors import Illegal
from rulesets.forms.answers import JsonAnswers
from rulesets.forms.fields import walk
from rulesets.registry import RULESETS
from rulesets.words import named

NAMES = ["Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Gorse", "Hazel"]


class Bout:
    def __init__(self, ruleset, sheets, *, sides=(), dice=(), **options):
        self.ruleset = RULESETS.get(ruleset, ruleset)
        self.setup = engine.set_up(self.ruleset, options, sheets, sides)
        scripted = ScriptedDice(dice)
        self.state, self.events = engine.begin(self.ruleset, self.setup, scripted)
        scripted.check_all_used()

    def play(self, seat, action, *dice, **choices):
        scripted = ScriptedDice(dice)
        state, self.events = engine.advance(self.ruleset, self.state, seat, {"action": action, **choices}, scripted)
        scripted.check_all_used()
        self.state = json.loads(json.dumps(state))
        return self

    def judge(self, *marks, judge=0, dice=(), **answers):
        """A judge's marks for each seat, or the referee's answers."""
        entry = {"judge": judge, **answers} | ({"marks": list(marks)} if marks else {})
        self.state, self.events = judging.mark(self.ruleset, self.state, entry, ScriptedDice(dice))
        return self

    def refusal(self, seat, action, **choices):
        """Why the move is illegal. Fails if it is not, or if it gets as far as the dice."""
        with pytest.raises(Illegal) as refused:
            self.play(seat, action, **choices)
        assert refused.value.field != "dice"
        return named(str(refused.value), NAMES)

    def fields(self, seat, **choices):
        """The prompt's fields by path, given these choices so far."""
        form = engine.move_form(self.ruleset, self.state, seat, JsonAnswers(choices))
        return {field.path or field.label: field for field in walk(form.fields)}

    @property
    def standing(self):
        return engine.standing(self.ruleset, self.state, len(self.setup.sheets))

    @property
    def waiting(self):
        return self.standing.waiting

    @property
    def winners(self):
        return self.standing.result and self.standing.result.winners

    @property
    def hp(self):
        return self.meters("hp")

    def meters(self, key):
        return [meter.value for status in self.standing.fighters for meter in status.meters if meter.key == key]

    def tags(self, seat):
        return [tag.label for tag in self.standing.fighters[seat].tags]

    def brief(self, seat):
        return named(self.standing.duties[seat].brief, NAMES)

    @property
    def texts(self):
        """The referee's own words, without the icons and the dice."""
        return [named(event.text, NAMES) for event in self.events]

    @property
    def lines(self):
        return [named(str(event), NAMES) for event in self.events]
