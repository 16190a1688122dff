"""The shape of a fight: rounds, their phases, and turns. `proceed` works through the agenda until someone must post."""

from collections.abc import Callable, Iterable

from rulesets.formulas.numbers import as_exact, as_plain
from rulesets.rulebook.play import bosses, effects, endings, judges, meters, moves, order, rolls, steps
from rulesets.rulebook.play.health import health
from rulesets.rulebook.play.menu import responses_open_to
from rulesets.rulebook.play.scope import MOST_WORK, WORK_OF_A_STEP, Run, Scope
from rulesets.rulebook.play.state import Roll, State, Task
from rulesets.rulebook.schema import Book, Step
from rulesets.words import who

MOST_ACTIONS = 100
WORK_OF_A_NODE = 300  # the odds and the sparring partner count their own work in nodes
CHAIN_STOPS = "The chain stops here: one move can do no more."
Waits = bool | None  # true if the task stays on the agenda until someone posts


def proceed(book: Book, state: State, run: Run) -> None:
    """Past its limit of work, a move drops the steps that are left and lets the next fighter act."""
    agenda, scope = state.agenda, Scope(book, state, 0, 0, run)
    while not state.result:
        task = agenda.pop()
        if run.work > MOST_WORK and task.do in steps.IN_STEPS:
            continue
        run.work += WORK_OF_A_STEP
        scope.me, scope.target = task.me, task.target
        if TASKS[task.do](scope, task):
            agenda.append(task)
            break
    if run.is_spent:
        run.table.tell("note", CHAIN_STOPS)
    run.table.dice.effort += run.work // WORK_OF_A_NODE
    if state.result:
        agenda.clear()
    _keep_rolls(state, run)


def _keep_rolls(state: State, run: Run) -> None:
    """Those of an exchange that waits for an answer go into the state as plain numbers."""
    settle = run.table.dice.settle
    for fighter in (each for each in state.fighters if each.rolls):
        rolled = {} if state.result else fighter.rolls
        fighter.rolls = {
            name: Roll(
                as_plain(as_exact(settle(roll.total))),
                as_plain(as_exact(settle(roll.natural))),
                [*map(settle, roll.dice)],
            )
            for name, roll in sorted(rolled.items())
        }


def _for_each(seats: Iterable[int], *hooks: list[Step]) -> list[Task]:
    """A hook is a list of steps, which its first step's id stands for."""
    return [Task("hook", seat, step=hook[0].id) for seat in seats for hook in hooks if hook]


def _hook(scope: Scope, task: Task) -> None:
    if not scope.fighter.out and not scope.run.is_spent:
        hook = scope.book.hooks[task.step]
        scope.run.work += len(hook)
        scope.state.schedule([*steps.tasks(hook, scope.me, scope.state.target_of(scope.me)), Task("steps_end")])


def _start_fight(scope: Scope, task: Task) -> None:
    book, state = scope.book, scope.state
    for meter in book.meters.values():
        for each in endings.each_standing(scope):
            meters.start(each, meter)
    order.decide_order(scope)
    state.schedule([*_for_each(state.order, book.when.fight_starts), Task("start_round")])


def _start_round(scope: Scope, task: Task) -> None:
    book, state = scope.book, scope.state
    state.round += 1
    for each in endings.each_standing(scope):
        moves.renew_uses(each.fighter, "round")
        if state.round == 1:
            each.fighter.starting_health = as_plain(health(each))
    if book.turns.reorder and state.round > 1:
        order.decide_order(scope)
    starting = _checked(_for_each(state.order, book.when.round_starts))
    phases = [Task("start_phase", number=number) for number in range(len(book.phases))]
    ending = _for_each(state.order, book.when.round_ends)
    state.schedule([*starting, *phases, *ending, Task("check_all"), Task("end_round")])


def _checked(tasks: list[Task]) -> list[Task]:
    return [*tasks, Task("check")] if tasks else []


def _start_phase(scope: Scope, task: Task) -> None:
    state, phase, number = scope.state, scope.book.phases[task.number], task.number
    if not phase.together:
        in_order = (seat for seat in state.order for _ in range(bosses.turns_each_round(scope, seat)))
        turns = [Task("take_turn", seat, number=number) for seat in in_order]
        state.schedule([*turns, *_checked(_for_each(state.order, phase.then))])
        return
    seats = [each.me for each in endings.each_standing(scope) if scope.run.is_spent or each.holds(phase.if_)]
    state.owing = []
    starts, ends = ([Task(do, seat, number=number) for seat in seats] for do in ("start_turn", "end_turn"))
    state.schedule([*starts, Task("gather", number=number), *ends, Task("check")])


def _take_turn(scope: Scope, task: Task) -> None:
    me, number = task.me, task.number
    scope.target = scope.state.target_of(me)
    if not scope.fighter.out and (scope.holds(scope.book.phases[number].if_) or scope.run.is_spent):
        scope.state.schedule([Task(do, me, 0, "", number) for do in ("start_turn", "act", "end_turn")])


def _start_turn(scope: Scope, task: Task) -> None:
    me = scope.me
    scope.fighter.turns_begun += 1
    moves.renew_uses(scope.fighter, "turn")
    effects.wear_off(scope, lambda effect, held: effect.until == "next turn" and held.whose == me)
    _after_hooks(scope, "turn_starts", Task("allow", me, number=task.number))


