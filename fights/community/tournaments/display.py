"""A bracket as one reader is shown it."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from django.urls import reverse

from accounts.models import Player
from fights.community.tournaments.board import Attempt, Board
from fights.community.tournaments.bracket import Line, Outcome
from fights.community.tournaments.models import Act, Bearing, Decision, Entry
from fights.community.tournaments.plans import Format, From, Match, Part, Role, Source
from fights.core.admission import kept_from
from fights.models import Phase

PARTS = {Part.MAIN: "Winners’ bracket", Part.LOSERS: "Losers’ bracket", Part.FINALS: "The finals"}
OUTCOMES = {
    Outcome.FOUGHT: "",
    Outcome.DRAWN: "A draw",
    Outcome.ON_SEEDING: "Drawn twice: the higher seed wins",
    Outcome.GIVEN_UP: "Given up",
    Outcome.ABSENT: "Lost by absence",
    Outcome.LEFT: "Lost by leaving",
    Outcome.AWARDED: "Awarded",
    Outcome.BYE: "Bye",
}
MOST_AT_A_GLANCE = 8  # entrants
MOST_EMPTY_CARDS = 4  # in a round, on a narrow screen


@dataclass
class Side:
    entry: Entry | None = None
    player: str = ""
    placeholder: str = ""
    has_won: bool = False
    has_lost: bool = False
    is_own: bool = False

    @property
    def label(self) -> str:
        return f"{self.entry} ({self.player})" if self.player else str(self.entry)


@dataclass
class Card:
    number: int
    position: int
    sides: list[Side]
    is_bye: bool = False
    status: str = ""
    is_live: bool = False
    thread: str = ""
    earlier: list[tuple[str, str]] = field(default_factory=list)  # each other fight's label and address

    @property
    def is_empty(self) -> bool:
        return not any(side.entry for side in self.sides)


@dataclass
class Column:
    index: int
    name: str
    cards: list[Card]
    halves: bool = False  # whether each two of its matches feed one in the next column

    @property
    def to_come(self) -> int:
        """How many matches have nobody in them yet, if that is too many to list on a phone."""
        count = sum(card.is_empty and not card.is_bye for card in self.cards)
        return count if count > MOST_EMPTY_CARDS else 0


class Display:
    """With `read`, only that many rounds have their results shown, and nothing else gives the rest away."""

    def __init__(self, board: Board, reader: object = None, read: int | None = None) -> None:
        self.board, self.bracket, self.tournament = board, board.bracket, board.tournament
        self.own = board.entry_of(reader)
        self.rounds = self.bracket.plan.rounds if self.tournament.size else []
        self.is_hiding = read is not None and read < len(self.rounds)
        self.read = read if read is not None and self.is_hiding else len(self.rounds)
        self.unnamed = set(kept_from(reader)) if isinstance(reader, Player) else set()

    @cached_property
    def parts(self) -> list[tuple[str, list[Column]]]:
        found: dict[str, list[Column]] = {}
        for index, each in enumerate(self.rounds):
            cards = [self.card(match) for match in each.matches]
            if each.name and not (each.part == Part.FINALS and index == len(self.rounds) - 1 and cards[0].is_bye):
                heading = PARTS[each.part] if self.bracket.format == Format.DOUBLE else ""
                found.setdefault(heading, []).append(Column(index, each.name, cards))
        for columns in found.values():
            for column, following in pairwise(columns):
                column.halves = len(following.cards) < len(column.cards)
        return list(found.items())

    @property
    def next_to_show(self) -> tuple[int, str] | None:
        """The `read` that would show one more round, and that round's name."""
        hidden = ((index + 1, each.name) for index, each in enumerate(self.rounds) if index >= self.read and each.name)
        return next(hidden, None)

    @property
    def champion(self) -> Side | None:
        entry = None if self.is_hiding else self.board.entries.get(self.tournament.champion_id or 0)
        return self.side_of(entry) if entry else None

    @property
    def table(self) -> list[tuple[Side, Line]]:
        if self.bracket.is_knockout or self.is_hiding or not self.rounds:
            return []
        lines = sorted(self.bracket.table(), key=lambda line: line.seed in self.bracket.gone)
        return [(self.side_of(self.board.holders[line.seed]), line) for line in lines]

    @property
    def entrants(self) -> list[Side]:
        return [self.side_of(entry) for entry in self.board.entrants]

    @property
    def reserves(self) -> list[Side]:
        return [self.side_of(entry) for entry in self.board.reserves]

    @cached_property
    def own_fights(self) -> list[Attempt]:
        current = filter(None, map(self.board.current, self.board.attempts))
        return [each for each in current if self.own and self.own in self.board.sides(each.position)]

    @property
    def own_match(self) -> int | None:
        """The number of the furthest one that the reader is in, if the bracket is too long to find it at a glance."""
        if not (self.own and self.bracket.is_knockout) or self.is_hiding or self.tournament.size <= MOST_AT_A_GLANCE:
            return None
        return max(
            (m.number for m in self.bracket.plan.matches if self.own in self.board.sides(m.position)), default=None
        )

    @cached_property
    def is_still_in(self) -> bool:
        if not self.own or self.own.left or self.tournament.has_ended:
            return False
        return not self.own.seed or self.bracket.has_a_match(self.own.seed)

    @property
    def decisions(self) -> list[tuple[Decision, str]]:
        return [] if self.is_hiding else [(each, self._wording(each)) for each in self.tournament.decisions.all()]

    @cached_property
    def organiser(self) -> str:
        return self._name_of(self.tournament.organiser)

    @property
    def judges(self) -> list[str]:
        panellists = self.tournament.panellists.filter(player__is_active=True).select_related("player")
        return [self._name_of(each.player) or "Another player" for each in panellists]

    def side_of(self, entry: Entry) -> Side:
        return Side(entry, self._name_of(entry.player), is_own=entry == self.own)

    def card(self, match: Match) -> Card:
        position, plan = match.position, self.bracket.plan
        sources = [plan.past_byes(source) for source in match.sources]
        sides = [self._side(*pair) for pair in zip(sources, self.board.sides(position), strict=True)]
        card = Card(match.number, position, [side for side in sides if side.entry or side.placeholder])
        card.is_bye = len(card.sides) < 2
        if card.is_bye or not all(side.entry for side in card.sides):
            return card
        attempts, result = self.board.attempts.get(position, []), self.bracket.results.get(position)
        if match.round >= self.read:
            first = next((each for each in attempts if each.bearing != Bearing.SET_ASIDE), None)
            card.status, card.thread = "Result hidden", self._thread(first)
            return card
        latest = self.board.latest(position)
        card.thread = self._thread(latest, is_own=any(side.is_own for side in sides))
        card.earlier = [
            ("Drawn fight" if each.bearing == Bearing.DRAWN else "Earlier fight", thread)
            for each in attempts
            if each is not latest and each.has_begun and (thread := self._thread(each))
        ]
        if result:
            card.status = OUTCOMES[result.outcome]
            for side in card.sides:
                side.has_won = side.entry == self.board.winner(position)
                side.has_lost = not side.has_won and result.outcome != Outcome.DRAWN
        elif latest and not latest.has_ended:
            card.is_live = latest.phase == Phase.LIVE
            card.status = "Taking their places" if latest.phase == Phase.OPEN else "Live"
        elif self.tournament.phase == Phase.LIVE and position in self.bracket.due():
            card.status = "Its rules are not available"
        return card

    def _name_of(self, player: Player | None) -> str:
        """None is shown across a block, since a new one could be a message."""
        return str(player) if player and player.is_active and player.pk not in self.unnamed else ""

    def _side(self, source: Source, entry: Entry | None) -> Side:
        if isinstance(source, From):
            feeder = self.bracket.plan.matches[source.position]
            if self.bracket.is_awaited(source) or feeder.round >= self.read:
                words = {Role.WINNER: "Winner of match {}", Role.LOSER: "Loser of match {}"}
                return Side(
                    placeholder=words.get(source.role, "Its loser, if unbeaten until then").format(feeder.number)
                )
        return self.side_of(entry) if entry else Side()

    def _thread(self, attempt: Attempt | None, *, is_own: bool = False) -> str:
        if attempt and is_own:
            return reverse("fight", args=[attempt.fight_id])
        return reverse("watch", args=[attempt.watch_secret]) if attempt and attempt.watch_secret else ""

    def _wording(self, decision: Decision) -> str:
        entry, reserve = (self.board.entries.get(pk or 0) for pk in (decision.entry_id, decision.reserve_id))
        match = "" if decision.position is None else f"match {self.bracket.plan.matches[decision.position].number}"
        deeds = {
            Act.REPLAYED: f"had {match} fought again",
            Act.AWARDED: f"awarded {match} to {entry}",
            Act.REPLACED: f"replaced {entry} with {reserve}",
            Act.REMOVED: f"removed {entry}",
            Act.CALLED_OFF: "called the tournament off",
        }
        return f"{decision.maker} {deeds[Act(decision.act)]}."
