"""What a fighter carries from one fight into the next."""

from collections import Counter

from rulesets.d100.answers import damage_waiting
from rulesets.d100.parts import share
from rulesets.d100.state import Fighter, State
from rulesets.d100.stats import max_fate
from rulesets.ruleset import Json

FATE_HOURS = 24


def carried_over(state: State, hours: int) -> Json:
    """The options of a fight that begins this many hours after this one."""
    fighters = state.fighters
    waits = [[wait - hours for wait in _fate_waits(each) if wait > hours] for each in fighters]
    return {
        "starting_hp": [_rested_hp(state, each, hours) for each in fighters],
        "starting_fate": [max_fate(each.stats["luck"]) - len(waits[each.seat]) for each in fighters],
        "fate_hours": [max(own, default=0) for own in waits],
        "fate_sooner": [
            {"seat": seat, "fate": fate, "hours": wait}
            for seat, own in enumerate(waits)
            for wait, fate in Counter(own).items()
            if wait < max(own)
        ],
        "weak_hours": [max(0, each.weak_hours - hours) for each in fighters],
    }


def fate_sooner(options: Json, seat: int) -> list[int]:
    return sorted(row["hours"] for row in options["fate_sooner"] if row["seat"] == seat for _ in range(row["fate"]))


def _rested_hp(state: State, fighter: Fighter, hours: int) -> int:
    # Ending a fight is no way out of a hit. Only the round limit is, unless `last_word` has answered it already.
    waiting = 0 if state.is_at_the_limit else damage_waiting(state, fighter)
    healed = share(fighter.stats["vitality"] * hours, 10)
    return max(1, min(fighter.max_hp, fighter.hp - fighter.unanswered - waiting + healed))


def _fate_waits(fighter: Fighter) -> list[int]:
    """For each point of fate that is missing, oldest first, the hours until it returns."""
    full = max_fate(fighter.stats["luck"])
    from_before = [*fighter.fate_sooner, *[fighter.fate_hours] * full][: full - fighter.starting_fate]
    return [*from_before, *[FATE_HOURS] * full][: full - fighter.fate]
