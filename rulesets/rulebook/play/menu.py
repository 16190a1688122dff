"""The prompt: which actions are open to a fighter, against whom, and what each asks."""

from collections.abc import Callable, Iterable

from rulesets.forms import Form, Option
from rulesets.forms.answers import LeastAnswers
from rulesets.rulebook.play import effects, offers, open_table
from rulesets.rulebook.play.asking import Asker
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.play.state import Task
from rulesets.rulebook.schema import Action
from rulesets.words import who

NO_MOVE = Action(label="Pass", help="The rules leave you nothing else to do.", target="none", takes=1_000)
NO_MOVE.put_at(("actions", "no_move"))


def ask_move(scope: Scope, task: Task, form: Form) -> None:
    book, is_response = scope.book, task.do == "respond"
    actions = {action.key: action for action in _offered(scope, task)}
    named = form.answers.foreseen("action")
    if type(named) is str and named in actions:  # its own answers will show whether its questions can be answered
        options = [Option(named, "", unavailable=_why_not(scope, task, actions[named], _on_its_terms))]
    else:
        options = [_option(scope, task, action) for action in actions.values()]
    if all(option.unavailable for option in options):
        actions[NO_MOVE.key] = NO_MOVE
        options.append(Option(NO_MOVE.key, NO_MOVE.label, NO_MOVE.help))
    first = next(option.value for option in options if not option.unavailable)
    is_obvious = len(book.actions) == 1 and not book.responses
    key = form.choice("action", "Action", options, initial=first, **({"default": first} if is_obvious else {}))
    if key is None:
        return
    action = actions[key]
    if not is_response:
        scope = scope.aimed_at(_ask_target(scope, action, form))
    _ask_questions(scope, action, form)
    open_table.ask_extras(scope, form)


def responses_open_to(scope: Scope, task: Task) -> bool:
    return any(not _obstacle(scope, action) for action in _offered(scope, task))


def targets(scope: Scope, action: Action) -> list[int]:
    state, me = scope.state, scope.me
    match action.target:
        case "enemy":
            return state.enemies(me)
        case "ally":
            return state.allies(me)
        case "friend":
            return [me, *state.allies(me)]
        case "anyone":
            return [*state.enemies(me), me, *state.allies(me)]
    return [scope.target]


def _offered(scope: Scope, task: Task) -> Iterable[Action]:
    book, sheet = scope.book, scope.fighter.sheet
    if task.do == "respond":
        actions = [book.responses[key] for key in book.steps[task.step].respond]
    else:
        actions = [book.actions[key] for key in book.phases[task.number].menu or book.actions]
    for action in actions:
        is_granted = not action.granted_by or any(_has(sheet.get(key), word) for key, word in action.granted_by)
        if is_granted and scope.holds(action.if_):
            yield action


def _has(answer: object, word: str) -> bool:
    return word in answer if isinstance(answer, list) else answer == word


def _option(scope: Scope, task: Task, action: Action) -> Option:
    price, obstacle = offers.price(scope.drafting({}), action), _why_not(scope, task, action, _obstacle)
    return Option(action.key, action.label, action.help, price, obstacle, action.aliases)


def _why_not(scope: Scope, task: Task, action: Action, obstacle: Callable[[Scope, Action], str]) -> str:
    """Empty if it can be used on anyone."""
    if task.do == "respond":
        return obstacle(scope, action)
    if task.do == "act" and action.takes > scope.fighter.actions_left:
        return f"takes {action.takes} actions, you have {scope.fighter.actions_left}"
    each = [obstacle(scope.aimed_at(seat), action) for seat in targets(scope, action)]
    return (each[0] if all(each) else "") if each else "there is nobody to use it on"


def _on_its_terms(scope: Scope, action: Action) -> str:
    """What stands in its way, short of trying its questions."""
    for effect in effects.on(scope, scope.me):
        if action.key in effect.bars:
            return f"barred by {effect.label}"
    if obstacle := offers.obstacle(scope, action):
        return obstacle
    has_fixed_cost = action.cost and not action.may_be_unanswerable
    return offers.shortfall(scope, offers.bill(scope, [action])) if has_fixed_cost else ""


def _obstacle(scope: Scope, action: Action) -> str:
    if (obstacle := _on_its_terms(scope, action)) or not action.may_be_unanswerable:
        return obstacle
    trial = Form(LeastAnswers())
    _ask_questions(scope, action, trial, is_a_trial=True)
    return "" if trial.ok else _as_clause(trial.problems[0].message)


def _ask_target(scope: Scope, action: Action, form: Form) -> int:
    seats = targets(scope, action)
    if len(seats) == 1:
        if scope.state.next.do == "gather" and scope.state.fighters[2:] and action.target == "enemy":
            # A sealed move that names this fighter still stands after the other enemies have left.
            form.choice("target", "Target", [Option(seats[0], who(seats[0]))], default=seats[0])
        return seats[0]
    options = [Option(seat, who(seat), unavailable=_obstacle(scope.aimed_at(seat), action)) for seat in seats]
    open_to = [option.value for option in options if not option.unavailable] or seats  # with none, the form refuses
    chosen = form.choice("target", "Target", options, initial=scope.target if scope.target in open_to else open_to[0])
    return int(open_to[0] if chosen is None else chosen)


def _ask_questions(scope: Scope, action: Action, form: Form, *, is_a_trial: bool = False) -> None:
    if not action.ask:
        return
    earlier = {key: answer for key, answer in scope.fighter.answers.items() if key not in action.ask}
    given = earlier | {"response" if action.place[0] == "responses" else "action": action.key}
    asker = Asker(form, scope.drafting(given), given, [action], is_a_trial=is_a_trial)
    asker.ask_all(action.ask.values())
    is_priced = form.ok and scope.book.has_costs
    if is_priced and (shortfall := offers.shortfall(asker.scope, offers.bill(asker.scope, asker.chosen))):
        form.refuse(f"That {shortfall}.")


def _as_clause(sentence: str) -> str:
    return sentence.removeprefix("That ").replace("There is", "there is").removesuffix(".")
