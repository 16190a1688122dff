"""Dice of one size that are thrown together, and how they are read: `4d6dl1`, `3d6!`, `6d10>=7`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulesets.formulas.numbers import COMPARISONS, Exact, as_plain
from rulesets.words import figure

MOST_DICE = 100
MOST_SIDES = 1_000
MOST_EXPLOSIONS = 20  # of one die
FATE_SIDES = 3

Chain = Sequence[int]  # one die's face, and then those of the dice that it exploded into


class Handful(NamedTuple):
    number: int
    sides: int
    fate: bool = False
    explode: str = ""
    keep: str = ""
    kept: int = 0
    comparison: str = ""
    threshold: Exact = 0

    def __str__(self) -> str:
        dice = f"{self.number if self.number != 1 else ''}d{'F' if self.fate else self.sides}{self.explode}"
        counting = self.comparison and f"{self.comparison}{figure(as_plain(self.threshold))}"
        return f"{dice}{self.keep and f'{self.keep}{self.kept}'}{counting}"

    @property
    def is_plain(self) -> bool:
        return not (self.fate or self.explode or self.keep or self.comparison)

    @property
    def keeps(self) -> int:
        """How many of the dice count."""
        return self.kept if self.keep.startswith("k") else self.number - self.kept

    @property
    def keeps_highest(self) -> bool:
        return self.keep in ("kh", "dl")

    def results(self, chain: Chain) -> list[int]:
        """What one die and its explosions show."""
        if self.fate:
            return [chain[0] - 2]
        if self.explode == "!p":
            return [sum(chain) - (len(chain) - 1)]
        return [sum(chain)] if self.explode == "!!" else list(chain)

    def score(self, results: Sequence[int]) -> int:
        if self.comparison:
            return sum(COMPARISONS[self.comparison](result, self.threshold) for result in results)
        return sum(results)

    def throw(self, roll: Callable[[int], int]) -> "Thrown":
        if self.is_plain:
            faces = [roll(self.sides) for _ in range(self.number)]
            return Thrown(self, sum(faces), faces, faces)
        chains = [self._chain(roll) for _ in range(self.number)]
        ranked = sorted(range(self.number), key=lambda die: sum(chains[die]), reverse=self.keeps_highest)
        kept, thrown = set(ranked[: self.keeps]), Thrown(self, 0, [])
        for die, chain in enumerate(chains):
            if die in kept:
                thrown.results += self.results(chain)
            else:
                thrown.dropped += range(len(thrown.faces), len(thrown.faces) + len(chain))
            thrown.faces += chain
            thrown.capped |= bool(self.explode) and chain[-1] == self.sides
        thrown.value = self.score(thrown.results)
        return thrown

    def _chain(self, roll: Callable[[int], int]) -> list[int]:
        chain = [roll(self.sides)]
        while self.explode and chain[-1] == self.sides and len(chain) <= MOST_EXPLOSIONS:
            chain.append(roll(self.sides))
        return chain


@dataclass(slots=True)
class Thrown:
    """A handful as it fell. While odds are worked out, `value` and `results` are `Pending`, and there are no faces."""

    handful: Handful
    value: Any
    results: list[Any]  # of the dice that count
    faces: list[int] = field(default_factory=list)  # all of them, in the order rolled
    dropped: list[int] = field(default_factory=list)  # places in `faces`
    capped: bool = False  # a die would have exploded again
