from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rulesets.errors import Illegal, quoted
from rulesets.forms.answers import ABSENT, Answers
from rulesets.forms.fields import (
    Allocation,
    Choice,
    Field,
    Figures,
    Fold,
    Group,
    Note,
    Number,
    Option,
    PerSeat,
    Picks,
    Repeat,
    Text,
    Texts,
    Toggle,
    walk,
)


class Form:
    """A conversation: a ruleset asks a question, gets the answer so far, and asks what follows from it.

    One pass leaves the `fields` to show, the clean `values`, and the `problems`. A missing or illegal answer
    comes back as the field's default (None if it is required), so that asking can go on.
    """

    def __init__(self, answers: Answers, parent: "Form | None" = None, group: Group | None = None) -> None:
        self.answers = answers
        self.values: dict[str, Any] = {}
        self.fields: list[Field] = group.fields if group else []
        self.problems: list[Illegal] = parent.problems if parent else []
        self._prefix = f"{group.path}." if group else ""
        self._inner: list[Form] = []
        self._ignoring_rest = False

    @property
    def ok(self) -> bool:
        """Whether every answer so far is legal, in this form and those around it."""
        return not self.problems

    def choice(self, key: str, label: str, options: Sequence[Option], **how: Any) -> Any:
        """One option's value. Required, unless `default` is given (None will do)."""
        return self.ask(Choice(key, label, options=options, required="default" not in how, **how))

    def picks(
        self, key: str, label: str, options: Sequence[Option], *, most: int, least: int = 0, **how: Any
    ) -> list[Any]:
        picks = Picks(key, label, options=options, least=least, most=most, required=least > 0, default=[], **how)
        return list(self.ask(picks))

    def toggle(self, key: str, label: str, *, default: bool = False, **how: Any) -> bool:
        return bool(self.ask(Toggle(key, label, default=default, **how)))

    def number(self, key: str, label: str, low: int, high: int, **how: Any) -> Any:
        """A whole number. Required, unless `default` is given (None will do)."""
        return self.ask(Number(key, label, low=low, high=high, required="default" not in how, **how))

    def per_seat(self, key: str, label: str, low: int, high: int, *, seats: int, **how: Any) -> Any:
        return self.ask(PerSeat(key, label, low=low, high=high, seats=seats, **how))

    def text(self, key: str, label: str, **how: Any) -> Any:
        return self.ask(Text(key, label, **how))

    def texts(self, key: str, label: str, *, most: int, **how: Any) -> list[str]:
        return list(self.ask(Texts(key, label, most=most, default=[], **how)))

    def allocation(self, label: str, numbers: Sequence[Number], *, budget: int, **how: Any) -> dict[str, Any]:
        """Numbers under one budget, answered beside this form's other keys."""
        allocation = Allocation("", label, fields=[replace(n) for n in numbers], budget=budget, **how)
        self.fields.append(allocation)
        answers = self.answers.sharing(allocation)
        values = {number.key: self._settle(number, answers) for number in allocation.fields}
        self._passes(allocation, values)
        return values

    def group(self, key: str, label: str, **how: Any) -> "Form":
        """A nested object. If it is left out, and not `required`, it is empty."""
        group = Group(key, label, default={}, **how)
        inner = self._enter(group, self.ask(group))
        self.values[key] = inner.values
        return inner

    def optional_group(self, key: str, label: str, **how: Any) -> "Form | None":
        """A nested object that the player switches on, or None."""
        group = Group(key, label, switch=True, **how)
        if (answer := self.ask(group)) is None:
            return None
        inner = self._enter(group, answer)
        self.values[key] = inner.values
        return inner

    def repeat(self, key: str, label: str, *, item: str, most: int, least: int = 0, **how: Any) -> "Rows":
        repeat = Repeat(key, label, item=item, least=least, most=most, required=least > 0, default=[], **how)
        self.ask(repeat)
        self.values[key] = []
        return Rows(self, repeat)

    @contextmanager
    def fold(self, label: str, help: str = "") -> Iterator[None]:
        """Keeps what is asked inside out of sight until it is wanted."""
        fold = Fold("", label, help)
        outer, self.fields = self.fields, fold.fields
        yield
        self.fields = outer
        if fold.fields:
            outer.append(fold)

    def note(self, text: str) -> None:
        self.fields.append(Note("", text))

    def warn(self, text: str) -> None:
        """Points out something legal but unwise."""
        self.fields.append(Note("", text, tone="warning"))

    def figures(self, label: str, figures: Sequence[tuple[str, object]]) -> None:
        self.fields.append(Figures("", label, figures=[(name, str(value)) for name, value in figures]))

    def refuse(self, message: str, key: str = "") -> None:
        """Reports a rule that spans fields, beside the field `key` if there is one."""
        path = self._prefix + key
        field = next((each for each in walk(self.fields) if key and each.path == path), None)
        if field is None:
            self.fields.append(Note("", message, tone="error"))
        elif not field.error:
            field.error = message
        self.problems.append(Illegal(message, path.rstrip(".")))

    def was_given(self, key: str) -> bool:
        """Whether a script or a program sent a key that nothing has asked for. A page never does."""
        return key in self.answers.unasked(self.values)

    def explain_unasked(self, rules: Mapping[str, str]) -> None:
        """Call it last, with the rule behind each key that is asked for only sometimes."""
        for key in self.answers.unasked(self.values):
            if self.ok and key in rules:
                self.refuse(rules[key], key)

    def ignore_rest(self) -> None:
        """Ends the move early: what was not asked for yet is neither used nor checked."""
        self._ignoring_rest = True

    def finish(self) -> "Form":
        """Refuses the keys that nothing asked for."""
        if self.ok and not self._ignoring_rest:
            for key in self.answers.unasked(self.values)[:1]:
                self.refuse(f"The key {quoted(key)} is unknown, or is not taken here.")
        for inner in self._inner:
            inner.finish()
        return self

    def clean(self) -> dict[str, Any]:
        """The values, defaults included. Raises the first problem, if there is one."""
        if self.problems:
            raise self.problems[0]
        return self.values

    def ask(self, field: Field) -> Any:
        self.fields.append(field)
        return self._settle(field, self.answers)

    def _settle(self, field: Field, answers: Answers) -> Any:
        field.path = self._prefix + field.key
        answer = answers.answer(field)
        if answer is ABSENT:
            field.value = value = field.default
            if field.required:
                field.unanswered = True
                self._fail(field, field.wanted())
        else:
            field.value = answer  # even if it is refused, so that the page can show it again
            value = answer if self._passes(field, answer) else field.default
        self.values[field.key] = value
        return value

    def _passes(self, field: Field, answer: Any) -> bool:
        try:
            field.check(answer)
        except Illegal as problem:
            self._fail(field, problem.message)
            return False
        return True

    def _fail(self, field: Field, message: str) -> None:
        field.error = message
        self.problems.append(Illegal(message, field.path or self._prefix.rstrip(".")))

    def _enter(self, group: Group, answer: dict[str, Any]) -> "Form":
        inner = Form(self.answers.within(answer), self, group)
        self._inner.append(inner)
        return inner


