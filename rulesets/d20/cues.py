from rulesets.cues import Answers, Cues, Deed


def _by(attribute: str, *actions: str) -> list[Answers]:
    """The attribute alone is for resisting, and for an action that the player has chosen."""
    return [*({"action": action, "attribute": attribute} for action in actions), {"attribute": attribute}]


CUES = Cues(
    "attribute",
    {
        "strength": "smash slam shove push grab seize grip heave haul lift wrestle grapple punch hammer crush charge "
        "tackle wrench hurl swing barge",
        "technique": "aim feint thrust lunge riposte stab slash slice jab flick disarm fence pierce",
        "endurance": "block parry brace endure withstand absorb grit weather guard shield outlast shrug",
        "presence": "taunt threaten glare stare sneer mock roar bellow intimidate bluff boast command persuade scoff",
        "agility": "dodge duck sidestep leap jump dart dive tumble spin vault weave slip evade twist spring dash run "
        "flee swerve",
    },
    moves={
        Deed.ATTACK: [{"action": "attack"}],
        Deed.HEAVY_BLOW: _by("strength", "attack"),
        Deed.PRECISE_BLOW: _by("technique", "attack"),
        Deed.SHOOT: _by("technique", "attack"),
        Deed.QUICK_BLOW: _by("agility", "attack"),
        Deed.GRAB: _by("strength", "grab"),
        Deed.PUSH: _by("strength", "push"),
        Deed.THREATEN: _by("presence", "intimidate"),
        Deed.PERSUADE: _by("presence", "test"),
        Deed.GUARD: [{"action": "defend"}, *_by("endurance")],
        Deed.DODGE: [{"action": "defend"}, *_by("agility")],
        Deed.WAIT: [{"action": "defend"}],
        Deed.FLEE: _by("agility", "flee"),
        Deed.HURRY: _by("agility"),
        Deed.USE_THE_SCENE: [{"action": "interact"}],
    },
    everyday="test",
)
