"""A fight in a line of words. All but the summary have seat marks for the fighters' names."""

from typing import TYPE_CHECKING

from fights.models.choices import Phase
from fights.models.judges import judges_name
from rulesets.words import counted, listed, named, who

if TYPE_CHECKING:
    from fights.models.fights import Fight


def billing(fight: "Fight") -> str:
    """Who fights whom."""
    return " against ".join(listed(who(seat.number) for seat in team) for team in fight.teams)


def headline(fight: "Fight") -> str:
    """How things stand."""
    if fight.phase == Phase.OPEN:
        return f"Waiting for {_yet_to_join(fight)}"
    if fight.standing is None or fight.phase == Phase.CALLED_OFF:
        return "Declined" if fight.is_declined else "Called off"
    if fight.standing.result:
        return str(fight.standing.result)
    if fight.paused_by:
        return f"Paused by the {fight.paused_by}"
    if fight.standing.judges:
        return f"Waiting for {listed(map(judges_name, fight.judges_owing))}"
    owed = _moves_owed(fight)
    return f"Sealed by {listed(map(who, fight.sealed_by))}; {owed}" if fight.sealed_by else owed


def offer(fight: "Fight") -> str:
    """What was offered, if it follows another fight. It completes "Ada offers…"."""
    if fight.hours_later is not None:
        return f"to continue the story {counted(fight.hours_later, 'hour')} later, wounds and all"
    return "to continue the story" if fight.is_sequel else "a rematch"


def summary(fight: "Fight") -> str:
    """For a link's preview, which must not give the ending away."""
    stands = "Finished" if fight.phase == Phase.OVER else headline(fight)
    return named(f"{billing(fight)}, under {fight.ruleset_name}. {stands}.", fight.names)


def _yet_to_join(fight: "Fight") -> str:
    missing = [seat.number for seat in fight.cast if not seat.salt]
    if fight.round_name:
        return f"{listed(map(who, missing))} to arrive"
    if len(missing) == 1 and len(fight.cast) == 2:
        return "an opponent"
    return counted(len(missing), "more fighter") if missing else "the referee"


def _moves_owed(fight: "Fight") -> str:
    tasks: dict[str, list[str]] = {}
    for seat in fight.seats_owing:
        tasks.setdefault(fight.standing.duties[seat].task, []).append(who(seat))
    return "; ".join(f"{listed(seats)} to {task}" for task, seats in tasks.items())
