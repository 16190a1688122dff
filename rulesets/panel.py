"""A ruleset's judges. Most have none, and leave this alone."""

from typing import Any, Generic, TypeVar

from rulesets.forms import Form
from rulesets.table import Table

S = TypeVar("S")


class Panel(Generic[S]):
    """Judges are numbered from 0, apart from the seats. While any is waited for, no fighter is."""

    decides_alone = False  # without its marks, a fight that runs its course is a draw

    def size(self, options: dict[str, Any]) -> int:
        """How many judges a fight with these house rules has."""
        return 0

    def sitting(self, state: S) -> list[int]:
        """Those who have not been dropped."""
        return []

    def waiting(self, state: S) -> list[int]:
        return []

    def prompt(self, state: S, judge: int, form: Form) -> None:
        """Asks a judge who is waited for. It must not change `state`."""

    def apply(self, state: S, judge: int, answers: dict[str, Any], table: Table) -> None:
        """Changes `state` by answers that `prompt` accepted."""

    def drop(self, state: S, judge: int, table: Table) -> None:
        """Goes on without a judge, for the rest of the fight."""
