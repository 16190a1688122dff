"""Awards and new titles. One player proposes, and it stands when the others agree. A referee needs nobody's leave."""

from collections.abc import Iterable

from accounts.models import Player
from fights.community.notices.models import Kind, Notice
from fights.community.notices.telling import notify
from fights.community.profiles.models import Award, AwardKind, Renaming
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.core.listing import announce_to_lobby
from fights.models import Fight, Outcome, Phase

MOST_PROPOSED = 100  # of each kind in one fight, whatever became of them
STANDING = (Outcome.OPEN, Outcome.AGREED)

Proposed = Award | Renaming


def can_have_awards(fight: Fight) -> bool:
    return fight.phase == Phase.OVER and not fight.is_sparring


def waiting(fight: Fight) -> list[Proposed]:
    """It takes no query for an ordinary fight that is under way."""
    renamings = fight.renamings.filter(outcome=Outcome.OPEN) if fight.has_renaming else []
    awards = fight.awards.filter(outcome=Outcome.OPEN).select_related("seat") if can_have_awards(fight) else []
    return [*renamings, *awards]


def propose_award(*, fight_id: int, player: Player, seat: int, kind: AwardKind, text: str, points: int | None) -> None:
    """To propose what is waiting already is to agree to it."""
    with locked_fight(fight_id, by=player) as fight:
        if not can_have_awards(fight):
            raise Refused("Awards are for a fight that is over, and not for sparring.")
        terms = {"seat": fight.cast[seat], "kind": kind, "text": text, "points": points}
        award = fight.awards.filter(**terms, outcome__in=STANDING).first() or Award(fight=fight, writer=player, **terms)
        if not award.pk and not fight.is_ruled_by(player) and award.yet_to_agree == [player]:
            raise Refused("An award needs another player's agreement, and nobody else is here to give it.")
        _propose(fight, award, player)


def propose_title(*, fight_id: int, player: Player, title: str) -> None:
    """It takes the place of one that the same player proposed before."""
    with locked_fight(fight_id, by=player) as fight:
        earlier = fight.renamings.filter(outcome=Outcome.OPEN).first()
        if earlier and earlier.text == title:
            _propose(fight, earlier, player)
        elif title != fight.title:
            if earlier and player != earlier.writer and not fight.is_ruled_by(player):
                raise Refused("Another title is waiting for its answer.")
            if earlier:
                _close(fight, earlier, Outcome.WITHDRAWN)
            _propose(fight, Renaming(fight=fight, writer=player, text=title), player)


def answer(*, proposed: Proposed, player: Player, agrees: bool) -> None:
    with locked_fight(proposed.fight_id, by=player) as fight:
        _check_has_a_say(fight, player)
        proposed.refresh_from_db()
        proposed.fight = fight
        if proposed.outcome != Outcome.OPEN:  # a second tap needs no answer, but one that came too late does
            if agrees != (proposed.outcome == Outcome.AGREED):
                raise Refused(f"That was closed before you answered. {proposed.get_outcome_display()}")
        elif agrees:
            _agree(fight, proposed, player)
        elif player == proposed.writer:
            _close(fight, proposed, Outcome.WITHDRAWN)
        else:
            _close(fight, proposed, Outcome.DECLINED)
            _tell([proposed.writer], proposed, Kind.RESULT, f"{_what(proposed)} was declined.")


def lapse_all(fight: Fight) -> None:
    """For a locked fight whose players can no longer answer each other."""
    for proposed in waiting(fight):
        _close(fight, proposed, Outcome.LAPSED)


def _propose(fight: Fight, proposed: Proposed, player: Player) -> None:
    _check_has_a_say(fight, player)
    if not proposed.pk and type(proposed).objects.filter(fight=fight).count() >= MOST_PROPOSED:
        raise Refused(f"This fight has had {MOST_PROPOSED} of these proposed, which is the most that it can.")
    if proposed.outcome == Outcome.OPEN:
        _agree(fight, proposed, player)


def _agree(fight: Fight, proposed: Proposed, player: Player) -> None:
    proposed.agreed = sorted({*proposed.agreed, *(seat.number for seat in fight.seats_of(player))})
    proposed.save()
    if not fight.is_ruled_by(player) and proposed.yet_to_agree:
        fight.has_renaming |= isinstance(proposed, Renaming)
        _tell(proposed.yet_to_agree, proposed, Kind.PROPOSAL, f"{_what(proposed)} waits for your answer.")
        return
    _close(fight, proposed, Outcome.AGREED)
    if isinstance(proposed, Renaming):
        fight.title = proposed.text
        announce_to_lobby()
    others = [person for person in fight.people if person != player and fight.is_run_by(person)]
    _tell(others, proposed, Kind.RESULT, f"{_what(proposed)} now stands.")


def _close(fight: Fight, proposed: Proposed, outcome: Outcome) -> None:
    proposed.outcome = outcome
    proposed.save(update_fields=["outcome"])
    fight.has_renaming &= not isinstance(proposed, Renaming)
    Notice.objects.filter(fight=fight, once=f"{Kind.PROPOSAL}:{fight.pk}:{_key(proposed)}").mark_read()


def _check_has_a_say(fight: Fight, player: Player) -> None:
    if not fight.is_run_by(player):
        raise Refused("That is for the players, or the referee, to decide.")
    check_may_write(fight, player)


def _tell(players: Iterable[Player | None], proposed: Proposed, kind: Kind, text: str) -> None:
    path = f"{proposed.fight.get_absolute_url()}#latest"
    notify(players=players, fight=proposed.fight, kind=kind, text=text, path=path, once=_key(proposed))


def _key(proposed: Proposed) -> str:
    return f"{proposed._meta.model_name} {proposed.pk}"


def _what(proposed: Proposed) -> str:
    """A notice quotes nobody's words."""
    return f"An award to {proposed.seat}" if isinstance(proposed, Award) else "A new title for this fight"
