"""A move in one line, made from its stored events and from the status on either side of it.

It knows no ruleset. It leans on the kinds of event, and on a referee's habit of saying the main thing first.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesets.events import Event
from rulesets.status import Meter, Result, Standing, Status
from rulesets.words import SEAT_MARK, figure, label_for_amount, signed, singular, who

FIRST_CLAUSE = re.compile(r"(?:“[^”]*”|(?! (?:for|by) \d|(?<=⟧) with | with a natural |[,:;.!](?: |$)| \().)+")


class Total(NamedTuple):
    seat: int | None
    text: str


@dataclass
class Deed:
    """A few words, with the one or two totals that decided them."""

    words: str
    totals: list[Total] = field(default_factory=list)
    is_opposed: bool = False


class StatusChange(NamedTuple):
    seat: int
    words: str
    is_loss: bool


@dataclass
class Exchange:
    stage: list[str]  # what makes it a big moment, if anything does
    earlier: list[StatusChange]  # from a blow that this move answered before its own deeds
    deeds: list[Deed]
    changes: list[StatusChange]
    has_outcome: bool  # or else it only says what someone sets out to do, or gives a free roll


def exchange(events: Sequence[Event], before: Standing | None = None, after: Standing | None = None) -> Exchange:
    pairs = list(enumerate(zip(before.fighters, after.fighters, strict=True))) if before and after else []
    result = after.result if after else None
    fallen = [seat for seat, (was, now) in pairs if _falls(seat, was, now, result, events)]
    decided = list(_decided(events, someone_fell=bool(fallen)))
    outcomes = {at for at, _ in decided} - {at for at, event in enumerate(events) if event.free_roll}
    since = max(outcomes, default=-1) + 1
    declared = [(at, Deed(_brief(e.text))) for at, e in enumerate(events) if at >= since and e.kind == "declare"]
    told = sorted(decided + declared, key=lambda each: each[0])
    changes = [change for seat, (was, now) in pairs for change in _changes(seat, was, _main_meters(seat, now, events))]
    if not told and not changes:
        main = next((event for event in events if event.kind == "effect"), events[0])
        told = [(0, Deed(_brief(main.text)))]
    has_outcome = bool(outcomes or changes)

    deeds = [deed for _, deed in told]
    if not changes and outcomes:
        changes = [change for seat, (was, now) in pairs for change in _new_tags(seat, was, now, events[since:])]
    elif not changes:
        changes = [change for seat, (was, now) in pairs for change in _changes(seat, was, now.meters[1:2])]
    answered = {event.seat for event in events[: told[0][0] if told else 0] if event.kind == "effect"}
    marks = [*(e.stage for e in events if e.stage), *_naturals(events), *(f"{who(seat)} is down" for seat in fallen)]
    return Exchange(
        stage=list(dict.fromkeys(marks)),
        earlier=_named([change for change in changes if change.seat in answered], ""),
        changes=_named([change for change in changes if change.seat not in answered], deeds[-1].words if deeds else ""),
        deeds=_without_repeated_subjects(deeds),
        has_outcome=has_outcome,
    )


def _decided(events: Sequence[Event], *, someone_fell: bool) -> Iterator[tuple[int, Deed]]:
    """Each verdict and ruling, and whatever else first follows a roll, with its place among the events."""
    rolls: list[Event] = []
    has_decided = False
    for place, event in enumerate(events):
        if event.dice:
            rolls.append(event)
        if event.free_roll:
            yield place, Deed((rolls or [event])[0].text, [Total(event.seat, figure(event.free_roll.total))])
        elif event.kind == "ruling":
            yield place, Deed(event.text.removesuffix("."))
        elif someone_fell and has_decided and event.kind == "effect" and events[place - 1].kind == "meter":
            pass  # any roll was for the damage, and the stage says who fell
        elif rolls and event.kind in ("verdict", "effect"):
            yield place, _rolled(rolls, event)
        elif event.kind == "verdict" and not (someone_fell and _only_adds_to_an_effect(events, place)):
            yield place, Deed(_brief(event.text))
        else:
            continue
        rolls, has_decided = [], True
    if rolls and not has_decided:  # after a verdict it is a roll for damage, which the changes give
        yield len(events), _unexplained(rolls)


def _unexplained(rolls: list[Event]) -> Deed:
    """Rolls of which the referee says nothing. If the first two are two fighters', that was a contest."""
    pair = rolls[:2]
    if len({roll.seat for roll in pair}) < 2 or any(roll.seat not in (pair[0].seat, pair[1].seat) for roll in rolls):
        return Deed(_brief(rolls[0].text), _totals(rolls[:1]))
    higher, lower = sorted(pair, key=lambda roll: -roll.dice.total if roll.dice else 0)
    totals = _totals([higher, lower])
    is_a_tie = totals[0].text == totals[1].text
    return Deed("The rolls tie" if is_a_tie else f"{who(higher.seat or 0)} rolls higher", totals, is_opposed=True)