def _after_hooks(scope: Scope, moment: str, task: Task) -> None:
    """Those of the fighter's effects, and then the book's own."""
    scope.state.agenda.append(task)
    if hooks := [hook for each in (*effects.on(scope, scope.me), scope.book.when) if (hook := getattr(each, moment))]:
        scope.state.schedule(_checked(_for_each([scope.me], *hooks)))


def _allow(scope: Scope, task: Task) -> None:
    """How many actions the turn has."""
    fighter, phase = scope.fighter, scope.book.phases[task.number]
    scope.target = scope.state.target_of(scope.me)
    allowed = rolls.whole(scope, phase.actions, "for actions", MOST_ACTIONS) if phase.actions else 1
    if fighter.turns_to_skip or any(effect.skips_turns for effect in effects.on(scope, scope.me)):
        fighter.turns_to_skip, allowed = max(0, fighter.turns_to_skip - 1), 0
    if not allowed and not scope.run.is_spent:
        fighter.actions_left = 0
        scope.table.tell("note", f"{who(scope.me)} misses a turn.", scope.me)
        return
    fighter.actions_left += allowed or 1
    if phase.together:
        scope.state.owing = sorted([*scope.state.owing, scope.me])


def _act(scope: Scope, task: Task) -> Waits:
    if scope.fighter.out or scope.fighter.actions_left <= 0:
        return False
    moves.new_exchange(scope.state)
    return True


def _gather(scope: Scope, task: Task) -> Waits:
    """Those who move together. Nothing is paid or rolled until all have."""
    book, state = scope.book, scope.state
    moves.new_exchange(state)
    state.owing = [seat for seat in state.owing if not state.fighters[seat].out]
    if state.owing:
        return True
    declared = {seat: state.declared[seat] for seat in state.standing if seat in state.declared}
    state.declared = {}
    views = [moves.take_up(Scope.of(book, state, seat, scope.run), move) for seat, move in declared.items()]
    then = book.phases[task.number].then
    meetings = [view.aimed_at(seat) for view in views for seat in bosses.enemies_met(view)]
    # Where `then` settles the exchange, a boss's action is done once, and only the settling is repeated.
    acting = [each for view in (views if then else meetings) for each in [*moves.steps_of(view), Task("steps_end")]]
    afterwards = [each for view in meetings for each in [*steps.tasks(then, view.me, view.target), Task("steps_end")]]
    ending = [each for view in views for each in steps.tasks(book.when.action_ends, view.me, view.target)]
    state.schedule([*acting, *afterwards, *ending, Task("check")])
    return False


def _respond(scope: Scope, task: Task) -> Waits:
    """Nobody is asked once a step has decided the fight, or if none of the responses is open to them."""
    endings.look_for_result(scope)
    return not scope.state.result and not scope.fighter.out and responses_open_to(scope, task)


def _end_turn(scope: Scope, task: Task) -> None:
    _after_hooks(scope, "turn_ends", Task("finish_turn", scope.me))


def _finish_turn(scope: Scope, task: Task) -> None:
    fighter, me = scope.fighter, scope.me
    fighter.turns_finished, fighter.actions_left = fighter.turns_begun, 0
    effects.wear_off(
        scope, lambda _, held: held.whose == me and held.last_turn is not None and held.last_turn <= fighter.turns_begun
    )


def _end_round(scope: Scope, task: Task) -> None:
    book, state = scope.book, scope.state
    state.rounds_played = state.round
    effects.wear_off(scope, lambda _, held: held.last_round is not None and held.last_round <= state.round)
    marking = [Task("mark"), Task("check_all")] if book.judging and book.judging.when == "after each round" else []
    last = endings.last_round(scope)
    deciding = [Task("decide", number=1)] if last and state.round >= last else []
    state.schedule([*marking, *deciding, Task("start_round")])


def _check(scope: Scope, task: Task) -> None:
    if task.do == "check" and scope.book.ending.finish_round:
        endings.look_for_result(scope)
    elif (hook := scope.book.when.falling) and (falling := endings.falling(scope)):
        scope.state.schedule([*_for_each([each.me for each in falling], hook), Task("fall")])
    else:
        _fall(scope, task)


def _fall(scope: Scope, task: Task) -> None:
    endings.apply_conditions(scope)
    endings.look_for_result(scope)


def _decide(scope: Scope, task: Task) -> None:
    judging = scope.book.judging
    marking = [Task("mark")] if judging and judging.when != "after each round" else []
    scope.state.schedule([*marking, Task("compare", number=task.number)])


TASKS: dict[str, Callable[[Scope, Task], Waits]] = {
    "start_fight": _start_fight,
    "start_round": _start_round,
    "start_phase": _start_phase,
    "take_turn": _take_turn,
    "start_turn": _start_turn,
    "allow": _allow,
    "act": _act,
    "gather": _gather,
    "end_turn": _end_turn,
    "finish_turn": _finish_turn,
    "end_round": _end_round,
    "check": _check,
    "check_all": _check,
    "fall": _fall,
    "decide": _decide,
    "mark": judges.wait_for_marks,
    "compare": lambda scope, task: endings.compare(scope, may_go_on=bool(task.number)),
    "hook": _hook,
    "step": steps.begin,
    "once": steps.once,
    "rows": steps.look_up,
    "first_of": steps.choose_first,
    "respond": _respond,
    "referee": judges.wait_for_referee,
    "stop": steps.stop,
    "steps_end": lambda scope, task: None,  # as far as a `stop` reaches
}
