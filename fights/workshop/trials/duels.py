"""A duel between ready-made fighters, one move at a time."""

from collections.abc import Sequence
from random import Random

from rulesets import engine, judging
from rulesets.dice import SeededDice
from rulesets.events import Event
from rulesets.guide import ReadyMade
from rulesets.rulebook import Rulebook
from rulesets.ruleset import Json
from rulesets.sparring import choose_move

SIDES = (0, 1)


def usual_pair(rules: Rulebook) -> list[ReadyMade]:
    return [*rules.guide.ready_made, *rules.guide.ready_made][:2]


def begin(rules: Rulebook, fighters: Sequence[ReadyMade], random: Random) -> tuple[Json, list[Event]]:
    setup = engine.set_up(rules, dict(rules.guide.presets[0].options), [dict(each.sheet) for each in fighters])
    return engine.begin(rules, setup, SeededDice(random))


def play_one(rules: Rulebook, state: Json, level: str, random: Random) -> tuple[int | None, Json, Json, list[Event]]:
    """The seat that moved, or None for a judge, who marks at random. Then its move, the next state and the events."""
    working = engine.load(rules, state)
    if judges := rules.panel.waiting(working):
        entry = judging.random_entry(rules, state, judges[0], random)
        return None, entry, *judging.mark(rules, state, entry, SeededDice(random))
    seat = rules.waiting(working)[0]
    move = choose_move(rules, state, SIDES, seat, level, random.getrandbits(32))
    return seat, move, *engine.advance(rules, state, seat, move, SeededDice(random))
