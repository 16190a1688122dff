"""What fighters do in stories, whatever the rules. `vocabulary.py` has the words for each."""

from enum import Enum, auto


class Deed(Enum):
    ATTACK = auto()
    HEAVY_BLOW = auto()
    PRECISE_BLOW = auto()
    QUICK_BLOW = auto()
    FEINT = auto()
    SHOOT = auto()
    CAST = auto()
    DISARM = auto()
    CHARGE = auto()
    GRAB = auto()
    PIN = auto()
    STRAIN = auto()
    PUSH = auto()
    THREATEN = auto()
    TAUNT = auto()
    BOAST = auto()
    PERSUADE = auto()
    PLEAD = auto()
    GUARD = auto()
    DODGE = auto()
    ENDURE = auto()
    REST = auto()
    WAIT = auto()
    FLEE = auto()
    HURRY = auto()
    USE_THE_SCENE = auto()
    NOTHING = auto()  # a figure of speech, such as "it strikes me"


# A ruleset that has no move for the first takes it as the second.
BROADER = {
    Deed.HEAVY_BLOW: Deed.ATTACK,
    Deed.PRECISE_BLOW: Deed.ATTACK,
    Deed.QUICK_BLOW: Deed.ATTACK,
    Deed.SHOOT: Deed.ATTACK,
    Deed.CAST: Deed.ATTACK,
    Deed.FEINT: Deed.PRECISE_BLOW,
    Deed.DISARM: Deed.PRECISE_BLOW,
    Deed.CHARGE: Deed.HEAVY_BLOW,
    Deed.GRAB: Deed.ATTACK,
    Deed.PIN: Deed.GRAB,
    Deed.STRAIN: Deed.GRAB,
    Deed.PUSH: Deed.ATTACK,
    Deed.TAUNT: Deed.THREATEN,
    Deed.BOAST: Deed.TAUNT,
    Deed.DODGE: Deed.GUARD,
    Deed.ENDURE: Deed.GUARD,
    Deed.REST: Deed.WAIT,
}

# How likely a deed is to be the point of a post. A glare or a sidestep mostly goes with something else.
DECISIVE = 3.0
WEIGHTS = dict.fromkeys(Deed, DECISIVE) | {
    Deed.PLEAD: 3.5,
    Deed.USE_THE_SCENE: 2.5,
    Deed.STRAIN: 2.5,
    **dict.fromkeys((Deed.THREATEN, Deed.TAUNT, Deed.BOAST, Deed.PERSUADE, Deed.GUARD, Deed.ENDURE, Deed.REST), 2.0),
    Deed.DODGE: 1.5,
    Deed.HURRY: 1.0,
    Deed.WAIT: 1.0,
}


def broadening(deed: Deed) -> list[Deed]:
    return [deed, *broadening(BROADER[deed])] if deed in BROADER else [deed]
