"""Fight scripts: a fight without its prose, and its replay."""

from dataclasses import dataclass, field
from typing import Any

from rulesets import engine, judging, rulebook, rulings
from rulesets.dice import ScriptedDice
from rulesets.errors import Illegal, quoted
from rulesets.events import Event
from rulesets.forms import Form, Option
from rulesets.forms.answers import JsonAnswers, is_blank
from rulesets.registry import RULESETS
from rulesets.ruleset import AnyRuleset, Json, Setup
from rulesets.status import Standing
from rulesets.words import named


@dataclass
class Step:
    state: Json
    events: list[Event]
    standing: Standing
    seat: int | None = None
    is_a_judges: bool = False

    def as_json(self) -> Json:
        result = self.standing.result
        return {
            "waiting": self.standing.waiting,
            "fighters": [{meter.key: meter.value for meter in each.meters} for each in self.standing.fighters],
            "result": result and {"winners": result.winners},
        } | ({"judges": self.standing.judges} if self.standing.judges else {})


@dataclass
class Replay:
    """A script played as far as it is legal: the start, and then a step for each move."""

    names: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    error: Illegal | None = None

    @property
    def refused_move(self) -> int | None:
        return len(self.steps) - 1 if self.steps else None

    def as_json(self) -> Json:
        error = self.error and {"move": self.refused_move, "message": named(str(self.error), self.names)}
        return {"steps": [step.as_json() for step in self.steps], "error": error}


def replay(script: object) -> Replay:
    played = Replay()
    try:
        _play(script, played)
    except Illegal as problem:
        played.error = problem
    return played


def _play(script: object, played: Replay) -> None:
    if not isinstance(script, dict):
        raise Illegal(f"A script must be an object, not {quoted(script)}.")
    ruleset, setup, played.names = read_opening(script)
    moves, seats = _list(script, "moves"), len(played.names)

    dice = ScriptedDice(script.get("dice", []))
    state, events = engine.begin(ruleset, setup, dice)
    dice.check_all_used()
    played.steps.append(Step(state, events, engine.standing(ruleset, state, seats)))

    earlier: list[Json] = []
    for entry in moves:
        step = play_entry(ruleset, setup, state, entry, earlier[-1] if earlier else None)
        rulings.track_earlier(earlier, entry, state)
        played.steps.append(step)
        state = step.state


def play_entry(ruleset: AnyRuleset, setup: Setup, state: Json, entry: object, earlier: Json | None) -> Step:
    """Plays one entry of `moves`: a move, a judge's marks or a ruling. `earlier` is what a take-back would restore."""
    if not isinstance(entry, dict):
        raise Illegal(f"A move must be an object, not {quoted(entry)}.")
    move, seats, seat = dict(entry), len(setup.sheets), None
    faces = move.pop("dice", None)
    dice = ScriptedDice([] if is_blank(faces) else faces)
    if "ruling" in move:
        state, events = rulings.RulingContext(ruleset, state, list(setup.sides), earlier).rule(move, dice)
    elif judging.is_a_judges(move):
        state, events = judging.mark(ruleset, state, move, dice)
    else:
        seat = move.pop("by", None)
        if type(seat) is not int or not 0 <= seat < seats:
            raise Illegal(f"Must be a seat from 0 to {seats - 1}, not {quoted(seat)}.", "by")
        state, events = engine.advance(ruleset, state, seat, move, dice)
    dice.check_all_used()
    return Step(state, events, engine.standing(ruleset, state, seats), seat, judging.is_a_judges(entry))


def ruleset_of(script: Json) -> AnyRuleset:
    """The rulebook that a script or a record embeds, or else the ruleset or the starter that it names."""
    key, text = script.get("ruleset"), script.get("rulebook")
    if text is None:
        form = Form(JsonAnswers(script))
        keys = dict.fromkeys([*RULESETS, *rulebook.PLAYABLE_STARTERS])
        form.choice("ruleset", "The ruleset", [Option(each, each) for each in keys])
        key = form.clean()["ruleset"]
        return RULESETS.get(key) or rulebook.starter(key)
    if not isinstance(text, str):
        raise Illegal(f"Must be the text of a TOML file, not {quoted(text)}.", "rulebook")
    try:
        return rulebook.load(text, key if isinstance(key, str) else "rulebook")
    except rulebook.Flaw as flaw:
        raise Illegal(str(flaw), "rulebook") from None


def naming(ruleset: AnyRuleset) -> Json:
    """The keys by which a script or a record gives its rules. A starter is embedded too, since one may be revised."""
    return {"ruleset": ruleset.key} | ({"rulebook": ruleset.text} if isinstance(ruleset, rulebook.Rulebook) else {})


def read_opening(script: Json) -> tuple[AnyRuleset, Setup, list[str]]:
    """A script's ruleset, its checked options and sheets, and its fighters' names."""
    ruleset, form = ruleset_of(script), Form(JsonAnswers(script))
    choices = [Option(side, f"Side {side}") for side in range(ruleset.most_sides)]
    fighters = _list(script, "fighters")
    for seat, fighter in enumerate(form.repeat("fighters", "Fighters", item="Fighter", most=8)):
        fighter.text("name", "The name", default=f"Seat {seat}")
        fighter.choice("side", "The side", choices, default=seat % 2)
        fighter.group("sheet", "The sheet", required=True).ignore_rest()
    form.ignore_rest()
    entries = form.finish().clean()["fighters"]
    if ruleset.most_fighters == 2 and any(not is_blank(fighter.get("side")) for fighter in fighters):
        raise Illegal(f"{ruleset.guide.name} is a duel, and has no sides.", "fighters.side")

    sheets, sides = [fighter["sheet"] for fighter in fighters], [entry["side"] for entry in entries]
    setup = engine.set_up(ruleset, script.get("options", {}), sheets, sides)
    return ruleset, setup, [entry["name"] for entry in entries]


def _list(script: Json, key: str) -> list[Any]:
    value = script.get(key)
    if not isinstance(value, list):
        raise Illegal(f"Must be a list, not {quoted(value)}.", key)
    return value
