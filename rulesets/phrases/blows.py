"""What a move did, worked out by making it again with the dice that everyone saw."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from rulesets import engine
from rulesets.dice import ScriptedDice
from rulesets.errors import Illegal
from rulesets.lookahead.foresight import health
from rulesets.phrases.manners import Manner
from rulesets.phrases.outcomes import Outcome
from rulesets.ruleset import AnyRuleset, Json
from rulesets.table import QuietTable

SOLID_SHARE, HEAVY_SHARE = 0.12, 0.28  # of the HP that the victim began with


@dataclass(frozen=True)
class Entry:
    """A move in a duel's log."""

    seat: int | None  # None for a ruling
    move: Json
    faces: Sequence[int]
    before: Json
    after: Json
    has_place: bool = False  # it is told under its own roll, and so not again


class Blow(NamedTuple):
    by: int
    outcome: Outcome
    manner: Manner | None = None


def blows(ruleset: AnyRuleset, entry: Entry, starting_hp: Sequence[int]) -> Iterator[Blow]:
    if entry.seat is None:
        return
    before, after = settled_hp(ruleset, entry.before), settled_hp(ruleset, entry.after)
    attempts = _attempts(ruleset, entry, entry.seat)
    is_reply = ruleset.tactics.awaits_reply(engine.load(ruleset, entry.before))
    attacker = 1 - entry.seat if is_reply else entry.seat
    for seat in (0, 1):
        damage = before[1 - seat] - after[1 - seat]
        if damage > 0 and (seat == attacker or attempts.get(seat)):  # and not HP that a fighter chose to spend
            yield Blow(seat, _severity(damage / max(1, starting_hp[1 - seat])))
        elif seat == attacker and seat in attempts:
            yield Blow(seat, Outcome.BLOODLESS if attempts[seat] else Outcome.MISSED)
        elif seat == attacker and entry.faces and not attempts:
            yield Blow(seat, Outcome.MISSED)


def settled_hp(ruleset: AnyRuleset, state: Json) -> list[int]:
    """Counts the hits that still wait for an answer."""
    working = engine.load(ruleset, state)
    ruleset.tactics.settle(working, QuietTable())
    return health(ruleset, working, 2)


def _attempts(ruleset: AnyRuleset, entry: Entry, seat: int) -> dict[int, bool]:
    working, table = engine.load(ruleset, entry.before), QuietTable(ScriptedDice(entry.faces))
    with suppress(Illegal):  # the rules may have been revised since
        engine.checked(ruleset, working, seat, entry.move)(working, table)
    return table.attempts


def _severity(share: float) -> Outcome:
    return Outcome.HEAVY if share >= HEAVY_SHARE else Outcome.SOLID if share >= SOLID_SHARE else Outcome.LIGHT
