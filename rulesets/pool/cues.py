from rulesets.cues import Cues, Deed

DEEDS = {
    "attack": (Deed.ATTACK,),
    "defence": (Deed.GUARD,),
    "weight": (Deed.CHARGE, Deed.PIN),
    "strength": (Deed.GRAB, Deed.PUSH),
    "speed": (Deed.FLEE, Deed.HURRY),
    "resistance": (Deed.ENDURE,),
}

CUES = Cues(
    "stat",
    {
        "attack": "attack punch kick strike hit jab swing slap chop slash stab thrust lunge uppercut headbutt throw "
        "trip sweep counter smack pummel",
        "defence": "defend dodge parry block duck deflect evade sidestep twist weave guard swerve wriggle fend avoid",
        "weight": "charge stamp stomp pin barge ram tackle slam flatten trample squash barrel bowl topple",
        "strength": "lift grip grab seize hold heave haul squeeze wrestle grapple shove push drag wrench hurl crush",
        "speed": "run sprint dash dart flee chase race bolt rush scramble retreat escape leap outrun hurry",
        "resistance": "endure resist withstand brace grit weather absorb outlast persevere suffer shrug",
    },
    moves={deed: [{"stat": stat}] for stat, deeds in DEEDS.items() for deed in deeds} | {Deed.REST: [{"rest": True}]},
)
