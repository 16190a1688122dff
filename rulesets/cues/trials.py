"""Trying answers on a prompt, to learn what it offers and whether a suggestion is legal."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulesets import engine
from rulesets.cues import Answers
from rulesets.forms import Form
from rulesets.forms.answers import ABSENT, JsonAnswers
from rulesets.forms.fields import Choice, Container, Field, Group, Picks, Repeat, Toggle, walk
from rulesets.ruleset import AnyRuleset, Json

MOST_TRIALS = 40
DEEPEST = 2  # an action, then a kind of move: the moves themselves are in sight by then


@dataclass(frozen=True)
class Offer:
    """Something that a prompt lets one choose."""

    names: tuple[str, ...]
    path: str
    value: Any
    is_required: bool
    route: Answers  # the answers that lead to its field

    @property
    def answers(self) -> Answers:
        return {**self.route, self.path: self.value}


class Trials:
    def __init__(self, ruleset: AnyRuleset, state: Json, seat: int, chosen: Json) -> None:
        working = engine.load(ruleset, state)
        self._ask: Callable[[Answers], Form] = lambda added: engine.prompt(
            ruleset, working, seat, _Added(chosen, ruleset.occasional_keys, added)
        )
        self._start = self._ask({})

    def offers(self) -> list[Offer]:
        """Nearest first. One that several routes lead to has none: it can only add to a move."""
        found: dict[object, Offer] = {}
        routes: deque[tuple[Answers, set[str]]] = deque([({}, set())])
        for _ in range(MOST_TRIALS):
            if not routes:
                break
            route, asked = routes.popleft()
            fields = list(_open_fields((self._ask(route) if route else self._start).fields))
            for field in (each for each in fields if each.path not in asked):
                for names, value in _alternatives(field):
                    key = (names, field.path, str(value))
                    found[key] = Offer(names, field.path, value, field.required, {} if key in found else route)
                    if len(route) < DEEPEST and (field.unanswered or isinstance(field, Group)):
                        routes.append(({**route, field.path: value}, {each.path for each in fields}))
        return list(found.values())

    def taking(self, added: Answers) -> dict[str, Field] | None:
        """The fields by path, if they take these answers and still take all that the player chose."""
        form = self._ask(added)
        fields = {field.path: field for field in walk(form.fields)}
        if any(path not in fields or fields[path].error or not _holds(fields[path], v) for path, v in added.items()):
            return None
        if _faults(form) - _faults(self._start) or form.answers.unasked(form.values):
            return None
        return fields


class _Added(JsonAnswers):
    """The player's own answers, then those on trial, then those that leave nothing to choose."""

    def __init__(self, given: Mapping[str, Any], known_keys: Collection[str], added: Answers) -> None:
        super().__init__(given, known_keys)
        self.added = added

    def answer(self, field: Field) -> Any:
        if field.key in self.given:
            return super().answer(field)
        if field.path in self.added:
            return self.added[field.path]
        if isinstance(field, Repeat) and field.least:
            return [{}] * field.least
        return field.options[0].value if is_forced(field) and isinstance(field, Choice) else ABSENT

    def within(self, answer: dict[str, Any]) -> "_Added":
        return _Added(answer, self.known_keys, self.added)


def is_forced(field: Field) -> bool:
    return type(field) is Choice and field.required and len(field.options) == 1


def _holds(field: Field, value: Any) -> bool:
    return field.value is not None if isinstance(field, Group) else bool(field.value == value)


def _faults(form: Form) -> set[str]:
    unanswered = {field.path for field in walk(form.fields) if field.unanswered}
    return {problem.field for problem in form.problems} - unanswered


def _open_fields(fields: Sequence[Field]) -> Iterator[Field]:
    """Leaves out fixed rows. They answer what has been done to a fighter, which is for the player alone."""
    for field in fields:
        yield field
        if isinstance(field, Container) and not (isinstance(field, Repeat) and field.fixed):
            yield from _open_fields(field.fields)


def _alternatives(field: Field) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(field, Choice) and not isinstance(field, Picks):
        for option in field.available:
            yield (option.label, *option.aliases), option.value
    elif isinstance(field, Toggle) and not field.unavailable:
        yield (field.label, *field.aliases), True
    elif isinstance(field, Group) and field.switch and not field.unavailable:
        yield (field.label, *field.aliases), {}
