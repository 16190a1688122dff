"""What a move looks like from outside, in terms that every ruleset can use."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto


class Manner(Enum):
    STRIKE = auto()
    HEAVY = auto()
    QUICK = auto()
    PRECISE = auto()
    GRAPPLE = auto()
    CHARGE = auto()
    SPELL = auto()
    SHOOT = auto()
    WEAR_DOWN = auto()

    TAUNT = auto()
    TRICK = auto()
    GUARD = auto()
    RECOVER = auto()
    CONJURE = auto()
    BIDE = auto()
    SCENE = auto()
    FLEE = auto()

    REACT = auto()
    DODGE = auto()
    BLOCK = auto()
    COUNTER = auto()


# Each key lists answers that a move must hold, at any depth: "action=attack strong=True". The first that fits wins.
Manners = Mapping[str, Manner]

# What an action's name says, where a ruleset or a rulebook says nothing.
USUAL_NAMES = {
    Manner.GRAPPLE: "grab grapple wrestle",
    Manner.CHARGE: "push shove charge tackle",
    Manner.SPELL: "spell blast",
    Manner.SHOOT: "shoot",
    Manner.TAUNT: "taunt intimidate threaten provoke",
    Manner.TRICK: "trick feint bluff",
    Manner.GUARD: "defend guard",
    Manner.RECOVER: "rest recover heal",
    Manner.BIDE: "wait pass",
    Manner.SCENE: "interact",
    Manner.FLEE: "flee escape",
    Manner.DODGE: "dodge evade",
    Manner.BLOCK: "block parry",
    Manner.COUNTER: "counter",
}
USUAL: Manners = {f"action={name}": manner for manner, names in USUAL_NAMES.items() for name in names.split()}


def manner_of(move: Mapping[str, object], manners: Manners) -> Manner | None:
    answers = set(_answers("", move))
    known = (*manners.items(), *USUAL.items())
    return next((manner for wanted, manner in known if answers.issuperset(wanted.split())), None)


def _answers(key: str, value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        for inner_key, inner in value.items():
            yield from _answers(inner_key, inner)
    elif isinstance(value, list):
        for item in value:
            yield from _answers(key, item)
    else:
        yield f"{key}={value}"
