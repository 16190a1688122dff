"""Who is in a fight's room, counted across every server process."""

import time
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Count:
    """One process's readers. Players are ids, with whether each is writing."""

    watching: int = 0
    players: tuple[tuple[int, bool], ...] = ()


@dataclass
class Presence:
    lifetime: float  # of a count that is not renewed, as when its process has died
    counts: dict[str, tuple[Count, float]] = field(default_factory=dict)

    def hear(self, room: str, count: Count) -> None:
        self.counts[room] = count, time.monotonic() + self.lifetime

    def total(self) -> tuple[int, dict[int, bool]]:
        self.counts = {room: heard for room, heard in self.counts.items() if heard[1] > time.monotonic()}
        players: dict[int, bool] = {}
        for count, _ in self.counts.values():
            for player, writing in count.players:
                players[player] = players.get(player, False) or writing
        return sum(count.watching for count, _ in self.counts.values()), players
