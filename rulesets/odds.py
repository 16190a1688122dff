"""The odds of a move before it is posted. They come from the real rules, run with exact dice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any, Literal, NamedTuple, TypeVar

from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.fields import Choice, Toggle, walk
from rulesets.lookahead.every_move import TooManyMoves, every_move
from rulesets.lookahead.foresight import Budget, Futures, first_meters, futures, health
from rulesets.ruleset import AnyRuleset, Json
from rulesets.table import QuietTable, Table

T = TypeVar("T")
Histogram = dict[int, Fraction]  # the chance of each amount, from the least up
Figure = Literal["lands", "damage", "knockout", "damage_taken", "falls", "healing"]

# Budgets, in sparring decisions: a ruleset that is slow to referee allows itself fewer nodes for one.
WHILE_TYPING = Budget(exact=2, simulated=2)
AT_A_GLANCE = 40  # times less than a decision
AT_LEISURE = Budget(exact=50, simulated=20)


@dataclass(frozen=True)
class Odds:
    """A move against one reply. Damage is HP lost, so it is no more than was left where HP stops at 0."""

    reply: str  # such as "Agility", or "" if no reply is awaited
    lands: Fraction  # the mover wins the roll, or hits at least once
    knockout: Fraction  # an enemy is knocked out
    falls: Fraction  # the mover is
    healing: Fraction  # the HP that the mover can expect to regain
    dealt: Histogram  # to all enemies together
    taken: Histogram  # by the mover

    @property
    def damage(self) -> Fraction:
        return _mean(self.dealt.items())

    @property
    def damage_taken(self) -> Fraction:
        return _mean(self.taken.items())


@dataclass(frozen=True)
class Forecast:
    cases: list[Odds]  # one for each legal reply, the worst for the mover first; or just one
    exact: bool

    def span(self, figure: Figure) -> tuple[Fraction, Fraction]:
        """The least and the most that a figure comes to, over the replies."""
        values = [getattr(case, figure) for case in self.cases]
        return min(values), max(values)


class Ending(NamedTuple):
    hp: tuple[int, ...]
    fallen: frozenset[int]
    landed: bool | None = None  # None where the rules do not say


def forecast(
    ruleset: AnyRuleset, state: Json, seats_sides: Sequence[int], seat: int, move: object, *, at_a_glance: bool = False
) -> Forecast | None:
    """None if the move has no dice and no damage ahead. An illegal move raises `Illegal`.

    At a glance takes a few milliseconds at most, and is worth nothing unless it comes out exact.
    """
    nodes = ruleset.tactics.nodes
    budget = Budget(exact=nodes // AT_A_GLANCE, simulated=0) if at_a_glance else WHILE_TYPING * nodes
    working, seats = engine.load(ruleset, state), len(seats_sides)
    enemies = [other for other, side in enumerate(seats_sides) if side != seats_sides[seat]]
    exchanges = dict(_exchanges(ruleset, working, engine.checked(ruleset, working, seat, move), budget))

    own_hp = health(ruleset, working, seats)[seat]
    without_it = _ending(ruleset, working, seats)  # a teammate's hit that is still to be answered is not this move's
    cases = [
        _odds(reply, _endings(ruleset, ways, seats, seat), without_it, enemies, seat, own_hp)
        for reply, ways in exchanges.items()
    ]
    if not any(ways.rolled for ways in exchanges.values()) and not any(c.damage or c.damage_taken for c in cases):
        return None
    cases.sort(key=lambda case: (case.damage + case.healing - case.damage_taken, case.lands))
    return Forecast(cases, exact=all(ways.exact for ways in exchanges.values()))


def hp_chances(
    ruleset: AnyRuleset, state: Json, seats: int, seat: int, move: object
) -> tuple[dict[tuple[int, ...], Fraction], bool]:
    """Every way that one move can leave the fighters' HP, and whether the chances are exact."""
    working = engine.load(ruleset, state)
    ways = futures(ruleset, working, engine.checked(ruleset, working, seat, move), AT_LEISURE * ruleset.tactics.nodes)
    for way in ways:
        ruleset.tactics.settle(way.working, QuietTable())
    return _merged((tuple(first_meters(ruleset, way.working, seats)), way.chance) for way in ways), ways.exact


