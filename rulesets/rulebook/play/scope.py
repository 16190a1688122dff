"""Whose eyes a formula is read through, and the move that it is part of."""

from dataclasses import dataclass, field
from typing import Any

from rulesets.formulas.evaluation import holds
from rulesets.formulas.handful import MOST_EXPLOSIONS, Handful, Thrown
from rulesets.formulas.numbers import as_exact
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play.state import Fighter, Roll, State
from rulesets.rulebook.schema import Book
from rulesets.ruleset import Json
from rulesets.table import Table

# A move's work is counted in the parts of its formulas.
MOST_WORK = 30_000
WORK_OF_A_STEP = WORK_OF_A_DIE = 10
NOT_ROLLED = Roll()
NO_TABLE = Table()  # for what only reads a fight, and so neither rolls nor tells


@dataclass(slots=True)
class Run:
    """One move, while it is carried out."""

    table: Table
    work: int = 0
    throws: list[Thrown] = field(default_factory=list)  # by the formula being rolled
    singly: bool = False  # that roll's dice will be looked at one by one

    @property
    def is_spent(self) -> bool:
        return self.work > MOST_WORK


@dataclass(slots=True)
class Scope:
    book: Book
    state: State
    me: int
    target: int
    run: Run  # in a form, one that has no dice
    drafts: dict[int, Json] | None = None  # answers being given, in place of those in the state

    @classmethod
    def of(cls, book: Book, state: State, seat: int, run: Run | None = None) -> "Scope":
        return cls(book, state, seat, state.target_of(seat), run or Run(NO_TABLE))

    @property
    def fighter(self) -> Fighter:
        return self.state.fighters[self.me]

    @property
    def table(self) -> Table:
        return self.run.table

    def seen_by(self, seat: int) -> "Scope":
        if seat == self.me:
            return self
        return Scope(self.book, self.state, seat, self.me, self.run, self.drafts)

    def aimed_at(self, seat: int) -> "Scope":
        return Scope(self.book, self.state, self.me, seat, self.run, self.drafts)

    def drafting(self, answers: Json) -> "Scope":
        return Scope(self.book, self.state, self.me, self.target, self.run, {**(self.drafts or {}), self.me: answers})

    def seat(self, owner: str) -> int:
        return self.target if owner == "target" else self.me

    def seats(self, who: str) -> list[int]:
        match who:
            case "enemies":
                return self.state.enemies(self.me)
            case "allies":
                return self.state.allies(self.me)
            case "others" | "everyone":
                return [seat for seat in self.state.standing if who == "everyone" or seat != self.me]
        return [self.seat(who)]

    def answers(self, seat: int) -> Json:
        return self.drafts[seat] if self.drafts and seat in self.drafts else self.state.fighters[seat].answers

    def own_things(self, seat: int, key: str) -> dict[str, Json]:
        """Those that a player listed under a question of the sheet, by name."""
        return {thing.get("name"): thing for thing in self.state.fighters[seat].sheet.get(key) or ()}

    def roll(self, seat: int, name: str) -> Roll:
        return self.state.fighters[seat].rolls.get(name, NOT_ROLLED)

    def stat(self, seat: int, name: str) -> Any:
        """A number on the sheet, as effects leave it."""
        fighter = self.state.fighters[seat]
        changes = (self.book.effects[key].stats.get(name, 0) * held.stacks for key, held in fighter.effects.items())
        return as_exact(fighter.sheet.get(name) or 0) + sum(changes)

    def value(self, formula: Formula) -> Any:
        """Of one that rolls no dice."""
        self.run.work += formula.weight
        return self.run.table.dice.settle(formula.evaluate(self))

    def holds(self, condition: Formula | None) -> bool:
        """Of one that rolls no dice. No condition always holds."""
        if condition is None:
            return True
        self.run.work += condition.weight
        return holds(condition.evaluate, self)

    def throw(self, handful: Handful) -> Any:
        run = self.run
        if run.is_spent or not handful.number:
            return 0
        run.work += WORK_OF_A_DIE * handful.number * (MOST_EXPLOSIONS if handful.explode and handful.sides < 2 else 1)
        run.throws.append(run.table.throw(handful, singly=run.singly))
        return run.throws[-1].value

    def settle(self, value: Any) -> Any:
        return self.run.table.dice.settle(value)
