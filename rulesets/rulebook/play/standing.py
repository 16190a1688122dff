"""How a fighter stands, and what their next post owes."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor

from rulesets import status
from rulesets.formulas.numbers import as_plain
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play import bosses, effects, meters, open_table
from rulesets.rulebook.play.moves import declaration
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.schema import Effect, Meter
from rulesets.status import Duty, Stat, Status, Tag, Tone
from rulesets.words import counted, figure, who

FARTHEST = 9_999  # that a ruling can set a meter with no bound


def status_of(scope: Scope) -> Status:
    book, fighter = scope.book, scope.fighter
    shown, stats, tags = [], [], []
    for key, meter in book.meters.items():
        if meter.hidden:
            stats.append(Stat(meter.label, fighter.meters[key], fighter.starts[key]))
        else:
            shown.append(_meter(scope, meter))
    if book.posts.counters:
        shown += [status.Meter(name, name, fighter.meters[name]) for name in open_table.counters(scope.state.options)]
    if fighter.effects:
        held = effects.on(scope, scope.me)
        stats += _changed_stats(scope, held)
        tags += [_tag(scope, effect) for effect in held]
    if fighter.turns_to_skip:
        tags.append(Tag("Misses", counted(fighter.turns_to_skip, "turn"), tone="bad"))
    if fighter.marks:
        tags.append(Tag("Marks", figure(fighter.marks), "From the judges, so far."))
    return Status(shown, stats, tags, out=fighter.out and len(scope.state.fighters) > 2)


@lru_cache(maxsize=1_024)
def tone(effect: Effect) -> Tone:
    changes = [*effect.stats.values(), *(bonus.constant or 0 for bonus in effect.rolls.values())]
    worth = sum(changes) - bool(effect.bars or effect.skips_turns)
    return effect.tone or ("good" if worth > 0 else "bad" if worth < 0 else "plain")


def duty_of(scope: Scope) -> Duty:
    book, task = scope.book, scope.state.next
    if task.do == "respond":
        duty = Duty("answer", _answering(scope))
    elif book.phases[task.number].secret:
        duty = Duty("choose in secret", "Nobody sees your move or your words until every move is in.", "Seal it")
    else:
        left = scope.fighter.actions_left
        brief = f" You have {left} actions left this turn." if left > 1 and task.do == "act" else ""
        duty = Duty("act", f"{_which_turn(scope)}Write what you try, not whether it works.{brief}")
    if task.do != "respond" and (label := book.phases[task.number].label):
        duty.brief = f"{label}. {duty.brief}"
    least, duty.most_words = _words(scope, book.posts.least_words), _words(scope, book.posts.most_words)
    duty.least_words = min(least, duty.most_words or least)
    return duty


def range_for_rulings(scope: Scope, key: str) -> tuple[int, int]:
    """The meter's own bounds, drawn in as far as is needed to leave the fight going."""
    if not (meter := scope.book.meters.get(key)):
        return -FARTHEST, FARTHEST
    now, least, most = scope.fighter.meters[key], meters.least(scope, meter), meters.most(scope, meter)
    conditions = [each for each in (scope.book.ending.loses, scope.book.ending.wins) if each]

    def ends_it(value: int) -> bool:
        meters.put(scope, meter, value)
        return any(map(scope.holds, conditions))

    down = range(floor(now), (-FARTHEST if least is None else ceil(least)) - 1, -1)
    up = range(ceil(now), (FARTHEST if most is None else floor(most)) + 1)
    low, high = (
        floor(now) + 1 - bisect_left(down, True, key=ends_it),
        ceil(now) - 1 + bisect_left(up, True, key=ends_it),
    )
    meters.put(scope, meter, now)
    return min(low, high), max(low, high)


def _meter(scope: Scope, meter: Meter) -> status.Meter:
    value, most = scope.fighter.meters[meter.key], meters.most(scope, meter)
    return status.Meter(meter.key, meter.label, value, None if most is None else max(value, as_plain(most)))


def _changed_stats(scope: Scope, held: list[Effect]) -> Iterator[Stat]:
    for key in dict.fromkeys(key for effect in held for key in effect.stats):
        causes = [effect.label for effect in held if key in effect.stats]
        on_the_sheet = scope.fighter.sheet.get(key) or 0
        yield Stat(scope.book.labels[key], as_plain(scope.stat(scope.me, key)), on_the_sheet, causes)


def _tag(scope: Scope, effect: Effect) -> Tag:
    state, held = scope.state, scope.fighter.effects[effect.key]
    figures = [f"×{held.stacks}"] if held.stacks > 1 else []
    if held.last_turn is not None:
        figures.append(counted(held.last_turn - state.fighters[held.whose].turns_finished, "turn"))
    elif held.last_round is not None:
        figures.append(counted(held.last_round - state.rounds_played, "round"))
    return Tag(effect.label, ", ".join(figures), effect.help, tone(effect))


def _which_turn(scope: Scope) -> str:
    turns, state = bosses.turns_each_round(scope, scope.me), scope.state
    if turns == 1 or state.next.do != "act":
        return ""
    to_come = sum(task.do == "take_turn" and task.me == scope.me for task in state.agenda)
    return f"This is turn {turns - to_come} of your {turns}. "


def _answering(scope: Scope) -> str:
    book, step = scope.book, scope.book.steps[scope.state.next.step]
    asker = scope.seen_by(scope.target)
    if step.by == "target" and (action := book.actions.get(asker.fighter.answers.get("action", ""))):
        return f"{declaration(asker, action, asker.fighter.answers)} Answer it."
    if step.by == "target":
        return f"Answer {who(scope.target)}."
    return (not step.respond[1:] and book.responses[step.respond[0]].help) or "The choice is yours."


def _words(scope: Scope, limit: Formula | None) -> int:
    return int(max(0, floor(scope.value(limit)))) if limit else 0
