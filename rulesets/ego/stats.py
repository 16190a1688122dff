"""Current stats, which are worked out each time they are needed."""

from rulesets.ego.stances import Role
from rulesets.ego.state import Fighter

STATS = {
    "skill": "Landing blows and dodging them. It is also the size of your die.",
    "physique": "Dealing damage, and shrugging it off.",
    "ego": "The EP that you gain for each hit or dodge.",
}
EP_TO_LOSE_A_SKILL = 10


def half_up(number: int) -> int:
    return (number + 1) // 2


def current(fighter: Fighter, stat: str, role: Role, move_bonus: int = 0) -> int:
    if is_given_up(fighter, stat, role):
        return 0
    return max(0, fighter.stats[stat] + sum(changes(fighter, stat, role).values()) + move_bonus)


def is_given_up(fighter: Fighter, stat: str, role: Role) -> bool:
    return role == "defending" and fighter.stance.gives_up == stat


def changes(fighter: Fighter, stat: str, role: Role) -> dict[str, int]:
    """What moves a stat from the sheet's value, by cause."""
    brace = fighter.brace if role == "defending" and stat != "ego" else None
    return {
        "ep": -carelessness(fighter) if stat == "skill" else 0,
        "drain": -fighter.drain.get(stat, 0),
        "stance": fighter.stance.bonus(stat, role),
        "brace": brace.bonus if brace else 0,
    }


def carelessness(fighter: Fighter) -> int:
    skill = fighter.stats["skill"]
    return min(fighter.ep // EP_TO_LOSE_A_SKILL, skill - half_up(skill))


def current_ego(fighter: Fighter) -> int:
    return current(fighter, "ego", "attacking")  # Ego is the same in either role


def gain_ego(fighter: Fighter, times: int = 1) -> int:
    """Gives a fighter their Ego in EP, and returns how much that came to."""
    ego = current_ego(fighter)
    gained = times * (ego // 2 if fighter.stance.halves_ep_gained else ego)
    fighter.ep += gained
    return gained
