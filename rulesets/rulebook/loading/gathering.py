"""Fills in what goes without saying, and gathers what play looks up."""

from rulesets.errors import quoted
from rulesets.formulas import tree
from rulesets.rulebook.fields import Part
from rulesets.rulebook.flaws import Flaw, unknown
from rulesets.rulebook.formula import Formula, Reads
from rulesets.rulebook.schema import Action, Book, Entry, Labelled, Limit, Offer, Question, Step
from rulesets.rulebook.walking import every, walk
from rulesets.rulebook.wording import label_for

MOST_STEPS = 1_000
CHANGING = ("lose", "gain", "set", "remove", "give", "again", "skip", "end_turn", "loses", "wins", "draw", "decide")
LEADING_ON = ("referee", "respond", "rows", "first_of", "do", "then", "stop")


def gather(book: Book) -> None:
    book.actions = book.actions or {"post": Action(help="Passes the turn.", target="none")}
    book.phases = book.turns.phases or [book.turns]
    for place, part in walk(book):
        if isinstance(part, Part):
            part.put_at(place)
        if isinstance(part, Labelled) and not isinstance(part, Limit):
            part.label = part.label or label_for(part.key)
        if isinstance(part, Step):
            part.id = ".".join(map(str, place))
            part.changes_fighters = any(getattr(part, key) for key in CHANGING)
            part.leads_on = any(getattr(part, key) for key in LEADING_ON)
            book.steps[part.id] = part
            if place[0] in ("when", "effects", "turns", "judging") and isinstance(place[-1], int):
                book.hooks.setdefault(".".join(map(str, (*place[:-1], 0))), []).append(part)
    if len(book.steps) > MOST_STEPS:
        raise Flaw(f"It has {len(book.steps):,} steps, and the limit is {MOST_STEPS:,}.")
    book.rolled = {step.roll.rpartition(".")[2] for step in book.steps.values() if step.roll}
    book.inspected_rolls = {step.each_die.rpartition(".")[2] for step in book.steps.values() if step.each_die}
    book.says_what_lands = any(step.lands for step in book.steps.values())
    for phase in book.phases:
        phase.together |= phase.secret
    questions = every(Question, book)
    for question in [*book.sheet.values(), *questions]:
        _find_entries(book, question)
        question.has_conditional_entries = any(entry.if_ for entry in question.entries.values())
    offers = [*(entry for each in questions for entry in each.entries.values()), *book.responses.values()]
    book.word_labels = {offer.key: offer.label for offer in [*offers, *book.actions.values()]}
    book.has_costs = any(offer.cost for offer in every(Offer, book))
    _grant_actions(book)


def mark_unanswerable(book: Book) -> None:
    """The menu must try such an action's questions to know whether it is open. The formulas must be linked by now."""
    for action in (*book.actions.values(), *book.responses.values()):
        is_priced_by_answers = any(Reads.ANSWERS in amount.reads for amount in action.cost.values())
        action.may_be_unanswerable = is_priced_by_answers or any(map(_may_be_unanswerable, action.ask.values()))


def _may_be_unanswerable(question: Question) -> bool:
    if question.optional and not question.needs:
        return False
    limited = any(each.if_ or each.needs or each.cost or each.uses or each.wait for each in question.entries.values())
    counted = question.uses or question.wait
    return bool(limited or counted or question.needs or question.source or question.least or question.most)


def _find_entries(book: Book, question: Question) -> None:
    """`from` names a list, or a question of the sheet, or else it spells the choices out."""
    if question.each:
        question.kind = "text"
    if not question.from_ or question.entries:
        return
    question.kind, (first, *others) = "choice", question.from_
    picked = book.sheet.get(first) if question.place[0] not in ("sheet", "options") else None
    if others:
        question.entries = {word: _entry(book, question, word) for word in question.from_}
    elif picked and picked.kind in ("choice", "text"):
        question.entries, question.source = picked.entries, first
    elif book.lists.get(first):
        question.entries = book.lists[first]
    elif first in book.sheet or first in book.values:
        question.entries = {first: _entry(book, question, first)}
    else:
        raise Flaw(unknown(first, "a list with something in it", [*book.lists]), (*question.place, "from"))


def _entry(book: Book, question: Question, word: str) -> Entry:
    """A choice that is also the name of a number has that number as its `value`, and as its `target_value`."""
    named: Labelled | None = book.sheet.get(word) or book.values.get(word) or book.meters.get(word)
    entry = Entry(label=named.label, help=named.help) if named else Entry(label=label_for(word))
    entry.put_at((*question.place, "from", word))
    if named:
        paths = {"value": (word,), "target_value": ("target", word)}
        entry.has = {key: Formula(".".join(path), tree.Name(0, path), may_roll=True) for key, path in paths.items()}
    return entry


def _grant_actions(book: Book) -> None:
    for key, question in book.sheet.items():
        for entry in question.entries.values():
            for name in entry.actions:
                if not (action := book.actions.get(name) or book.responses.get(name)):
                    raise Flaw(unknown(name, "an action", [*book.actions, *book.responses]), (*entry.place, "actions"))
                action.granted_by.append((key, entry.key))
    on_sheets = {entry for question in book.sheet.values() for entry in question.entries.values()}
    for entry in every(Entry, book.lists):
        if entry.actions and entry not in on_sheets:
            raise Flaw(f"{quoted(entry.key)} brings actions, but no sheet can pick it.", (*entry.place, "actions"))