class Rows:
    """A repeat's rows, each a form, asked one at a time so that a row can depend on those before it."""

    def __init__(self, form: Form, repeat: Repeat) -> None:
        self.form = form
        self.repeat = repeat
        given = repeat.value[: repeat.most] if isinstance(repeat.value, list) else []
        self.given = given + [{}] * (repeat.most - len(given)) if repeat.fixed else given

    def __len__(self) -> int:
        return len(self.given)

    def __iter__(self) -> Iterator[Form]:
        form, repeat = self.form, self.repeat
        for index, answer in enumerate(self.given):
            if repeat.closed:
                if not repeat.error:
                    form._fail(repeat, f"{repeat.label}: {repeat.closed}.")
                return
            label = f"{repeat.item} {index + 1}" if repeat.most > 1 else repeat.item
            row = Group(str(index), label, path=f"{repeat.path}.{index}", value=answer)
            repeat.fields.append(row)
            inner = form._enter(row, answer if form._passes(row, answer) else {})
            form.values[repeat.key].append(inner.values)
            yield inner

    def retitle(self, label: str) -> None:
        """Names the row being asked."""
        self.repeat.fields[-1].label = label

    def close(self, reason: str) -> None:
        """Allows no row after the one being asked."""
        self.repeat.closed = reason
