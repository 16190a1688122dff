"""What a ruling can change besides a fighter's meters. Rules with no summons and no effects leave this alone."""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from rulesets.table import Table

S = TypeVar("S")


class Summon(NamedTuple):
    name: str
    hp: int
    max_hp: int


class Adjustments(Generic[S]):
    """Keys are stored in records, so they must stay the same. Nothing here may roll."""

    def summons(self, state: S) -> Mapping[str, Summon]:
        return {}

    def set_summons_hp(self, state: S, key: str, hp: int, table: Table) -> None:
        """At 0 it is gone."""

    def effects(self, state: S, seat: int) -> Mapping[str, str]:
        """The label of each effect that is on a fighter or their summons."""
        return {}

    def end_effect(self, state: S, seat: int, key: str, table: Table) -> None:
        """The ruling itself says that it ends, so tell only what follows from that."""
