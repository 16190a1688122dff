"""Fighting again: afresh, or later in the same story."""

from accounts.models import Player
from fights.core import admission, seating
from fights.core.changes import Refused, locked_fight
from fights.models import Fight, Phase, Seat
from rulesets import engine
from rulesets.ruleset import Json

KEPT_TERMS = (
    *("title", "scene", "content_note", "is_mature"),
    *("ruleset", "pace", "referee", "shows_odds", "is_sparring", "sparring_level"),
)


def rematch(*, fight_id: int, player: Player, hours: int | None = None, salt: str = "") -> Fight:
    """Offers the same players the same seats, or accepts if that was offered already.

    With `hours`, the story goes on that much later, and the ruleset says what the fighters carry into it.
    """
    with locked_fight(fight_id) as old:
        if old.phase != Phase.OVER or not old.seats_of(player):
            raise Refused("A rematch needs a finished fight.")
        Fight.objects.filter(follows=old, phase=Phase.CALLED_OFF).update(follows=None)
        offered = Fight.objects.filter(follows=old).first() or _offer_rematch(old, hours)
        return accept(fight_id=offered.pk, player=player, salt=salt)


def accept(*, fight_id: int, player: Player, salt: str = "") -> Fight:
    """Takes the seats that were kept for the player."""
    with locked_fight(fight_id) as fight:
        if fight.phase == Phase.OPEN:
            admission.check_welcome(fight, player)
            for seat in fight.seats_of(player):
                seating.sit(seat, player, seat.salt or salt)
            seating.begin_if_full(fight)
        return fight


def carried_over(fight: Fight, hours: int) -> Json | None:
    """The options that carry this fight into the next, if its ruleset has any."""
    return engine.sequel(fight.rules, fight.current_state, hours)


def _offer_rematch(old: Fight, hours: int | None) -> Fight:
    # What the old fight was itself handed by an earlier one does not carry a second time.
    options = {key: value for key, value in old.options.items() if key not in (carried_over(old, 0) or {})}
    if hours is not None:
        options |= carried_over(old, hours) or {}
    fight = Fight(follows=old, **{term: getattr(old, term) for term in KEPT_TERMS})
    seating.lay_out(fight, options, [seat.side for seat in old.cast])
    for seat, before in zip(fight.cast, old.cast, strict=True):
        _refill(seat, before, may_have_changed=hours is None)
        seat.player, seat.owes = before.player, True
        seat.save()
    return fight


def _refill(seat: Seat, before: Seat, *, may_have_changed: bool) -> None:
    """Seats the character as it is now, if that is still legal here, and otherwise as it was."""
    fight, now = seat.fight, before.character
    if may_have_changed and now and engine.read_sheet(fight.rules, now.sheet, fight.options, seat.number).ok:
        seating.fill(seat, now, now.sheet, now)
    else:
        seating.fill(seat, before, before.sheet or {}, now)
