"""A move that the prompt accepted: it is declared, paid for, and its steps go on the agenda."""

from math import floor

from rulesets.formulas.handful import Handful
from rulesets.formulas.reporting import roll_events
from rulesets.rulebook.play import meters, offers, open_table, steps
from rulesets.rulebook.play.asking import picked
from rulesets.rulebook.play.menu import NO_MOVE, targets
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.play.state import Fighter, State, Task
from rulesets.rulebook.schema import Action, Book, Question
from rulesets.ruleset import Json
from rulesets.words import figure, listed, who


def make(scope: Scope, move: Json) -> None:
    book, state, task = scope.book, scope.state, scope.state.next
    if task.do == "respond":
        state.agenda.pop()
        response = book.responses.get(move["action"], NO_MOVE)
        _announce(scope, response, move)
        _answer(scope, "response", response, move)
        state.schedule(steps.tasks(response.steps, scope.me, scope.target))
    elif task.do == "gather":
        state.owing.remove(scope.me)
        state.declared[scope.me] = move
        action = _action(book, move)
        _announce(scope.aimed_at(_target(scope, action, move)), action, move)
    else:
        action = _action(book, move)
        scope.fighter.actions_left -= min(action.takes, scope.fighter.actions_left)
        view = take_up(scope, move, announce=True)
        ending = steps.tasks(book.when.action_ends, view.me, view.target)
        state.schedule([*steps_of(view), Task("steps_end"), *ending, Task("check")])


def take_up(scope: Scope, move: Json, *, announce: bool = False) -> Scope:
    """Returns the scope for the action's steps."""
    action = _action(scope.book, move)
    target = _random_enemy(scope) if action.target == "random enemy" else _target(scope, action, move)
    if target in scope.state.enemies(scope.me):
        scope.fighter.target = target
    view = scope.aimed_at(target)
    if announce:
        _announce(view, action, move)
    _answer(view, "action", action, move)
    return view


def steps_of(scope: Scope) -> list[Task]:
    return steps.tasks(_action(scope.book, scope.fighter.answers).steps, scope.me, scope.target)


def new_exchange(state: State) -> None:
    for fighter in state.fighters:
        fighter.last |= fighter.answers
        fighter.answers, fighter.rolls = {}, {}


def renew_uses(fighter: Fighter, per: str) -> None:
    if fighter.used:
        fighter.used = {key: count for key, count in fighter.used.items() if not key.startswith(f"{per} ")}


def declaration(scope: Scope, action: Action, answers: Json) -> str:
    if action.says:
        return steps.said(scope.drafting({**scope.fighter.answers, **answers}), action.says)
    details = listed(filter(None, (detail(question, answers.get(key)) for key, question in action.ask.items())))
    aim = f" at {who(scope.target)}" if "target" in answers and scope.target != scope.me else ""
    return f"{who(scope.me)} chooses {action.label}{f', aimed{aim}' * bool(aim)}{f' ({details})' * bool(details)}."


def detail(question: Question, answer: object) -> str:
    """An answer in a few words. Empty for a blank one."""
    if question.kind == "number":
        return f"{question.label} {figure(answer)}" if isinstance(answer, int | float) else ""
    if question.kind == "yes/no" or not answer:
        return question.label if answer else ""
    words = answer if isinstance(answer, list) else [answer]
    return listed(question.entries[word].label if word in question.entries else f"“{word}”" for word in words)


def _action(book: Book, move: Json) -> Action:
    return book.actions.get(move["action"], NO_MOVE)


def _target(scope: Scope, action: Action, move: Json) -> int:
    """One who was chosen may have left the fight since."""
    seats = targets(scope, action) or [scope.me]
    return int(move["target"]) if move.get("target") in seats else seats[0]


def _random_enemy(scope: Scope) -> int:
    enemies = scope.state.enemies(scope.me) or [scope.target]
    if not enemies[1:]:
        return enemies[0]
    thrown = scope.table.throw(Handful(1, len(enemies)))
    target: int = enemies[scope.settle(thrown.value) - 1]
    if scope.table.listening:
        scope.table.events += roll_events(f"{who(scope.me)} rolls for a target", scope.me, [thrown])
        scope.table.tell("verdict", f"The target is {who(target)}.", scope.me)
    return target


def _announce(scope: Scope, action: Action, move: Json) -> None:
    book = scope.book
    goes_without_saying = len(book.actions) == 1 and not (
        book.responses or action.ask or action.says or "target" in move
    )
    if scope.table.listening and (action is NO_MOVE or not goes_without_saying):
        scope.table.tell("declare", declaration(scope, action, move), scope.me)


def _answer(scope: Scope, kind: str, action: Action, move: Json) -> None:
    fighter = scope.fighter
    fighter.answers |= {kind: action.key} | {key: move.get(key) for key in action.ask}
    chosen = [action, *(entry for key, question in action.ask.items() for entry in picked(question, move.get(key)))]
    for key, cost in offers.bill(scope, chosen).items() if scope.book.has_costs else ():
        meters.change(scope, scope.book.meters[key], "lose", cost)
    for offer in chosen:
        if offer.uses:
            fighter.used[offers.tally(offer)] = fighter.used.get(offers.tally(offer), 0) + 1
        if offer.wait and (turns := floor(scope.value(offer.wait))) > 0:
            fighter.resting[offers.tally(offer)] = fighter.turns_begun + turns
    if scope.book.says_what_lands and kind == "action":
        scope.table.attempted(scope.me, landed=False)
    open_table.apply_extras(scope, move)
