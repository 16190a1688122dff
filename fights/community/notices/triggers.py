"""Which changes to a fight are news, and to whom. It compares the fight with a snapshot from the change before."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil

from accounts.models import Player
from fights.community.notices.models import Kind, Notice, Snapshot
from fights.community.notices.telling import notify
from fights.core.rulings.consent import open_proposal, yet_to_agree
from fights.models import ClockStage, Fight, Phase, Post, Seat
from rulesets.words import listed, named, who

logger = logging.getLogger(__name__)


def tell_of_change(fight: Fight, **signal: Any) -> None:
    if fight.is_sparring:  # the partner answers while its opponent is still looking
        return
    try:
        with transaction.atomic():  # a savepoint, so that a fault here leaves the move standing
            Change(fight).tell()
    except Exception:
        logger.exception("Could not make the notices for fight %s", fight.pk)


def tell_of_challenge(fight: Fight) -> None:
    """Tells the player whom a new challenge names. They have not asked for it, so a mature one keeps its title back."""
    if fight.challenged:
        notify(
            players=[fight.challenged],
            fight=None if fight.is_mature else fight,
            kind=Kind.CHALLENGE,
            text=f"{fight.host} challenges you to a {'mature ' * fight.is_mature}fight, under {fight.ruleset_name}.",
            path=reverse("challenge_received", args=[fight.pk]),
            once=f"named in {fight.pk}",
        )


def retire_challenge(fight: Fight) -> None:
    Notice.objects.filter(player=fight.challenged_id, path=reverse("challenge_received", args=[fight.pk])).mark_read()


def tell_of_wish_to_list(fight: Fight, player: Player) -> None:
    """Each of the others is asked once at most."""
    notify(
        players=[seat.player for seat in fight.yet_to_agree_to_listing],
        fight=fight,
        kind=Kind.PROPOSAL,
        text=f"{player} would like to list this fight for anyone to watch. If you agree, say so under “Share”.",
        path=fight.get_absolute_url(),
        once="listing",
    )


class Change:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.before = Snapshot.objects.filter(fight=fight).first() or _as_first_offered(fight)
        self.joined = [seat for seat in fight.cast if seat.salt]
        self.newcomers = [seat for seat in self.joined if seat.number not in self.before.joined]
        self.awaited = (
            set() if fight.has_ended or fight.paused_by else _players(seat for seat in fight.cast if seat.owes)
        )
        self.newly_awaited = self.awaited - set(self.before.awaited)
        self.everyone = _players(fight.cast) | ({fight.referee_id} if fight.referee_id else set())

        # Whoever made the change knows of it.
        self.actors = _players(self.newcomers)
        if fight.referee_id and self.before.phase == Phase.OPEN and not (self.before.has_referee or self.newcomers):
            self.actors.add(fight.referee_id)
        self.path = fight.get_absolute_url()
        if fight.last_number and self.before.phase != Phase.OPEN:
            self.path = Post(fight=fight, number=fight.last_number).get_absolute_url()
        posts = fight.posts.filter(number__gt=self.before.last_number).values_list("author", "move")
        new_posts = list(posts) if fight.last_number > self.before.last_number else []
        self.actors |= {author for author, _ in new_posts if author}
        self.may_propose = any(move is None for _, move in new_posts)

    def tell(self) -> None:
        self._retire_old_news()
        phase, was = self.fight.phase, self.before.phase
        if phase == Phase.OPEN:
            self._tell_of_kept_places()
        elif phase == Phase.LIVE and was == Phase.OPEN:
            self._tell_of_beginning()
        elif phase == Phase.LIVE:
            for player_id in self.newly_awaited:
                self._tell({player_id}, Kind.TURN, self._turn_of(player_id))
            self._tell_of_proposal()
            self._tell_of_deadline()
        elif phase == Phase.OVER and was != Phase.OVER:
            self._tell(self.everyone, Kind.RESULT, f"{self.fight.headline}.")
        elif self.fight.is_declined and was == Phase.OPEN:
            self._tell(self.everyone, Kind.CHALLENGE, "The challenge was declined.")
        if self.fight.challenged_id and was == Phase.OPEN != phase:
            retire_challenge(self.fight)
        self._take_snapshot()

    def _retire_old_news(self) -> None:
        """A call to act goes unsent, and stops counting, once it has been answered or has lost its point."""
        excused = Q(player__in=set(self.before.awaited) - self.awaited, kind__in=(Kind.TURN, Kind.CHALLENGE))
        unread = Notice.objects.filter(fight=self.fight).unread()
        unread.filter(excused | Q(player__in=self.actors)).update(read_at=timezone.now())

    def _tell_of_kept_places(self) -> None:
        offer = "A place is kept for you."
        if self.fight.follows_id and self.joined:
            offer = f"{_names(self.joined)} {'offers' if len(self.joined) == 1 else 'offer'} a rematch."
        self._tell(self.newly_awaited, Kind.CHALLENGE, offer)

    def _tell_of_beginning(self) -> None:
        begun = (
            f"{_names(self.newcomers)} accepted, and the fight has begun." if self.newcomers else "The fight has begun."
        )
        for player_id in self.awaited:
            self._tell({player_id}, Kind.CHALLENGE, f"{begun} {self._turn_of(player_id)}")
        self._tell(self.everyone - self.awaited, Kind.CHALLENGE, f"{begun} {self.fight.headline}.")

    def _tell_of_proposal(self) -> None:
        proposal = open_proposal(self.fight) if self.may_propose else None
        if proposal and proposal.post.number > self.before.last_number:
            asked = yet_to_agree(self.fight, proposal) | (self.everyone - _players(self.fight.cast))
            self._tell(asked, Kind.PROPOSAL, f"{proposal.post.byline} proposes: {proposal.wording}.")

    def _tell_of_deadline(self) -> None:
        fight = self.fight
        once = f"{fight.clock_stage} {fight.deadline}"
        if fight.clock_stage == ClockStage.REMINDED and fight.deadline:
            left = timeuntil(fight.deadline + timedelta(seconds=30), depth=1)
            for player_id in self.awaited:
                self._tell({player_id}, Kind.DEADLINE, f"{self._turn_of(player_id)} You have {left} left.", once)
        elif fight.clock_stage == ClockStage.OVERDUE:
            self._tell(self.awaited, Kind.DEADLINE, "Your deadline has passed, but you can still post.", once)
            waiting = f"The deadline has passed: {fight.headline}. What happens next is up to you."
            self._tell(self.everyone - self.awaited, Kind.DEADLINE, waiting, once)

    def _turn_of(self, player_id: int) -> str:
        duties = self.fight.standing.duties
        seats = [seat.number for seat in self.fight.cast if seat.player_id == player_id and seat.number in duties]
        return f"Your turn: {listed(f'{who(seat)} to {duties[seat].task}' for seat in seats)}."

    def _tell(self, player_ids: set[int], kind: Kind, text: str, once: str = "") -> None:
        if others := player_ids - self.actors:
            notify(
                players=[person for person in self.fight.people if person.pk in others],
                fight=self.fight,
                kind=kind,
                text=named(text, self.fight.names),
                path=self.path,
                once=once or f"version {self.fight.version}",
            )

    def _take_snapshot(self) -> None:
        now = self.before
        now.phase, now.last_number = self.fight.phase, self.fight.last_number
        now.joined, now.awaited = [seat.number for seat in self.joined], sorted(self.awaited)
        now.has_referee = bool(self.fight.referee_id)
        now.save()


def _as_first_offered(fight: Fight) -> Snapshot:
    """A challenger sits down as the fight is made, which is not a change to it. Other fights start empty."""
    has_challenger = not fight.follows_id and fight.host != fight.referee
    return Snapshot(fight=fight, phase=Phase.OPEN, last_number=0, joined=[0] if has_challenger else [], awaited=[])


def _players(seats: Iterable[Seat]) -> set[int]:
    return {seat.player_id for seat in seats if seat.player_id}


def _names(seats: Iterable[Seat]) -> str:
    return listed(who(seat.number) for seat in seats)
