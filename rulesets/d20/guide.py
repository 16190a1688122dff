from collections.abc import Sequence

from rulesets.common import ENDINGS, FIRST_RULE
from rulesets.d20.actions import ACTIONS, ANY, NATURAL_20_DAMAGE, STRONG_DAMAGE
from rulesets.d20.conditions import CONDITIONS
from rulesets.d20.cues import CUES
from rulesets.d20.sheet import ATTRIBUTES
from rulesets.guide import Guide, Preset, ReadyMade, Section
from rulesets.phrases.manners import Manner
from rulesets.words import listed, titled

AS_THE_AUTHOR_HAS_THEM = ("attack", "test")


def _attributes(keys: Sequence[str]) -> str:
    return "Any" if keys == ANY else listed(map(titled, keys), "or") or "None"


SECTIONS = [
    Section(
        "The sheet",
        [
            "Share out +2, +1, 0, 0 and −1 among five attributes. You may also name up to three skills, which "
            "colour the story and carry no numbers [H]. You have 10 HP, and at 0 you have lost."
        ],
        [("Attribute", "Use it for"), *((titled(key), covers) for key, covers in ATTRIBUTES.items())],
    ),
    Section(
        "A turn",
        [
            FIRST_RULE,
            "On your turn you take one action. Your opponent picks how to resist, and you each roll a d20 and add "
            "your attribute. The higher total wins, and the resister wins a tie. A resister who wins stops the "
            "action, and no more. Either way, it is then their turn.",
            "Whatever the totals, a natural 20 beats every other face and a natural 1 loses to every other [H]. "
            "A natural 1 also leaves you off balance [H].",
        ],
    ),
    Section(
        "Actions",
        [
            "The author lets the story decide the attribute. The fixed lists here are ours [H].",
            f"A strong attack deals {STRONG_DAMAGE} more damage, and winds you whether or not it lands [H]. "
            f"An attack that wins with a natural 20 deals {NATURAL_20_DAMAGE} more.",
        ],
        [
            ("Action", "Made with", "Resisted with", "If it works"),
            *(
                (
                    action.label,
                    _attributes(action.acts_with),
                    _attributes(action.resisted_with),
                    action.effect if key in AS_THE_AUTHOR_HAS_THEM else f"{action.effect} [H]",
                )
                for key, action in ACTIONS.items()
            ),
        ],
    ),
    Section(
        "Conditions",
        [
            "Different conditions add up. Gaining one that you already have starts it afresh. A roll counts the "
            "conditions that you had before it, not those that it gives you."
        ],
        [("Condition", "Effect", "Ends"), *((titled(c.key), c.effect, c.ends) for c in CONDITIONS.values())],
    ),
    ENDINGS,
]


def _fighter(name: str, description: str, bonuses: Sequence[int], *skills: str) -> ReadyMade:
    return ReadyMade(name, description, {**dict(zip(ATTRIBUTES, bonuses, strict=True)), "skills": list(skills)})


MANNERS = {
    "action=resist attribute=agility": Manner.DODGE,
    "action=resist attribute=technique": Manner.COUNTER,
    "action=resist": Manner.BLOCK,
    "strong=True": Manner.HEAVY,
    "action=attack attribute=technique": Manner.PRECISE,
    "action=attack attribute=agility": Manner.QUICK,
    "action=grab": Manner.GRAPPLE,
    "action=push": Manner.CHARGE,
    "action=intimidate": Manner.TAUNT,
    "action=skill": Manner.TRICK,
    "action=test": Manner.TRICK,
    "action=defend": Manner.GUARD,
}

GUIDE = Guide(
    name="Opposed d20",
    summary="One action a turn, one die each. The quickest to learn.",
    credit="Opposed d20 comes from a roleplayer who did not sign it.",
    first_turn=[
        "Write what you try, but not whether it works: “Isolde lunges for his shoulder.”",
        "Pick the action and the attribute that fit, such as Attack and Technique, and post.",
        "Your opponent picks how to resist. You each roll a d20 and add your attribute: say 16 against 10.",
        "The higher total decides it. A hit takes 2 of their 10 HP.",
        "They tell how it landed, and make their own move.",
    ],
    sections=SECTIONS,
    presets=[
        Preset("brisk", "Brisk", "Six turns each at most; then the fighter with more HP wins.", {"round_limit": 6}),
        Preset("as_written", "As written", "Until someone falls or gets away."),
    ],
    ready_made=[
        _fighter(
            "Isolde Varr", "A fencing tutor, never hurried.", (-1, 2, 0, 0, 1), "Fencing", "Feints", "Last Lesson"
        ),
        _fighter(
            "Tor Hallam", "A smith who settles things by hand.", (2, 0, 1, 0, -1), "Wrestling", "Hammer and Tongs"
        ),
        _fighter(
            "Juniper", "An acrobat with a borrowed knife.", (0, 1, -1, 0, 2), "Tumbling", "Sleight of hand", "High Wire"
        ),
        _fighter(
            "Captain Mireau", "A privateer whose name arrives first.", (0, 1, 0, 2, -1), "Bluffing", "Warning Shot"
        ),
    ],
    cues=CUES,
    manners=MANNERS,
)
