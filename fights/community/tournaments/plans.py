"""Who meets whom in each format, before anything is played. An entrant is known by their seed, from 1."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cache
from itertools import count


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    ROUND_ROBIN = "round_robin"


MOST_ENTRANTS = {Format.SINGLE: 128, Format.DOUBLE: 128, Format.ROUND_ROBIN: 16}


class Part(StrEnum):
    MAIN = "main"
    LOSERS = "losers"
    FINALS = "finals"


class Role(Enum):
    WINNER = auto()
    LOSER = auto()
    LOSER_IF_UNBEATEN = auto()  # only if that was their first loss


@dataclass(frozen=True)
class From:
    position: int
    role: Role


Source = int | From | None  # a seed, an earlier match, or nobody


@dataclass(frozen=True)
class Match:
    position: int  # in its plan. It is stored, so a plan's order must never change
    round: int
    sources: tuple[Source, Source]
    number: int  # what readers call it. 0 for one that is always a bye

    @property
    def winner(self) -> Source:
        return From(self.position, Role.WINNER) if self.sources != (None, None) else None

    @property
    def loser(self) -> Source:
        return From(self.position, Role.LOSER) if self.number else None


@dataclass
class Round:
    part: Part
    matches: list[Match]
    name: str = ""  # none, if it has only byes


@dataclass
class Plan:
    """Rounds are in the order of play, so every match comes after those that feed it."""

    rounds: list[Round] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)

    def add_round(self, part: Part, pairs: list[tuple[Source, Source]], name: str = "") -> list[Match]:
        numbers, start = count(1 + max((match.number for match in self.matches), default=0)), len(self.matches)
        for pair in pairs:
            self.matches.append(Match(len(self.matches), len(self.rounds), pair, 0 if None in pair else next(numbers)))
        self.rounds.append(Round(part, self.matches[start:], name))
        return self.matches[start:]

    def name_rounds(self, part: Part, word: str, *last: str) -> None:
        fought = [each for each in self.rounds if each.part == part and any(match.number for match in each.matches)]
        for number, each in enumerate(fought, 1):
            each.name = last[len(fought) - number] if len(fought) - number < len(last) else f"{word} {number}"

    def past_byes(self, source: Source) -> Source:
        """Where an entrant really comes from."""
        while isinstance(source, From) and not (match := self.matches[source.position]).number:
            source = match.sources[0] or match.sources[1]
        return source


@cache
def plan_for(format: Format, size: int) -> Plan:
    return {Format.SINGLE: _single, Format.DOUBLE: _double, Format.ROUND_ROBIN: _round_robin}[format](size)


def _single(size: int) -> Plan:
    plan, left = Plan(), _first_line(size)
    while len(left) > 1:
        left = _winners(plan.add_round(Part.MAIN, _paired(left)))
    plan.name_rounds(Part.MAIN, "Round", "Final", "Semi-finals", "Quarter-finals")
    return plan


def _double(size: int) -> Plan:
    plan = Plan()
    upper = plan.add_round(Part.MAIN, _paired(_first_line(size)))
    beaten, is_crossed = [match.loser for match in upper], True
    while len(upper) > 1:
        beaten = _winners(plan.add_round(Part.LOSERS, _paired(beaten)))
        upper = plan.add_round(Part.MAIN, _paired(_winners(upper)))
        # Every other round drops into the far half, which puts off a second meeting.
        dropped = [match.loser for match in (reversed(upper) if is_crossed else upper)]
        beaten = _winners(plan.add_round(Part.LOSERS, list(zip(dropped, beaten, strict=True))))
        is_crossed = not is_crossed
    [final] = plan.add_round(Part.FINALS, [(upper[0].winner, beaten[0])], "Grand final")
    plan.add_round(Part.FINALS, [(final.winner, From(final.position, Role.LOSER_IF_UNBEATEN))], "Second grand final")
    plan.name_rounds(Part.MAIN, "Winners’ round", "Winners’ final")
    plan.name_rounds(Part.LOSERS, "Losers’ round", "Losers’ final")
    return plan


def _round_robin(size: int) -> Plan:
    """The top seed stays put while the rest go round, and the top two meet last. With an odd number, one rests."""
    plan, circle = Plan(), list(range(2, size + size % 2 + 1))
    for _ in circle:
        line = [1, *circle]
        pairs = [sorted((line[place], line[-1 - place])) for place in range(len(line) // 2)]
        plan.add_round(Part.MAIN, [(higher, lower) for higher, lower in pairs if lower <= size])
        circle = [circle[-1], *circle[:-1]]
    plan.name_rounds(Part.MAIN, "Round")
    return plan


def _first_line(size: int) -> list[Source]:
    """The best seeds meet last, and get the byes."""
    seeds = [1]
    while len(seeds) < size:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return [seed if seed <= size else None for seed in seeds]


def _paired(sources: list[Source]) -> list[tuple[Source, Source]]:
    return list(zip(sources[::2], sources[1::2], strict=True))


def _winners(matches: list[Match]) -> list[Source]:
    return [match.winner for match in matches]