def _only_adds_to_an_effect(events: Sequence[Event], place: int) -> bool:
    return next((e.kind for e in reversed(events[:place]) if e.kind != "note"), None) == "effect"


def _rolled(rolls: list[Event], result: Event) -> Deed:
    if len(rolls) != 2 or rolls[0].seat == rolls[1].seat:
        return Deed(_brief(result.text), _totals(rolls))
    if result.kind != "verdict" or result.seat is None:
        return Deed(_brief(result.text), _totals(rolls), is_opposed=True)
    winner, loser = sorted(rolls, key=lambda roll: roll.seat != result.seat)
    assert winner.dice
    assert loser.dice
    # A lower total that wins needs the rest of the sentence to explain it.
    words = result.text.removesuffix(".") if winner.dice.total < loser.dice.total else _brief(result.text)
    return Deed(words, _totals([winner, loser]), is_opposed=True)


def _totals(rolls: list[Event]) -> list[Total]:
    return [Total(roll.seat, figure(roll.dice.total)) for roll in rolls if roll.dice and len(rolls) <= 2]


def _brief(sentence: str) -> str:
    clause = FIRST_CLAUSE.match(sentence)
    return (clause[0] if clause else sentence).replace("⟧’s attack ", "⟧ ")


def _naturals(events: Sequence[Event]) -> Iterator[str]:
    """Every table cheers a d20 that shows 20, so it needs no mark, and posts from before marks have it."""
    for dice in (event.dice for event in events if event.dice and event.dice.sides == 20 and not event.dice.aim):
        if [face.text for face in dice.shown if not face.dropped] == ["20"]:
            yield "Natural 20"


def _falls(seat: int, was: Status, now: Status, result: Result | None, events: Sequence[Event]) -> bool:
    """An empty meter is not enough, since only the rules know which meter is a fighter's life."""
    if was.out or (result and seat in result.winners):
        return False
    is_emptied = bool(was.meters and now.meters) and was.meters[0].value > 0 >= now.meters[0].value
    if now.out:
        chose_to_go = any(event.kind == "declare" and event.seat == seat for event in events)
        return is_emptied or (was.meters != now.meters and not chose_to_go)
    return result is not None and (is_emptied or result.how == "by knockout")


def _main_meters(seat: int, status: Status, events: Sequence[Event]) -> list[Meter]:
    """The first, and any other that the referee speaks of for this fighter alone."""
    said = " ".join(event.text for event in events if event.kind == "meter" and event.seat == seat)
    return status.meters[:1] + [
        meter for meter in status.meters[1:] if meter.label in said or singular(meter.label) in said
    ]


def _changes(seat: int, was: Status, meters: list[Meter]) -> Iterator[StatusChange]:
    before = {meter.key: meter.value for meter in was.meters}
    for meter in meters:
        if by := meter.value - before.get(meter.key, meter.value):
            yield StatusChange(seat, f"{signed(by)}\N{NO-BREAK SPACE}{label_for_amount(by, meter.label)}", by < 0)


def _new_tags(seat: int, was: Status, now: Status, events: Sequence[Event]) -> Iterator[StatusChange]:
    """Those that the referee gave as a roll's effect."""
    effects = " ".join(event.text for event in events if event.kind == "effect").lower()
    for tag in now.tags:
        if tag.label.lower() in effects and all(tag.label != old.label for old in was.tags):
            yield StatusChange(seat, tag.label.lower(), tag.tone == "bad")


def _named(changes: list[StatusChange], follows: str) -> list[StatusChange]:
    """A lone change needs no name if it is to the fighter who was last spoken of as an object."""
    if len(changes) == 1 and follows.endswith(who(changes[0].seat)):
        return changes
    return [change._replace(words=f"{who(change.seat)} {change.words}") for change in changes]


def _without_repeated_subjects(deeds: list[Deed]) -> list[Deed]:
    subject = ""
    for deed in deeds:
        first, _, rest = deed.words.partition(" ")
        if first == subject and SEAT_MARK.fullmatch(first):
            deed.words = rest
        subject = first
    return deeds
