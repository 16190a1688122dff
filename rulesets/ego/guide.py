from rulesets.common import ENDINGS, FIRST_RULE
from rulesets.ego.cues import CUES
from rulesets.ego.moves import HP_FOR_MAGIC, MOMENTAI_NEEDS, TREES, TURNS_TO_CHARGE
from rulesets.ego.ready_made import READY_MADE
from rulesets.ego.sheet import HIGHEST_STAT, MOVE_LEVELS, STAT_POINTS, unlocked_by
from rulesets.ego.stances import STANCES
from rulesets.ego.stats import EP_TO_LOSE_A_SKILL, STATS
from rulesets.guide import Guide, Preset, Section
from rulesets.phrases.manners import Manner
from rulesets.words import titled

TREE_RULES = {
    "power": ["The bonus lasts for that blow alone."],
    "precision": ["From level 2 there is no dodging it, so a defender who wins the roll earns nothing."],
    "defensive": [
        "You brace openly on your own turn, and it protects you until their next turn is over [H]. A blow that "
        "you stop has still hit. Reflected damage can knock them out, and moves no EP [H]."
    ],
    "stinger": [
        "Each Stinger hit wipes out the drain before it and sets its own, even if that is 0. Drained stats creep "
        "back by 1 as each of the victim’s turns ends. Drained EP is gone. So is maximum HP, which takes as much "
        "present HP with it and can end the fight [H]."
    ],
    "combo": [
        "Every blow has its own roll, and its half damage rounds up [H]. The costs, and the cap on level 5’s "
        "extra blows, are ours [H]."
    ],
    "magic": [
        f"Pay now, carry on fighting, and the spell lands at the end of your turn {TURNS_TO_CHARGE} turns later. "
        "It takes no action and needs no roll [H]. Physique plays no part, but Calm, Toying and a brace count "
        "as they are when it lands [H]. You cannot start another until the turn after that [H]."
    ],
    "unique": [
        "Mix levels of Power, Stinger, and either Precision or Combo, from 1 to 5 of each part you take [H]. You "
        "need not own those trees. Every blow of the move has all its parts, and its hits never earn EP."
    ],
    "finisher": ["It is rolled like any blow, after your EP is spent, so a dodge leaves you with nothing."],
    "other": [
        "These are not Ego Moves, so neither Simplicity nor a brace stops them [H]. Praise and Focus are free; the "
        f"rest are your action. Momentai’s {MOMENTAI_NEEDS} EP must be there after you pay for a spell or a brace, "
        "and you may have it mend drained Skill, Physique and Ego, in that order, before HP [H]."
    ],
}


def _tree_section(key: str) -> Section:
    levels = [(str(level), unlocked_by(key, level)) for level in range(1, TREES[key].top_level + 1)]
    return Section(titled(key), [TREES[key].about, *TREE_RULES[key]], [("Level", "What it gives"), *levels])


SECTIONS = [
    Section(
        "The sheet",
        [
            f"Spend up to {STAT_POINTS} points on three stats, with at least 1 [H] and at most {HIGHEST_STAT} in "
            f"each. Then buy up to {MOVE_LEVELS} levels in nine trees of moves. You keep every move up to the level "
            "that you buy, and can give each your own name and description.",
            f"You have 100 HP unless the challenge says otherwise, less {HP_FOR_MAGIC} for each level of Magic. At 0 "
            "you have lost. Nobody has weapons or armour, except in the telling.",
        ],
        [("Stat", "What it is for"), *((titled(stat), covers) for stat, covers in STATS.items())],
    ),
    Section(
        "A blow",
        [
            "Each of you rolls a die the size of the Skill on your sheet [H], and adds half your Skill as it is now. "
            "A tie is a hit, unless the challenge gives ties to the defender [H]. Halves round down [H].",
            "A hit is worth your Physique less half of theirs, and never less than nothing. The move changes that, "
            "and then the stances do. It is then raised to 1 if need be, unless one of you has no Physique left. "
            "A brace has the last word.",
        ],
    ),
    Section(
        "Ego Points",
        [
            "You start with no EP. Dodge any blow, and you gain your Ego. Land a plain attack or a Precision move, "
            "and you gain your Ego while they lose as much EP as they took damage. Other hits earn nothing [H].",
            f"There is no cap, but pride makes you careless: every {EP_TO_LOSE_A_SKILL} EP that you hold takes 1 "
            "from your Skill, until half of it (rounded up) is left. Drain and bonuses come after that, and no "
            "stat goes below 0.",
        ],
    ),
    Section(
        "A turn",
        [
            FIRST_RULE,
            "Before you act you may change stance, Praise, Focus, charge a spell and brace, in that order. Then "
            "take one action: attack, make a chain of Ego Moves, Taunt, Self-assure, use Momentai, or wait.",
            "A chain is one or more of Power, Precision, Stinger, Combo, Unique and Finisher, each of a lower level "
            "than the last. Each is paid for as it comes and strikes by itself [H]. Nothing follows a Finisher.",
            "Spells and braces are Ego Moves too. You must be able to afford them all before any die is rolled: EP "
            "earned in mid-chain pays for nothing, though it does swell a Finisher.",
            "You write your post before the dice fall, so your opponent tells how it landed.",
        ],
    ),
    Section(
        "Stances",
        [
            "You begin in Normal, and can change on every third turn of your own [H]. In the Defensive stance you "
            "roll no die against a blow [H]."
        ],
        [("Stance", "Effect"), *((stance.label, stance.effect) for stance in STANCES.values())],
    ),
    *map(_tree_section, TREES),
    ENDINGS,
]

MANNERS = {
    "move=finisher": Manner.HEAVY,
    "move=power": Manner.HEAVY,
    "move=unique": Manner.HEAVY,
    "move=combo": Manner.QUICK,
    "move=precision": Manner.PRECISE,
    "move=stinger": Manner.PRECISE,
    "action=taunt": Manner.TAUNT,
    "action=self_assure": Manner.TAUNT,
    "action=momentai": Manner.RECOVER,
}

GUIDE = Guide(
    name="Ego Duel",
    summary="Hits and dodges build Ego Points. Spend them on special moves that you name yourself.",
    credit="Ego Duel was written by CJ in 2007.",
    first_turn=[
        "Write what you try, but not whether it works: “Wren spins into a kick.”",
        "Post an Attack. You each roll, and Skill decides whether you hit. Physique decides the damage.",
        "A hit or a dodge earns Ego Points (EP), which buy your special moves.",
        "Your opponent tells how it landed, and strikes back.",
    ],
    sections=SECTIONS,
    presets=[
        Preset("brisk", "Brisk", "40 HP, and twelve turns each at most.", {"hp": 40, "round_limit": 12}),
        Preset("as_written", "As written", "100 HP and no round limit: a long fight."),
    ],
    ready_made=READY_MADE,
    cues=CUES,
    manners=MANNERS,
)
