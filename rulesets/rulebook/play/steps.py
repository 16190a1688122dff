"""Carrying out one step. What it leads to is put on the agenda, so nothing here calls itself."""

from collections.abc import Iterable
from typing import Any

from rulesets.formulas.numbers import as_exact, as_plain
from rulesets.formulas.pending import applied
from rulesets.rulebook.formula import Band, Saying
from rulesets.rulebook.play import effects, endings, meters, rolls
from rulesets.rulebook.play.scope import WORK_OF_A_STEP, Scope
from rulesets.rulebook.play.state import Roll, Task
from rulesets.rulebook.schema import Step
from rulesets.status import Result
from rulesets.words import figure, listed, who

MOST_TIMES = 100
IN_STEPS = ("step", "once", "rows", "first_of", "respond", "referee", "stop")


def tasks(steps: Iterable[Step], me: int, target: int) -> list[Task]:
    return [Task("step", me, target, step.id) for step in steps]


def begin(scope: Scope, task: Task) -> None:
    """A step that repeats becomes a task for each time."""
    step, state = scope.book.steps[task.step], scope.state
    if step.as_ == "target":
        pairs = [(scope.target, scope.me)]
    elif step.as_:
        pairs = [(seat, scope.target if seat == scope.me else state.target_of(seat)) for seat in scope.seats(step.as_)]
    elif step.against:
        pairs = [(scope.me, seat) for seat in scope.seats(step.against)]
    elif step.times:
        pairs = [(scope.me, scope.target)] * rolls.whole(scope, step.times, "for how many times", MOST_TIMES)
    elif step.each_die:
        pairs = [(scope.me, scope.target)] * len(_roll_of(scope, step.each_die).dice)
    else:
        return once(scope, task)
    scope.run.work += len(pairs)
    return state.schedule([Task("once", me, target, step.id, number) for number, (me, target) in enumerate(pairs)])


def once(scope: Scope, task: Task) -> None:
    step = scope.book.steps[task.step]
    if step.each_die:
        [face] = _roll_of(scope, step.each_die).dice[task.number : task.number + 1] or [0]  # it may be rolled anew
        scope.fighter.rolls["face"] = Roll(face, face)
    if _applies(scope, step):
        _carry_out(scope, step)
    elif step.else_:
        scope.state.schedule(tasks(step.else_, scope.me, scope.target))


def look_up(scope: Scope, task: Task) -> None:
    """The first row that fits."""
    step = scope.book.steps[task.step]
    value = (
        rolls.amount(scope, step.table, "on the table") if step.table else as_exact(_roll_of(scope, step.roll).total)
    )
    scope.run.work += len(step.rows)
    fitting = scope.settle(applied(_fitting, tuple(row.on for row in step.rows), value))
    _first_of(scope, (step.rows[index] for index in fitting))


def choose_first(scope: Scope, task: Task) -> None:
    _first_of(scope, scope.book.steps[task.step].first_of)


def stop(scope: Scope, task: Task) -> None:
    while scope.state.next.do in IN_STEPS:
        scope.state.agenda.pop()


def said(scope: Scope, saying: Saying) -> str:
    def shown(piece: Any) -> str:
        if isinstance(piece, str):
            return piece
        if piece.text in ("me", "target"):
            return who(scope.seat(piece.text))
        value = scope.settle(piece.evaluate(scope))
        if isinstance(value, tuple):
            return listed(map(scope.book.label_of, value))
        return figure(as_plain(value))

    return "".join(map(shown, saying.pieces))


def _fitting(bands: tuple[Band | None, ...], value: Any) -> tuple[int, ...]:
    return tuple(index for index, band in enumerate(bands) if band is None or band.holds(value))


def _first_of(scope: Scope, steps: Iterable[Step]) -> None:
    if step := next((step for step in steps if _applies(scope, step)), None):
        _carry_out(scope, step)


def _applies(scope: Scope, step: Step) -> bool:
    if not step.if_:
        return True
    if step.if_.rolls:
        return bool(scope.settle(applied(bool, rolls.amount(scope, step.if_, "for a chance"))))
    return scope.holds(step.if_)


