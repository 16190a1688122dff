"""What a ruleset can tell the odds and the sparring partner. A plug-in may leave all of it alone."""

from collections.abc import Collection, Iterable
from random import Random
from typing import Any, Generic, TypeVar

from rulesets.table import Table

S = TypeVar("S")


class Tactics(Generic[S]):
    """Advice, never rules: the prompt still decides what is legal, and `apply` what happens."""

    shunned_actions: Collection[str] = ()  # no sparring partner takes these, such as ways to leave the fight
    keeps_hp_on_fighters = False  # as `state.fighters[seat].hp`, which is quicker to read than a status
    rewards_foresight = True  # if looking ahead wins no more fights, the hard level is not offered
    nodes = 4_000  # for one decision; fewer where a move is slow to referee

    def distances_from_defeat(self, state: S) -> list[Any]:
        """For each seat, where that is not simply its first meter: in a race to three hits, say."""
        return []

    def guess_sealed_moves(self, state: S, seat: int, random: Random) -> S | None:
        """A copy in which the others' secret moves are guesses, and only `seat` owes one. None if there are none."""
        return None

    def follow_through(self, state: S, table: Table) -> None:
        """Gives the least answer to whatever a move has stopped to ask, so that its odds are whole. It may roll."""

    def clings_on(self, state: S) -> bool:
        """Whether a fighter with no HP left is not knocked out yet."""
        return False

    def awaits_reply(self, state: S) -> bool:
        """Whether a move has been declared, and the next one rolls for both. Its prompt is choices and toggles."""
        return False

    def awaits_answers(self, state: S) -> bool:
        """Whether rolls have been made that do nothing until they are answered."""
        return False

    def settle(self, state: S, table: Table) -> None:
        """Changes `state` as if each of those rolls had its default answer."""

    def ideas(self, state: S, seat: int, *, farsighted: bool) -> Iterable[dict[str, Any]]:
        """Moves worth weighing, the likeliest first; if `farsighted`, also those that pay only later.

        Illegal ones are dropped. With none at all, the prompt is explored.
        """
        return ()

    def promise(self, state: S, seat: int) -> float:
        """How much HP the seat's side stands to gain on the other, from all but HP: resources, spells, stances."""
        return 0.0
