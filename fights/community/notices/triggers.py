"""Which changes to a fight are news, and to whom. It follows each change after its commit."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil

from accounts.models import Player
from fights.community.notices.announcing import fights as announcing
from fights.community.notices.models import Kind, Notice
from fights.community.notices.telling import notify
from fights.core.admission import kept_from
from fights.core.following import Follower
from fights.core.rulings.proposals import open_proposal, yet_to_agree
from fights.models import Change, ClockStage, Fight, Judge, Phase, Post, Seat
from rulesets.words import listed, named, who
from runtime.rows import has_rows, is_an_id, update_rows

OF_A_CHANGE = "version "  # in the `once` of each notice that the follower makes


def tell_of_challenge(fight: Fight) -> None:
    """Tells those whom a new challenge names. They have not asked for it, so a mature one keeps its title back."""
    if fight.named_ids:
        asks = "challenges" if fight.challenged_id else "invites"
        notify(
            players=list(Player.objects.filter(pk__in=fight.named_ids)),
            fight=None if fight.is_mature else fight,
            kind=Kind.CHALLENGE,
            text=f"{fight.host} {asks} you to a {'mature ' * fight.is_mature}fight, under {fight.ruleset_name}.",
            path=_challenge_path(fight),
            once=f"named in {fight.pk}",
        )


def retire_challenge(fight: Fight, player_ids: Iterable[int]) -> None:
    Notice.objects.filter(player__in=player_ids, path=_challenge_path(fight)).mark_read()


def tell_of_place_declined(fight: Fight, player: Player) -> None:
    """A challenge that is declined is called off, and its follower tells of that."""
    if fight.challenged_id:
        return
    Notice.objects.filter(player=player, path=_challenge_path(fight)).delete()  # it would lead nowhere now
    if fight.referee and fight.phase == Phase.OPEN:
        text = "A player has declined their place. It is now open to whoever has the link."
        path, once = fight.get_absolute_url(), f"declined at {fight.version}"
        notify(players=[fight.referee], fight=fight, kind=Kind.CHALLENGE, text=text, path=path, once=once)


def _challenge_path(fight: Fight) -> str:
    return reverse("challenge_received", args=[fight.pk])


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


class ChangeNotices:
    """The fight may have moved on since the change. What has lost its point by then goes untold."""

    def __init__(self, fight: Fight, change: Change) -> None:
        self.fight, self.change = fight, change
        self.referee = {fight.referee_id} if fight.referee_id else set()
        self.everyone = _players([*fight.cast, *fight.panel]) | self.referee
        self.called = fight.awaited.intersection(change.called)

    def tell(self) -> None:
        self._retire_old_news()
        fight, phase, was = self.fight, self.change.phase, self.change.phase_before
        if phase == Phase.OPEN == fight.phase:
            self._tell_of_kept_places()
        elif phase == Phase.LIVE == fight.phase and was == Phase.OPEN:
            self._tell_of_beginning()
        elif phase == Phase.LIVE == fight.phase:
            for player_id in self.called:
                self._tell({player_id}, Kind.TURN, self._turn_of(player_id))
            self._tell_of_ruling()
            self._tell_of_proposal()
            self._tell_of_deadline()
        elif phase == Phase.OVER != was:
            self._tell(self.everyone, Kind.RESULT, f"{fight.headline}.")
        elif phase == Phase.CALLED_OFF and was == Phase.OPEN and fight.is_declined:
            self._tell(self.everyone, Kind.CHALLENGE, "The challenge was declined.")
        if fight.named_ids and was == Phase.OPEN != phase:
            retire_challenge(fight, fight.named_ids)

    def _retire_old_news(self) -> None:
        """A call to act goes unsent, and stops counting, once it has been answered or has lost its point."""
        excused = Q(player__in=self.change.excused, kind__in=(Kind.TURN, Kind.CHALLENGE))
        settled = Q(kind=Kind.PROPOSAL, once__contains=OF_A_CHANGE) if self.change.settled else Q()
        pointless = excused | settled | Q(player__in=self.change.actors)
        unread = Notice.objects.filter(pointless, fight=self.fight, read_at=None)
        is_older = Q(once__contains=OF_A_CHANGE) | Q(created_at__lte=self.change.made_at)
        unread.filter(is_older).update(read_at=timezone.now())

    def _tell_of_kept_places(self) -> None:
        offer, joined = "A place is kept for you.", [seat.number for seat in self.fight.cast if seat.salt]
        if self.fight.follows_id and joined:
            offer = f"{listed(map(who, joined))} {'offers' if len(joined) == 1 else 'offer'} {self.fight.offer}."
        elif self.fight.round_name:
            within = f" within {self.fight.get_pace_display()}" if self.fight.pace else ""
            offer = f"{self.fight.round_name}: {self.fight.billing}. Take your place{within}."
        self._tell(self.called, Kind.CHALLENGE, offer)

    def _tell_of_beginning(self) -> None:
        seated, awaited = self.change.seated, self.fight.awaited
        begun = f"{listed(map(who, seated))} accepted, and the fight has begun." if seated else "The fight has begun."
        for player_id in awaited:
            self._tell({player_id}, Kind.CHALLENGE, f"{begun} {self._turn_of(player_id)}")
        self._tell(self.everyone - awaited, Kind.CHALLENGE, f"{begun} {self.fight.headline}.")

    def _tell_of_ruling(self) -> None:
        """To those whose turn it was already, who may be waiting for it. A call for a roll goes to those asked."""
        if self.change.ruled:
            events = self.fight.posts.get(number=self.change.last_number).events
            news = next(event.text for event in events if event.kind == "ruling")
        elif self.change.settled and not self.fight.has_proposal:
            news = f"The proposal is closed. {self.fight.proposals.latest('pk').get_outcome_display()}"
        else:
            return
        asked = (seat for seat in self.fight.cast if (seat.asked_roll or {}).get("post") == self.change.last_number)
        if self.change.ruled and (rollers := _players(asked)):
            self._tell(rollers, Kind.TURN, news)
            return
        for player_id in self.fight.awaited - self.called:
            self._tell({player_id}, Kind.TURN, f"{news} {self._turn_of(player_id)}")

    def _tell_of_proposal(self) -> None:
        proposal = open_proposal(self.fight) if self.change.proposed else None
        if proposal and proposal.post.number == self.change.last_number:
            asked = yet_to_agree(self.fight, proposal) | self.referee
            self._tell(asked, Kind.PROPOSAL, f"{proposal.post.byline} proposes: {proposal.wording}.")

    def _tell_of_deadline(self) -> None:
        fight, awaited = self.fight, self.fight.awaited
        if self.change.clock_stage != fight.clock_stage or not fight.deadline:
            return
        if fight.clock_stage == ClockStage.REMINDED:
            left = timeuntil(fight.deadline + timedelta(seconds=30), depth=1)
            for player_id in awaited:
                self._tell({player_id}, Kind.DEADLINE, f"{self._turn_of(player_id)} You have {left} left.")
        else:
            self._tell(awaited, Kind.DEADLINE, "Your deadline has passed, but you can still post.")
            waiting = f"The deadline has passed: {fight.headline}. What happens next is up to you."
            self._tell((_players(fight.cast) | self.referee) - awaited, Kind.DEADLINE, waiting)

    def _turn_of(self, player_id: int) -> str:
        if self.fight.standing.judges:
            return "Your turn: the fight waits for you as its judge."
        duties = self.fight.standing.duties
        seats = [seat.number for seat in self.fight.cast if seat.player_id == player_id]
        seats = [seat for seat in seats if seat in self.fight.seats_owing]
        return f"Your turn: {listed(f'{who(seat)} to {duties[seat].task}' for seat in seats)}."

    def _tell(self, player_ids: set[int], kind: Kind, text: str) -> None:
        """Whoever made the change knows of it, and nobody hears of it across a block."""
        actors = Player.objects.filter(pk__in=self.change.actors) if self.fight.has_block else ()
        if others := player_ids.difference(self.change.actors, *map(kept_from, actors)):
            notify(
                players=[person for person in self.fight.people if person.pk in others],
                fight=self.fight,
                kind=kind,
                text=named(text, self.fight.names),
                path=self._path(),
                once=f"{OF_A_CHANGE}{self.change.version}",
            )

    def _path(self) -> str:
        if self.change.last_number and self.change.phase_before != Phase.OPEN:
            return Post(fight=self.fight, number=self.change.last_number).get_absolute_url()
        return self.fight.get_absolute_url()


def _take(fight: Fight, change: Change) -> None:
    ChangeNotices(fight, change).tell()
    announcing.follow(fight, change)


FOLLOWER = Follower("notices", _take)


def read_notices(player: Player, fight_id: int) -> None:
    """The player is looking at the fight, so that goes for the notices which are still to be made, too."""
    FOLLOWER.catch_up(fight_id)
    unread = ("player_id = %s AND fight_id = %s AND read_at IS NULL", player.pk, fight_id)
    if is_an_id(fight_id) and has_rows(Notice, *unread):  # on SQLite, even a write of nothing waits for the lock
        update_rows(Notice, {"read_at": timezone.now()}, *unread)


def _players(places: Iterable[Seat | Judge]) -> set[int]:
    return {place.player_id for place in places if place.player_id}
