from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.d20.conditions import EDGE, GUARDING, HELD, OFF_BALANCE, SHAKEN, Condition
from rulesets.d20.sheet import ATTRIBUTES
from rulesets.words import listed

ANY = tuple(ATTRIBUTES)
STRONG_DAMAGE = 1
NATURAL_20_DAMAGE = 2


@dataclass(frozen=True)
class Action:
    """What an action does if it succeeds. One with no attributes is not resisted, and always does."""

    label: str
    verb: str
    acts_with: Sequence[str] = ()
    resisted_with: Sequence[str] = ()
    damage: int = 0
    target_is: Condition | None = None
    actor_is: Condition | None = None
    escapes: bool = False
    story: str = ""

    @property
    def effect(self) -> str:
        parts = [f"deals {self.damage} damage"] if self.damage else []
        if self.target_is:
            parts.append(f"leaves them {self.target_is.key}")
        if self.actor_is:
            parts.append("gives you an edge" if self.actor_is is EDGE else f"leaves you {self.actor_is.key}")
        if self.escapes:
            parts.append("ends the fight with no winner")
        return f"{self.story} {listed(parts).capitalize()}{'.' * bool(parts)}".strip()


ACTIONS = {
    "attack": Action("Attack", "attacks", ("strength", "technique", "agility"), ("agility", "endurance"), damage=2),
    "grab": Action("Grab", "tries a grab", ("strength",), ("strength", "agility"), target_is=HELD),
    "push": Action("Push", "tries a push", ("strength",), ("strength", "endurance"), damage=1, target_is=OFF_BALANCE),
    "intimidate": Action(
        "Intimidate", "tries to intimidate", ("presence",), ("presence", "endurance"), target_is=SHAKEN
    ),
    "skill": Action("Use a skill", "tries a skill", ANY, ANY, target_is=OFF_BALANCE, actor_is=EDGE),
    "test": Action("Test", "tries something", ANY, ANY, story="Settles a point of the story, such as a bluff."),
    "defend": Action("Defend", "takes a defensive stance", actor_is=GUARDING, story="No roll."),
    "interact": Action("Use the scene", "makes use of the surroundings", actor_is=EDGE, story="No roll."),
    "flee": Action("Flee", "tries to flee", ("agility",), ("agility",), escapes=True),
}