def _exchanges(ruleset: AnyRuleset, working: Any, play: engine.Play, budget: Budget) -> Iterator[tuple[str, Futures]]:
    ways = futures(ruleset, working, play, budget)
    if not any(not way.working.result and ruleset.tactics.awaits_reply(way.working) for way in ways):
        yield "", ways
        return
    declared = ways.each[0].working
    replies = [] if ways.rolled else _replies(ruleset, declared)
    for label, reply in replies:
        yield label, futures(ruleset, declared, _followed_through(ruleset, reply), budget)
    if not replies:
        yield "", futures(ruleset, working, _followed_through(ruleset, play), budget)


def _replies(ruleset: AnyRuleset, declared: Any) -> list[tuple[str, engine.Play]]:
    """None at all if there are too many to list."""
    replier = ruleset.waiting(declared)[0]
    with suppress(TooManyMoves):
        return [
            (_label(form), engine.playing(ruleset, replier, form)) for form in every_move(ruleset, declared, replier)
        ]
    return []


def _followed_through(ruleset: AnyRuleset, play: engine.Play) -> engine.Play:
    def whole(working: Any, table: Table) -> None:
        play(working, table)
        ruleset.tactics.follow_through(working, table)

    return whole


def _label(reply: Form) -> str:
    """What sets a reply apart: the options that it chose from several, and the toggles that it turned on."""
    words = []
    for field in walk(reply.fields):
        if isinstance(field, Choice) and len(field.options) > 1 and (option := field.option(field.value)):
            words.append(f"{option.label} ({option.figure})" if option.figure else option.label)
        elif isinstance(field, Toggle) and field.value:
            words.append(field.label.lower())
    return ", ".join(words)


def _ending(ruleset: AnyRuleset, working: Any, seats: int, landed: bool | None = None) -> Ending:
    ruleset.tactics.settle(working, QuietTable())
    hp = health(ruleset, working, seats)
    fallen = () if ruleset.tactics.clings_on(working) else (seat for seat in range(seats) if hp[seat] <= 0)
    return Ending(tuple(hp), frozenset(fallen), landed)


def _endings(ruleset: AnyRuleset, ways: Futures, seats: int, seat: int) -> dict[Ending, Fraction]:
    return _merged((_ending(ruleset, way.working, seats, way.attempts.get(seat)), way.chance) for way in ways)


def _odds(
    reply: str, endings: dict[Ending, Fraction], before: Ending, enemies: list[int], seat: int, own_hp: int
) -> Odds:
    def dealt(ending: Ending) -> int:
        return sum(max(0, before.hp[enemy] - ending.hp[enemy]) for enemy in enemies)

    each, standing = endings.items(), set(enemies) - before.fallen
    return Odds(
        reply,
        lands=_mean((dealt(end) > 0 if end.landed is None else end.landed, chance) for end, chance in each),
        knockout=_mean((bool(end.fallen & standing), chance) for end, chance in each),
        falls=_mean((seat in end.fallen, chance) for end, chance in each),
        healing=_mean((max(0, end.hp[seat] - own_hp), chance) for end, chance in each),
        dealt=dict(sorted(_merged((dealt(end), chance) for end, chance in each).items())),
        taken=dict(sorted(_merged((max(0, own_hp - end.hp[seat]), chance) for end, chance in each).items())),
    )


def _merged(chances: Iterable[tuple[T, Fraction]]) -> dict[T, Fraction]:
    alike: dict[T, list[Fraction]] = defaultdict(list)
    for value, chance in chances:
        alike[value].append(chance)
    return {value: _mean((1, chance) for chance in each) if each[1:] else each[0] for value, each in alike.items()}


def _mean(chances: Iterable[tuple[int, Fraction]]) -> Fraction:
    # Adding fractions one by one is slow, and most of these share a few denominators.
    numerators: dict[int, int] = defaultdict(int)
    for value, chance in chances:
        numerators[chance.denominator] += value * chance.numerator
    common = lcm(*numerators)
    return Fraction(sum(numerator * (common // denominator) for denominator, numerator in numerators.items()), common)
