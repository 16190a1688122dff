from fights.core.changes import Refused
from fights.models import Fight, Phase
from rulesets.odds import Forecast, forecast


def odds_of(fight: Fight, seat: int, move: object, *, at_a_glance: bool = False) -> Forecast | None:
    """None if the move has no dice and no damage ahead. Raises `Refused`, or `Illegal` for the move."""
    if not fight.shows_odds:
        raise Refused("The odds are hidden in this fight.")
    if fight.phase != Phase.LIVE:
        raise Refused("There are odds only while a fight is under way.")
    sides = [each.side for each in fight.cast]
    return forecast(fight.rules, fight.current_state, sides, seat, move, at_a_glance=at_a_glance)
