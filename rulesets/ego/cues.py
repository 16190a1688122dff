from rulesets.cues import Cues, Deed

# An Ego Move costs EP, so only its name suggests it: a heavy blow in the story is still a plain attack.
CUES = Cues(
    moves={
        Deed.ATTACK: [{"action": "attack"}],
        Deed.THREATEN: [{"action": "taunt"}],
        Deed.BOAST: [{"action": "self_assure"}, {"action": "taunt"}],
        Deed.GUARD: [{"brace": {}, "action": "wait"}, {"brace": {}}],
        Deed.DODGE: [],
        Deed.REST: [{"action": "momentai"}, {"action": "wait"}],
        Deed.WAIT: [{"action": "wait"}],
    },
    everyday="power precision stinger combo unique finisher normal defensive calm aggressive passive special final "
    "heal reflect",
)
