"""The desk: the composer, and whatever else on a fight's page is for one player's eyes."""

import json
from typing import NamedTuple

from django.utils.functional import cached_property

from accounts.models import Player
from characters.models import Character
from fights.core.admission import is_cut_off
from fights.core.challenges import can_call_off, places_for, places_for_anyone
from fights.core.clock.choices import choices_for
from fights.core.rematches import carried_over, edited_fighters, fingerprint, likely_start
from fights.core.rulings.proposals import open_proposal, yet_to_agree
from fights.models import Fight, Phase, Proposal, Seat
from fights.pages.composer import Composer
from fights.pages.move_line import move_line
from fights.pages.odds import figures_for, quick_figures
from fights.pages.writing import RollForm
from fights.practice.odds.figures import Figures
from fights.practice.sparring.lessons import Lesson, lesson_for
from fights.practice.sparring.narrator.notices import why_phrases
from fights.practice.sparring.narrator.styles import is_narrated
from fights.practice.sparring.partner import owes_prose
from rulesets.status import Standing


class Sealed(NamedTuple):
    """A sealed post, as its own writer is shown it."""

    seat: Seat | None
    byline: str
    text: str
    line: str
    is_the_speakers: bool


class Desk:
    def __init__(self, composer: Composer, drawn_at: int | None = None) -> None:
        """`drawn_at` is the fight's version when the page last drew its desk. Only what differs is drawn again."""
        self.composer = composer
        self.fight: Fight = composer.fight
        self.player: Player = composer.player
        self.is_referee = self.player.pk == self.fight.referee_id
        self.rules_alone = self.fight.is_ruled_by(self.player)
        self.only_judges = not self.fight.is_run_by(self.player)
        # A player with several fighters may have changed who is speaking, which the free roll follows.
        self.setup_differs = drawn_at is None or drawn_at < self.fight.setup_version or composer.has_several_voices
        self.play_differs = self.setup_differs or drawn_at != self.fight.version

    @cached_property
    def is_cut_off(self) -> bool:
        return is_cut_off(self.fight, self.player)

    @property
    def others(self) -> str:
        """What to call the others at the table, by player id, as JSON."""
        if self.is_cut_off:
            return "{}"
        names = {seat.player_id: seat.name for seat in reversed(self.fight.cast)}
        names |= {judge.player_id: str(judge) for judge in self.fight.panel}
        names[self.fight.referee_id] = "The referee"
        return json.dumps({player: name for player, name in names.items() if player and player != self.player.pk})

    @property
    def has_joined(self) -> bool:
        return all(seat.salt for seat in self.composer.seats)

    @property
    def sealed_posts(self) -> list[Sealed]:
        shown = []
        for sealed in self.composer.all_sealed:
            post = sealed.as_post()
            line = move_line(self.composer.prompt_of(sealed).fields) if post.seat else ""
            shown.append(Sealed(post.seat, post.byline, post.text, line, sealed == self.composer.sealed))
        return shown

    @property
    def has_open_places(self) -> bool:
        return bool(places_for(self.fight, None))

    @property
    def has_places_for_anyone(self) -> bool:
        return bool(places_for_anyone(self.fight))

    @property
    def kept_places(self) -> list[Seat]:
        """Only the referee, who typed those names, is shown them before the players have joined."""
        return [seat for seat in places_for(self.fight, None) if seat.invited_id] if self.is_referee else []

    @property
    def asked_to_roll(self) -> list[Seat]:
        return [seat for seat in self.composer.seats if seat.asked_roll] if self.fight.phase == Phase.LIVE else []

    @property
    def can_call_off(self) -> bool:
        return can_call_off(self.fight, self.player)

    @property
    def untold(self) -> list[int]:
        """Posts with a place under the roll that this player has yet to fill."""
        if not any(seat.last_place for seat in self.composer.seats):
            return []
        places = self.fight.posts.filter(teller__in=self.composer.seats, telling="", is_hidden=False)
        return sorted(places.order_by().values_list("number", flat=True))

    @property
    def own_last_post(self) -> int | None:
        if self.composer.seats:
            return max(seat.last_prose for seat in self.composer.seats)
        return self.fight.posts.filter(author=self.player).exclude(text="").values_list("number", flat=True).last()

    @property
    def roll_form(self) -> RollForm:
        return RollForm(self.fight, self.player, seat=self.composer.seat_number)

    @cached_property
    def proposal(self) -> Proposal | None:
        return open_proposal(self.fight)

    @property
    def owes_proposal_an_answer(self) -> bool:
        return self.proposal is not None and (
            self.rules_alone or self.player.pk in yet_to_agree(self.fight, self.proposal)
        )

    @property
    def can_query(self) -> bool:
        """Whether an opponent made the last move."""
        own_sides = [seat.side for seat in self.composer.seats]
        opponents = [seat for seat in self.fight.cast if own_sides and seat.side not in own_sides]
        return any(seat.last_move == self.fight.moves > 0 for seat in opponents)

    @property
    def lesson(self) -> Lesson | None:
        return lesson_for(self.fight, self.player)

    @property
    def is_narrated(self) -> bool:
        return is_narrated(self.fight)

    @property
    def partner_is_writing(self) -> bool:
        return owes_prose(self.fight)

    @cached_property
    def why_phrases(self) -> str:
        return why_phrases(self.fight)

    @property
    def asked_for_odds(self) -> bool:
        """By the button of a browser with no JavaScript."""
        return self.composer.posted.get("update") == ["odds"]

    @cached_property
    def odds(self) -> Figures | None:
        return figures_for(self.composer) if self.asked_for_odds else quick_figures(self.composer)

    @property
    def clock_choices(self) -> list[str]:
        return choices_for(self.fight, self.player)

    @cached_property
    def rematch(self) -> Fight | None:
        return Fight.objects.filter(follows=self.fight).exclude(phase=Phase.CALLED_OFF).first()

    @property
    def owes_rematch_an_answer(self) -> bool:
        return self.rematch is not None and not all(seat.salt for seat in self.rematch.seats_of(self.player))

    @property
    def can_offer_rematch(self) -> bool:
        all_are_here = all(seat.player for seat in self.fight.cast) and not self.fight.has_banned_person
        return all_are_here and bool(self.composer.seats) and not self.fight.has_block

    @cached_property
    def edited(self) -> dict[Seat, Character]:
        return edited_fighters(self.fight)

    @property
    def edits(self) -> str:
        return fingerprint(self.edited)

    @property
    def carried_start(self) -> Standing | None:
        """How an offered sequel would begin."""
        return likely_start(self.fight) if self.fight.is_sequel else None

    @property
    def story_can_go_on(self) -> bool:
        return carried_over(self.fight, 0) is not None
