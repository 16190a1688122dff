"""A plan, played: what each result leads to. Matches are known by their position, and entrants by their seed."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from fights.community.tournaments.plans import Format, From, Plan, Role, Source, plan_for

WIN_POINTS, DRAW_POINTS = 2, 1


class Outcome(StrEnum):
    FOUGHT = "fought"
    DRAWN = "drawn"  # only in a round robin
    ON_SEEDING = "on_seeding"  # after two draws
    GIVEN_UP = "given_up"
    ABSENT = "absent"
    LEFT = "left"
    AWARDED = "awarded"
    BYE = "bye"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    winner: int | None = None
    loser: int | None = None  # nobody, if they have left: they go no further


@dataclass
class Line:
    """Of a round robin's table."""

    seed: int
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def points(self) -> int:
        return self.won * WIN_POINTS + self.drawn * DRAW_POINTS


@dataclass
class Bracket:
    format: Format
    size: int
    results: dict[int, Result] = field(default_factory=dict)
    drawn_once: set[int] = field(default_factory=set)  # positions
    gone: set[int] = field(default_factory=set)  # seeds

    @property
    def plan(self) -> Plan:
        return plan_for(self.format, self.size)

    @property
    def is_knockout(self) -> bool:
        return self.format != Format.ROUND_ROBIN

    @property
    def is_over(self) -> bool:
        return len(self.results) == len(self.plan.matches)

    @property
    def champion(self) -> int | None:
        if not self.is_over:
            return None
        if self.is_knockout:
            return self.results[len(self.plan.matches) - 1].winner
        return next((line.seed for line in self.table() if line.seed not in self.gone), None)

    def sides(self, position: int) -> tuple[int | None, int | None]:
        """None is nobody, or nobody yet."""
        first, second = self.plan.matches[position].sources
        return self._coming_from(first), self._coming_from(second)

    def seeds_in(self, position: int) -> list[int]:
        """The higher seed first."""
        return sorted(filter(None, self.sides(position)))

    def is_awaited(self, source: Source) -> bool:
        return isinstance(source, From) and source.position not in self.results

    def due(self) -> list[int]:
        """The matches that wait for nothing but their own result."""
        undecided = [match for match in self.plan.matches if match.position not in self.results]
        if self.is_knockout:
            return [match.position for match in undecided if not any(map(self.is_awaited, match.sources))]
        return [match.position for match in undecided if match.round == undecided[0].round]

    def has_a_match(self, seed: int) -> bool:
        undecided = (match.position for match in self.plan.matches if match.position not in self.results)
        return any(seed in self.sides(position) for position in undecided)

    def win(self, position: int, winner: int, outcome: Outcome = Outcome.FOUGHT) -> None:
        [loser] = (seed for seed in self.seeds_in(position) if seed != winner)
        self.results[position] = Result(outcome, winner, loser)

    def draw(self, position: int) -> None:
        """In a knockout the match is due once more, and then goes to the higher seed."""
        if not self.is_knockout:
            self.results[position] = Result(Outcome.DRAWN)
        elif position in self.drawn_once:
            self.win(position, self.seeds_in(position)[0], Outcome.ON_SEEDING)
        else:
            self.drawn_once.add(position)

    def neither_came(self, position: int) -> None:
        """A knockout has one place at most for a loser, so both leave it."""
        if self.is_knockout:
            self.gone.update(self.seeds_in(position))
        self.results[position] = Result(Outcome.ABSENT)

    def settle(self, sparing: Collection[int] = ()) -> None:
        """Decides every match that is due, and has not two entrants left to fight it."""
        while unfought := [each for each in self.due() if each not in sparing and len(self._present(each)) < 2]:
            for position in unfought:
                present = self._present(position)
                outcome = Outcome.BYE if present == self.seeds_in(position) else Outcome.LEFT
                self.results[position] = Result(outcome, next(iter(present), None))

    def following(self, position: int) -> set[int]:
        """The match, and all that its result has a part in."""
        found = {position}
        for match in self.plan.matches[position:]:
            if any(isinstance(source, From) and source.position in found for source in match.sources):
                found.add(match.position)
        return found

    def reopen(self, position: int) -> None:
        for each in self.following(position):
            self.results.pop(each, None)
            self.drawn_once.discard(each)

    def table(self) -> list[Line]:
        """By points, then points against those who are level, then wins, then seed."""
        lines = self._lines(range(1, self.size + 1))

        def standing(line: Line) -> tuple[int, ...]:
            among_the_level = self._lines([seed for seed, other in lines.items() if other.points == line.points])
            return -line.points, -among_the_level[line.seed].points, -line.won, line.seed

        return sorted(lines.values(), key=standing)

    def _lines(self, seeds: Collection[int]) -> dict[int, Line]:
        """From the matches among these alone."""
        lines = {seed: Line(seed) for seed in seeds}
        for position, result in self.results.items():
            sides = self.seeds_in(position)
            for seed in sides if all(seed in lines for seed in sides) else ():
                if result.outcome == Outcome.DRAWN:
                    lines[seed].drawn += 1
                elif result.winner == seed:
                    lines[seed].won += 1
                else:
                    lines[seed].lost += 1
        return lines

    def _present(self, position: int) -> list[int]:
        return [seed for seed in self.seeds_in(position) if seed not in self.gone]

    def _coming_from(self, source: Source) -> int | None:
        if not isinstance(source, From):
            return source
        if not (result := self.results.get(source.position)):
            return None
        if source.role is Role.WINNER:
            return result.winner
        is_spent = source.role is Role.LOSER_IF_UNBEATEN and result.loser != self.sides(source.position)[0]
        return None if is_spent else result.loser
