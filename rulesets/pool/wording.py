"""How the referee names what a fighter tries."""

from rulesets.pool.state import State
from rulesets.words import titled

DEEDS = {  # as the attacker, and as the defender
    "attack": ("strikes", "strikes back"),
    "defence": ("looks for a counter", "guards"),
    "weight": ("puts their bulk behind it", "stands firm"),
    "strength": ("uses sheer force", "meets it with force"),
    "speed": ("closes in fast", "tries to outpace it"),
    "resistance": ("tries to wear the other down", "tries to endure it"),
}


def attempt(state: State, seat: int) -> str:
    """Completes “Ash …”."""
    fighter = state.fighters[seat]
    assert fighter.stat
    deed = "tries to get clear and rest" if fighter.resting else DEEDS[fighter.stat][seat == state.defender]
    return f"{deed} ({titled(fighter.stat)} {fighter.stats[fighter.stat]})"