def _roll_of(scope: Scope, written: str) -> Roll:
    owner, _, name = written.rpartition(".")
    return scope.roll(scope.seat(owner), name)


def _carry_out(scope: Scope, step: Step) -> None:
    if step.roll:
        _roll(scope, step)
    for written, formula in step.let.items():
        owner, _, name = written.rpartition(".")
        value = rolls.amount(scope, formula, f"for {scope.book.labels[name]}")
        scope.state.fighters[scope.seat(owner)].rolls[name] = Roll(value, value)
    if step.say:
        scope.run.work += sum(getattr(piece, "weight", 0) for piece in step.say.pieces)
        if scope.table.listening:
            scope.table.tell("verdict", said(scope, step.say), scope.me, stage=step.stage)
    if step.lands:
        scope.table.attempted(scope.me, landed=True)
    if step.changes_fighters:
        _change_meters(scope, step)
        _change_effects(scope, step)
        _change_turns(scope, step)
        _end(scope, step)
    if step.leads_on:
        _go_on(scope, step)


def _roll(scope: Scope, step: Step) -> None:
    assert step.dice
    owner, _, name = step.roll.rpartition(".")
    seat = scope.seat(owner)
    changing = effects.bonuses(scope, seat, name)
    scope.run.singly = name in scope.book.inspected_rolls
    rolled = rolls.named(scope, step.dice, name, seat, [bonus for _, bonus in changing])
    scope.state.fighters[seat].rolls[name], scope.run.singly = rolled, False
    for effect, _ in changing:
        if effect.until == "next roll":
            del scope.state.fighters[seat].effects[effect.key]


def _change_meters(scope: Scope, step: Step) -> None:
    for how, changes, done in (("lose", step.lose, "lost"), ("gain", step.gain, "gained"), ("set", step.set, "set")):
        for written, formula in changes.items():
            owner, _, name = written.rpartition(".")
            meter = scope.book.meters[name]
            by = rolls.amount(scope, formula, f"for the {meter.label} {done}")
            for seat in scope.seats(owner)[: 1 if meter.shared else None]:
                scope.run.work += WORK_OF_A_STEP
                meters.change(scope.seen_by(seat), meter, how, by)


def _change_effects(scope: Scope, step: Step) -> None:
    for change, each in ((effects.remove, step.remove), (effects.give, step.give)):
        for written in each:
            owner, _, name = written.rpartition(".")
            for seat in scope.seats(owner):
                scope.run.work += WORK_OF_A_STEP
                change(scope, scope.book.effects[name], seat)


def _change_turns(scope: Scope, step: Step) -> None:
    if step.again:
        scope.fighter.actions_left += 1
        scope.table.tell("note", f"{who(scope.me)} gets another action.", scope.me)
    for seat in scope.seats(step.skip) if step.skip else ():
        scope.state.fighters[seat].turns_to_skip += 1
    for task in scope.state.agenda if step.end_turn else ():
        if task.do == "act":
            scope.state.fighters[task.me].actions_left = 0


def _end(scope: Scope, step: Step) -> None:
    for seat in scope.seats(step.loses) if step.loses else ():
        endings.put_out(scope, seat, step.how)
    for seat in scope.seats(step.wins) if step.wins else ():
        endings.declare_winner(scope, seat, step.how)
    if step.draw:
        scope.state.result = Result([], said(scope, step.draw).removesuffix("."))
    if step.decide:
        scope.state.agenda[:] = [Task("decide"), Task("check")]


def _go_on(scope: Scope, step: Step) -> None:
    me, target = scope.me, scope.target
    after = [Task("referee", me, target, step.id)] if step.referee else []
    if step.respond:
        after.append(Task("respond", *((me, target) if step.by == "me" else (target, me)), step.id))
    if step.rows:
        after.append(Task("rows", me, target, step.id))
    if step.first_of:
        after.append(Task("first_of", me, target, step.id))
    if step.do:
        after += tasks(scope.book.rules[step.do].steps, me, target)
    if step.then:
        after += tasks(step.then, me, target)
    if step.stop:
        after.append(Task("stop"))
    scope.run.work += len(after)
    scope.state.schedule(after)
