"""A book's questions, put to a `Form`. Sheets, house rules, moves and judges' marks are all asked this way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, floor
from typing import Any

from rulesets.errors import quoted
from rulesets.forms import Form, Number, Option
from rulesets.forms.fields import Halves
from rulesets.formulas.numbers import as_plain
from rulesets.rulebook.fields import LONGEST_KEY
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play import offers
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.schema import Entry, Offer, Question
from rulesets.ruleset import Json
from rulesets.words import figure, singular

MOST_PICKS = 20
LONGEST_ANSWER = 200


@dataclass
class Asker:
    """`given` is the dict that `scope` reads answers from, so that a question can depend on those before it."""

    form: Form
    scope: Scope
    given: Json
    chosen: list[Offer] = field(default_factory=list)  # in a move: the action, and the entries picked so far
    seats: int = 2
    is_a_trial: bool = False  # of whether there is any legal answer, for which the first open option will do

    def ask_all(self, questions: Iterable[Question]) -> None:
        for question in questions:
            self.ask(question)

    def ask(self, question: Question) -> None:
        if not question.if_ or self.scope.holds(question.if_):
            self.given[question.key] = ASKING[question.kind](self, question)

    def number_field(self, question: Question) -> Number:
        low, high = ceil(self._bound(question.least, 0)), floor(self._bound(question.most, 0))
        default = None if question.default is None else max(low, min(high, question.default))
        required = default is None and not question.optional
        how = {"low": low, "high": high, "default": default, "initial": default}
        return (Halves if question.halves else Number)(
            question.key, question.label, required=required, **how, **_described(question)
        )

    def _bound(self, formula: Formula | None, otherwise: int) -> Any:
        return self.scope.value(formula) if formula else otherwise

    def _number(self, question: Question) -> Any:
        number = self.number_field(question)
        if question.per_seat:
            how = {"seats": self.seats, "default": number.default, "help": number.help}
            return self.form.per_seat(number.key, number.label, number.low, number.high, **how)
        if number.low > number.high:
            if number.required:
                self.form.refuse(f"{number.label} must be {figure(number.low)} or more, and cannot be now.")
            return None
        return self.form.ask(number)

    def _toggle(self, question: Question) -> bool:
        if_off = self._obstacle(question, False)
        if not if_off and (self.is_a_trial or self.form.answers.foreseen(question.key) is False):
            self.form.values[question.key] = False
            return False
        if_on = self._obstacle(question, True)
        must = bool(if_off and not if_on)
        how: Json = {"default": bool(question.default), "unavailable": if_on, "initial": must or question.default}
        answer = self.form.toggle(question.key, question.label, **how, **_described(question))
        if must and not answer:
            self.form.refuse(f"{question.label} is required: {if_off}.", question.key)
        return answer

    def _text(self, question: Question) -> Any:
        if question.each:
            return self._own_list(question)
        if question.most:
            return self.form.texts(question.key, question.label, most=self._most(question), **_described(question))
        required = not question.optional and question.place[0] != "options"
        how = {"required": required, "longest": LONGEST_ANSWER, **_described(question)}
        return self.form.text(question.key, question.label, **how)

    def _own_list(self, question: Question) -> list[Json]:
        how = {"least": self._least(question), "most": self._most(question), **_described(question)}
        things: list[Json] = []
        for row in self.form.repeat(question.key, question.label, item=singular(question.label), **how):
            name = row.text("name", "Name", required=True, longest=LONGEST_KEY)
            if name and name in [thing["name"] for thing in things]:
                row.refuse(f"There is already one called {quoted(name)}.", "name")
            Asker(row, self.scope, {}).ask_all(question.each.values())
            things.append(row.values)
        return things

    def _choice(self, question: Question) -> Any:
        entries = self._entries(question)
        if (word := self._obvious(question, entries)) is not None:
            self.chosen += picked(question, word)
            self.form.values[question.key] = word
            return word
        options, how = [self._option(question, word, entry) for word, entry in entries.items()], _described(question)
        if all(option.unavailable for option in options) and not question.most:
            if not question.optional and question.default is None:
                why = next((f": {option.unavailable}" for option in options), "")
                self.form.refuse(f"There is no {question.label} to choose{why}.")
            elif options:  # shown all the same, for the reasons
                self.form.choice(question.key, question.label, options, default=None, **how)
            return None
        if question.most:
            least, most = self._least(question), self._most(question)
            answer = self.form.picks(question.key, question.label, options, least=least, most=most, **how)
        else:
            answer = self.form.choice(question.key, question.label, options, **how, **self._default(question, options))
        if self.chosen:
            self.chosen += picked(question, answer)
        return answer

    def _obvious(self, question: Question, entries: Mapping[str, Entry | None]) -> str | None:
        """Where nobody will see the options: the one that the move names or, in a trial, the first. It must be open."""
        named = self.form.answers.foreseen(question.key)
        words = entries if self.is_a_trial and not question.optional else [named] if type(named) is str else ()
        for word in () if question.most else words:
            if word in entries and not self._obstacle(question, word, picked(question, word)):
                return word
        return None

    def _least(self, question: Question) -> int:
        return int(max(0, min(self._most(question), ceil(self._bound(question.least, 0)))))

    def _most(self, question: Question) -> int:
        return int(max(0, min(MOST_PICKS, floor(self._bound(question.most, 1)))))

    def _default(self, question: Question, options: Sequence[Option]) -> Json:
        available = [option for option in options if not option.unavailable]
        if question.default in [option.value for option in available]:
            return {"default": question.default, "initial": question.default}
        if question.optional or question.place[0] == "options":
            return {"default": None}
        values = {each.value: self._value(question.entries.get(str(each.value))) for each in available}
        numbers = {word: value for word, value in values.items() if value is not None}
        return {"initial": max(numbers, key=numbers.__getitem__)} if numbers and self.chosen else {}

    def _entries(self, question: Question) -> Mapping[str, Entry | None]:
        if not question.source and not (self.chosen and question.has_conditional_entries):
            return question.entries
        words: Iterable[str] = question.entries
        if question.source and self.scope.book.sheet[question.source].each:
            words = self.scope.own_things(self.scope.me, question.source)
        elif question.source:
            on_sheet = self.scope.fighter.sheet.get(question.source) or []
            words = [on_sheet] if isinstance(on_sheet, str) else on_sheet
        entries = {word: question.entries.get(word) for word in words}
        return {
            word: each for word, each in entries.items() if not (each and self.chosen) or self.scope.holds(each.if_)
        }

    def _option(self, question: Question, word: str, entry: Entry | None) -> Option:
        terms = picked(question, word) if self.chosen else []  # they hold only in a move
        obstacle = self._obstacle(question, word, terms)
        self.given[question.key] = word
        shown = ", ".join(filter(None, (offers.price(self.scope, offer) for offer in terms)))
        del self.given[question.key]
        if entry is None:  # the player's own words
            return Option(word, word, "", shown, obstacle)
        value = self._value(entry)
        shown = shown or ("" if value is None else figure(value))
        return Option(word, entry.label, entry.help, shown, obstacle, entry.aliases)

    def _value(self, entry: Entry | None) -> Any:
        value = entry.has.get("value") if entry and self.chosen else None
        return as_plain(self.scope.value(value)) if value and not value.rolls and value.words is None else None

    def _obstacle(self, question: Question, answer: object, terms: Sequence[Offer] = ()) -> str:
        """What would stand in the way of this answer."""
        scope, self.given[question.key] = self.scope, answer
        found = offers.unmet(scope, question.needs) if question.needs else ""
        if self.chosen and not found:
            for offer in terms:
                found = found or offers.obstacle(scope, offer)
            if not found and scope.book.has_costs:
                found = offers.shortfall(scope, offers.bill(scope, [*self.chosen, *terms]))
        del self.given[question.key]
        return found


ASKING = {"number": Asker._number, "yes/no": Asker._toggle, "text": Asker._text, "choice": Asker._choice}


def picked(question: Question, answer: Any) -> list[Offer]:
    """The terms that come with an answer: its entries', and the question's own for each word."""
    words = answer if isinstance(answer, list) else [answer]
    terms: list[Offer] = [question.entries[word] for word in words if word in question.entries]
    for word in filter(None, words) if question.uses or question.wait else ():
        terms.append(Offer(uses=question.uses, per=question.per, wait=question.wait))
        terms[-1].put_at(("answers", question.source or question.key, word))
    return terms


def _described(question: Question) -> Json:
    return {"help": question.help, "aliases": question.aliases}
