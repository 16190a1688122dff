"""The composer: what a post owes, and the fields of its move."""

from django.utils.functional import cached_property

from accounts.links import new_secret
from accounts.models import Player
from fights.core import posting
from fights.core.numbers import whole_number
from fights.models import LONGEST_POST, Fight, Phase, Seat
from fights.pages.suggestions import Suggestion, suggest
from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.answers import without_blanks
from rulesets.forms.posted import Posted, PostedAnswers
from rulesets.ruleset import Json
from rulesets.status import Duty
from rulesets.words import listed, who


class Composer:
    """Shows `posted`, the composer's inputs, against the fight as it is now."""

    def __init__(self, fight: Fight, player: Player, posted: Posted) -> None:
        self.fight, self.player, self.posted = fight, player, posted
        self.seats = fight.seats_of(player)
        self.text = self._input("text")
        self.key = self._input("key") or new_secret()
        self.seen = whole_number(self._input("seen")) or 0
        self.is_submission = False
        self.error = ""
        self.text_errors: list[str] = []

    def move(self) -> Json | None:
        """What the button that was pressed asks for. Raises `Stale`, or `Illegal`."""
        if self._input("do") == "concede":
            return {"action": engine.CONCEDE}
        if self._input("do") != "move":
            return None
        if not (self.seat and self.duty) or posting.is_stale(self.fight, self.seat, self.seen):
            raise posting.Stale("move")
        self.is_submission = True
        return dict(without_blanks(self.prompt().clean()))

    @cached_property
    def seat(self) -> Seat | None:
        """The fighter who is speaking: the one chosen, or else the first who owes a move. A referee has none."""
        chosen = [seat for seat in self.seats if str(seat.number) == self._input("seat")]
        owing = [seat for seat in self.seats if seat.owes]
        if "do" not in self.posted and self.seen != self.fight.moves and not self.text:
            chosen = [seat for seat in chosen if seat.owes or not owing]  # the turn has passed to another of them
        return next(iter(chosen or owing or self.seats), None)

    @property
    def seat_number(self) -> int | None:
        return self.seat.number if self.seat else None

    @property
    def duty(self) -> Duty | None:
        on = self.fight.phase == Phase.LIVE and not self.fight.paused_by
        return self.fight.standing.duties.get(self.seat_number) if on else None

    @property
    def prefix(self) -> str:
        return f"move{self.seat_number}"

    def prompt(self) -> Form:
        """A post in earnest takes the stat that its writer saw. Only a draft follows the suggestion."""
        suggested = self.suggestion.inputs if not self.is_submission and self.suggestion else {}
        return self._read({**self.posted, **suggested})

    @property
    def suggestion(self) -> Suggestion | None:
        cues = self.fight.rules.guide.cues
        if not (cues and self.duty):
            return None
        text = self.text[-LONGEST_POST:]
        return suggest(cues, self._read(self.posted), self.posted, self.prefix, text, may_select=not self.is_submission)

    def _read(self, posted: Posted) -> Form:
        assert self.seat
        answers = PostedAnswers(posted, self.prefix, drafting=not self.is_submission)
        return engine.move_form(self.fight.rules, self.fight.current_state, self.seat.number, answers)

    @property
    def brief(self) -> str:
        """What this post is for."""
        if self.duty:
            return self.duty.brief
        if self.seat is None:
            return "You are the referee. What you write here is narration, for everyone to read."
        if self.fight.phase == Phase.OVER:
            return self._closing_brief()
        if self.fight.phase == Phase.CALLED_OFF:
            return "This fight was called off. You can still post in character."
        return f"{self.fight.headline}. Meanwhile, you can post in character."

    def _closing_brief(self) -> str:
        result = self.fight.standing.result
        closing = self.fight.posts.filter(moves=self.fight.moves, move__isnull=True).order_by()
        have_closed = set(closing.values_list("seat__number", flat=True))
        if self.seat_number in have_closed:
            return "Your ending is written. Add to it whenever you like."
        if result.stage == self.seat_number:
            return "The stage is yours: write the blow that ended it."
        if self.seat_number in result.winners:
            return "You won. Write how it ends."
        if result.winners and not have_closed.intersection(result.winners):
            return f"The ending is for {listed(map(who, result.winners))} to write first. Your closing post follows."
        return "The fight is over. Write your closing post."

    @property
    def can_concede(self) -> bool:
        return bool(
            self.seat and self.fight.phase == Phase.LIVE and not self.fight.standing.fighters[self.seat.number].out
        )

    def _input(self, name: str) -> str:
        return next(iter(self.posted.get(name, [])), "")
