"""The inputs and menus of one page of the editor."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from fights.workshop.editor.leaves import Choice, Text, options_at
from fights.workshop.editor.problems import Problem
from fights.workshop.editor.spots import Spot, Value

MOST_INPUTS = 1_500  # Django refuses a form of over 2,000

Options = list[tuple[str, str]]


class TooLarge(Exception):
    """The page would have too many inputs."""


def html(template: str, **context: Any) -> SafeString:
    return render_to_string(f"workshop/parts/{template}.html", context)


def id_of(name: str) -> str:
    return f"in-{quote(name)}"


@dataclass
class Controls:
    problem: Problem | None = None
    changed: str = ""  # the name of what was just added or moved
    column: tuple[str, ...] = ()  # a blank one to offer there
    typed: dict[str, list[str]] = field(default_factory=dict)  # by a form that was refused, to be shown again
    inputs: int = 0

    def count(self, more: int = 1) -> None:
        self.inputs += more
        if self.inputs > MOST_INPUTS:
            raise TooLarge

    def claim_problem(self, spot: Spot) -> Problem | None:
        """Inner parts are drawn first, so the nearest one shows it."""
        if self.problem and self.problem.is_within(spot.name):
            problem, self.problem = self.problem, None
            return problem
        return None

    def claim_change(self, spot: Spot) -> bool:
        if is_it := self.changed == spot.name:
            self.changed = ""
        return is_it

    def box(self, name: str, text: str, label: str, kind: str = "name", **more: Any) -> SafeString:
        self.count(2 if kind == "flag" else 1)
        if typed := self.typed.get(name):
            text = typed.pop(-1 if kind == "flag" else 0)
        return html("box", name=name, text=text, label=label, kind=kind, **more)

    def leaf(self, spot: Spot, label: str = "", **more: Any) -> SafeString:
        """With a `label`, it stands in a table. Without one, the page has a label for it."""
        shape = spot.shape
        if not (isinstance(shape, Text) and spot.fits):
            return html("misfit")
        more = {"example": spot.words.example, "is_wrong": self.problem and self.problem.name == spot.name} | more
        return self.value(spot, shape, spot.name, spot.value, label, id=id_of(spot.name), **more)

    def value(self, spot: Spot, shape: Text, name: str, value: Value, label: str, **more: Any) -> SafeString:
        is_a_menu = isinstance(shape, Choice)
        options = options_at(spot, value if is_a_menu else None) if is_a_menu or "id" in more else {}
        if is_a_menu and not shape.default:
            options = {"": "—"} | options
        return self.box(name, shape.shown(value), label, shape.kind, options=options.items(), place=spot.name, **more)

    def menu(
        self, title: str, groups: Iterable[tuple[str, Options]], *, is_small: bool = False, adds: bool = True
    ) -> SafeString:
        self.count()
        return html("menu", title=title, groups=[group for group in groups if group[1]], is_small=is_small, adds=adds)

    def handle(self, spot: Spot, title: str, *more: tuple[str, Options]) -> SafeString:
        """The menu of one thing among several."""
        assert spot.parent
        keys = spot.parent.parts
        own = [
            *([(f"move,{spot.name},-1", "Move up")] if spot.key != next(iter(keys), "") else []),
            *([(f"move,{spot.name},1", "Move down")] if spot.key != next(reversed(keys), "") else []),
            (f"copy,{spot.name}", "Make a copy"),
            (removal_of(spot), "Remove"),
        ]
        return self.menu(f"Change {title}", [(title, own if spot.key in keys else []), *more], is_small=True)


def removal_of(spot: Spot) -> str:
    assert spot.parent
    return f"remove,{spot.parent.name},{spot.key}"


def step_menu(step: Spot, order: str, without: Iterable[str] = ()) -> list[tuple[str, Options]]:
    """What a step can be given, in groups. `order` is what each key is put after."""
    groups: dict[str, Options] = {"What it does": [], "Dice and sums": []}
    for key, shape in step.shapes.items():
        if shape.words.group and key not in step.parts and key not in without:
            groups.setdefault(shape.words.group, []).append((order + key, shape.words.label))
    return list(groups.items())
