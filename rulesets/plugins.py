"""Turning a package's entry point into a ruleset that is safe to list on every page."""

import re
from dataclasses import is_dataclass
from importlib.metadata import EntryPoint
from random import Random

from rulesets import engine
from rulesets.dice import SeededDice
from rulesets.errors import Illegal
from rulesets.forms.answers import JsonAnswers
from rulesets.guide import Guide, Preset, ReadyMade
from rulesets.ruleset import AnyRuleset, Ruleset
from rulesets.words import listed

KEY = re.compile(r"[a-z0-9_-]{1,40}")
LONGEST_NAME = 80
MOST_SEATS = 8
REQUIRED = ("key", "guide", "state_type", "start", "waiting", "duty", "prompt", "apply", "status")


class Unfit(Exception):
    """The message is for the plug-in's author."""


def load(entry_point: EntryPoint) -> AnyRuleset:
    """Raises `Unfit`, or whatever the plug-in's own code raises."""
    kind = entry_point.load()
    if not isinstance(kind, type) or Ruleset not in kind.__mro__:
        raise Unfit(f"{entry_point.value} must be a subclass of rulesets.ruleset.Ruleset.")
    ruleset: AnyRuleset = kind()
    _check_parts(ruleset)
    if ruleset.key != entry_point.name:
        raise Unfit(f"Its entry point is named {entry_point.name!r}, but its key is {ruleset.key!r}.")
    _check_guide(ruleset)
    return ruleset


def _check_parts(ruleset: AnyRuleset) -> None:
    # The default way to concede knows only of duels.
    required = (*REQUIRED, "concede") if ruleset.most_fighters > 2 else REQUIRED
    if missing := [name for name in required if getattr(type(ruleset), name, None) is getattr(Ruleset, name, None)]:
        raise Unfit(f"Its class does not define {listed(missing)}.")
    if not KEY.fullmatch(ruleset.key):
        raise Unfit("Its key must be 1 to 40 lower-case letters, digits, - or _.")
    if not 2 <= ruleset.most_fighters <= MOST_SEATS:
        raise Unfit(f"Its most_fighters must be from 2 to {MOST_SEATS}.")
    if not 2 <= ruleset.most_sides <= ruleset.most_fighters:
        raise Unfit("Its most_sides must be from 2 to its most_fighters.")
    if not is_dataclass(ruleset.state_type) or "result" not in ruleset.state_type.__dataclass_fields__:
        raise Unfit("Its state_type must be a dataclass with a field named result.")


def _check_guide(ruleset: AnyRuleset) -> None:
    guide = ruleset.guide
    if not (isinstance(guide, Guide) and 0 < len(guide.name) <= LONGEST_NAME and guide.presets and guide.ready_made):
        raise Unfit(f"Its guide needs a name of up to {LONGEST_NAME} characters, a preset and a ready-made fighter.")
    try:
        defaults = engine.read_options(ruleset, {}, 2).clean()
    except Illegal as problem:
        raise Unfit(f"Every house rule needs a default. {problem}") from None
    engine.sheet_form(ruleset, JsonAnswers({}), defaults, 0)  # as the builder opens
    for preset in guide.presets:
        for fighter in guide.ready_made:
            _check_opening(ruleset, preset, fighter)


def _check_opening(ruleset: AnyRuleset, preset: Preset, fighter: ReadyMade) -> None:
    try:
        setup = engine.set_up(ruleset, dict(preset.options), [dict(fighter.sheet)] * 2)
    except Illegal as problem:
        raise Unfit(f"{fighter.name} cannot fight under the preset {preset.label}. {problem}") from None
    state, _ = engine.begin(ruleset, setup, SeededDice(Random(0)))
    for seat in engine.standing(ruleset, state, 2).waiting:
        engine.move_form(ruleset, state, seat, JsonAnswers({}))
