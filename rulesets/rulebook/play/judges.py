"""People who are no fighters: judges who give marks, and the first of them as the referee whom a step can ask."""

from fractions import Fraction
from math import floor

from rulesets.forms import Form
from rulesets.forms.answers import LeastAnswers
from rulesets.formulas.numbers import Exact, as_exact, as_plain, bounded
from rulesets.rulebook.play import endings
from rulesets.rulebook.play.asking import Asker
from rulesets.rulebook.play.moves import detail
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.play.state import Card, State, Task
from rulesets.rulebook.schema import Judging, Question
from rulesets.ruleset import Json
from rulesets.words import figure, listed, who

MOST_JUDGES = 5


def how_many(scope: Scope) -> int:
    book = scope.book
    if book.judging and book.judging.judges:
        return int(max(1, min(MOST_JUDGES, floor(scope.value(book.judging.judges)))))
    return int(bool(book.judging) or any(step.referee for step in book.steps.values()))


def waiting(state: State) -> list[int]:
    if state.result or state.next.do not in ("mark", "referee"):
        return []
    return state.judges[:1] if state.next.do == "referee" else [j for j in state.judges if j not in state.marked]


def wait_for_marks(scope: Scope, task: Task) -> bool:
    state, judging = scope.state, scope.book.judging
    assert judging
    if not any(each.holds(judging.if_) for each in endings.each_standing(scope)):
        return False
    if any(judge not in state.marked for judge in state.judges):
        return True
    cards, state.marked = [state.marked[judge] for judge in state.judges], {}
    totals = [[as_exact(card.total) for card in by_seat] for by_seat in cards]
    for seat in state.standing if cards else ():
        fighter = state.fighters[seat]
        fighter.marks = as_plain(bounded(as_exact(fighter.marks) + _combined(judging, totals, seat, state.standing)))
        for key in cards[0][seat].headings:
            given = sum(as_exact(by_seat[seat].headings[key]) for by_seat in cards)
            fighter.answers[key] = as_plain(Fraction(given, len(cards) if judging.combine == "average" else 1))
    if cards and judging.then:
        state.schedule([*(Task("hook", seat, step=judging.then[0].id) for seat in state.standing), Task("check_all")])
    return False


def wait_for_referee(scope: Scope, task: Task) -> bool:
    """With every judge dropped, each answer is its default, or the least."""
    if not scope.state.judges:
        scope.fighter.answers |= _asked(scope, scope.book.steps[task.step].referee, Form(LeastAnswers()))
    return bool(scope.state.judges)


def ask(scope: Scope, form: Form) -> None:
    """`scope` is that of the task at hand."""
    book, state = scope.book, scope.state
    if state.next.do == "referee":
        form.note(f"For {who(scope.me)}, against {who(scope.target)}.")
        _asked(scope, book.steps[state.next.step].referee, form)
        return
    assert book.judging
    seats = len(state.fighters)
    rows = form.repeat("marks", "Marks", item="Fighter", least=seats, most=seats, fixed=True)
    for seat, row in enumerate(rows):
        rows.retitle(who(seat))
        for key, label in [] if state.fighters[seat].out else _sets_of_marks(scope):
            card = row.group(key, label, required=True) if key else row
            _asked(Scope.of(book, state, seat), book.judging.marks, card)


def take(scope: Scope, judge: int, answers: Json) -> None:
    book, state = scope.book, scope.state
    if state.next.do == "referee":
        questions = book.steps[state.agenda.pop().step].referee
        scope.fighter.answers |= {key: answers.get(key) for key in questions}
        scope.table.tell("ruling", f"The referee gives {who(scope.me)}: {_details(questions, answers)}.", scope.me)
        return
    rows = enumerate(answers["marks"])
    state.marked[judge] = [_card(Scope.of(book, state, seat, scope.run), judge, row) for seat, row in rows]


def _sets_of_marks(scope: Scope) -> list[tuple[str, str]]:
    """The key and label of each set of marks that one fighter gets."""
    if scope.book.judging and scope.book.judging.when == "at the end, round by round":
        return [(f"round_{number}", f"Round {number}") for number in range(1, scope.state.round + 1)]
    return [("", "")]


def _asked(scope: Scope, questions: dict[str, Question], form: Form) -> Json:
    given = {key: answer for key, answer in scope.fighter.answers.items() if key not in questions}
    Asker(form, scope.drafting(given), given).ask_all(questions.values())
    return {key: given.get(key) for key in questions}


def _card(scope: Scope, judge: int, row: Json) -> Card:
    judging, total = scope.book.judging, 0
    assert judging
    headings = {name: 0 for name, each in judging.marks.items() if each.kind in ("number", "yes/no")}
    for key, label in [] if scope.fighter.out else _sets_of_marks(scope):
        card = row[key] if key else row
        numbers = (as_exact(card.get(name) or 0) for name, each in judging.marks.items() if each.kind == "number")
        worth = scope.drafting(card).value(judging.total) if judging.total else sum(numbers)
        line = f"Judge {judge + 1} gives {who(scope.me)} {figure(as_plain(worth))}{label and f' for {label.lower()}'}"
        scope.table.tell("verdict", f"{line}: {_details(judging.marks, card)}.", scope.me)
        total += worth
        headings = {name: so_far + (card.get(name) or 0) for name, so_far in headings.items()}
    return Card(as_plain(bounded(total)), {**headings})


def _details(questions: dict[str, Question], answers: Json) -> str:
    return listed(filter(None, (detail(each, answers.get(key)) for key, each in questions.items()))) or "nothing"


def _combined(judging: Judging, cards: list[list[Exact]], seat: int, standing: list[int]) -> Exact:
    if judging.combine == "votes":
        return sum(card[seat] == max(card[other] for other in standing) for card in cards)
    return Fraction(sum(card[seat] for card in cards), len(cards) if judging.combine == "average" else 1)
