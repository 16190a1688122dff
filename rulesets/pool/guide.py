from rulesets.common import ENDINGS, FIRST_RULE
from rulesets.guide import Guide, Preset, ReadyMade, Section
from rulesets.phrases.manners import Manner
from rulesets.pool.cues import CUES
from rulesets.pool.sheet import STATS
from rulesets.words import titled

VARIANTS = {
    "second_wind": (
        "Second wind",
        "A fighter's first fall is not the end: they must rest in the next round, and fight on if it lifts "
        "them above 0 HP.",
    ),
    "slow_post": (
        "Slow post",
        "Nobody waits for the winner to tell a roll. The thread keeps a place under it to fill later.",
    ),
    "fresh_stat": ("A fresh stat each round", "Nobody may name the same stat two rounds running."),
}

SECTIONS = [
    Section(
        "The sheet",
        [
            "Each of six stats starts at 1, and you have 5 points to raise them. A challenge can change that "
            "number, or give one fighter more as a handicap. You have 10 HP for each point of Resistance."
        ],
        [("Stat", "Use it for"), *((titled(stat), covers) for stat, covers in STATS.items())],
    ),
    Section(
        "A round",
        [
            FIRST_RULE,
            "The attacker writes what they try, and names the stat that fits it. The defender reads that, and "
            "does the same. Any stat will do for either. Neither of you decides whether it works.",
            "Each rolls as many six-sided dice as their stat. The lower sum loses the difference in HP, so a good "
            "defence hurts the attacker. A tie does nothing.",
            "The winner tells what happened. An attacker does so in a post of its own. A defender can fold it into "
            "their own attack, which comes next whoever won. After a tie, the defender tells it [H].",
            "At 0 HP or less you have lost. The winner writes the ending, and then the loser.",
        ],
    ),
    Section(
        "Resting",
        [
            "In either role you can try to get clear and rest, most often with Speed. Win, and you regain the "
            "difference instead of dealing it, up to the HP that you began with [H].",
            "Lose, and you are hurt as usual, unless the winner was resting too [H]. If you run without resting, "
            "you are still fighting, and a win deals damage.",
        ],
    ),
    Section(
        "House rules",
        ["The author lets a fallen fighter recover if both players agree. These procedures are ours [H]."],
        [("Rule", "What it does"), *VARIANTS.values()],
    ),
    ENDINGS,
]


def _stats(*values: int) -> dict[str, int]:
    return dict(zip(STATS, values, strict=True))


MANNERS = {
    "rest=True": Manner.RECOVER,
    "action=defend stat=attack": Manner.COUNTER,
    "action=defend stat=defence": Manner.DODGE,
    "action=defend stat=speed": Manner.DODGE,
    "action=defend": Manner.BLOCK,
    "stat=defence": Manner.PRECISE,
    "stat=weight": Manner.CHARGE,
    "stat=strength": Manner.GRAPPLE,
    "stat=speed": Manner.QUICK,
    "stat=resistance": Manner.WEAR_DOWN,
}

GUIDE = Guide(
    name="Dice Pool",
    summary="Both of you write what you try, both roll a handful of dice, and the winner tells what happened.",
    credit="A forum member wrote Dice Pool for their own community. Their name has not come down to us.",
    first_turn=[
        "Write what you try, but not whether it works: “Marlow throws a quick left.”",
        "Pick the stat that fits, and post. Your opponent answers in the same way.",
        "You each roll as many dice as your stat: say 10 against 4.",
        "The lower sum loses the difference in HP. Whoever rolled higher tells what happened.",
        "Then you swap roles.",
    ],
    sections=SECTIONS,
    presets=[
        Preset(
            "brisk",
            "Brisk",
            "No waiting for the winner to narrate, and five turns each at most.",
            {"slow_post": True, "round_limit": 5},
        ),
        Preset("as_written", "As written", "To the knockout, however long that takes."),
    ],
    ready_made=[
        ReadyMade("Marlow Finch", "A fairground boxer with quick hands.", _stats(3, 2, 1, 1, 2, 2)),
        ReadyMade("Big Odile", "A dock hand who has yet to be moved by anyone.", _stats(1, 1, 2, 3, 1, 3)),
        ReadyMade("Sparrow", "A rooftop courier who would rather not be hit.", _stats(1, 3, 1, 1, 3, 2)),
        ReadyMade("Brother Anselm", "A round, cheerful monk who wrestles.", _stats(2, 1, 3, 2, 1, 2)),
    ],
    cues=CUES,
    manners=MANNERS,
)
