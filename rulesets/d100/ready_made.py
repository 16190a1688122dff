from collections.abc import Sequence

from rulesets.d100.stats import STATS
from rulesets.guide import ReadyMade


def _fighter(name: str, description: str, stats: Sequence[int], school: str, **rest: object) -> ReadyMade:
    return ReadyMade(name, description, {**dict(zip(STATS, stats, strict=True)), "school": school, **rest})


READY_MADE = [
    _fighter(
        "Vesper Quill",
        "A clockmaker who is always a second ahead.",
        (9, 7, 8, 8, 6),
        "time",
        powers=["barrage"],
        firearms=["handgun"],
        custom=[
            {
                "name": "Second Hand",
                "description": "A sliver of brass, there before it is thrown.",
                "pattern": "damage",
            },
            {"name": "Run Slow", "description": "Your clock loses a minute.", "pattern": "debuff", "stat": "agility"},
        ],
    ),
    _fighter(
        "Brannoch Ember",
        "A lighthouse keeper, saving one great flare for last.",
        (8, 7, 7, 11, 5),
        "fire",
        powers=["killing_blow", "focused_assault"],
        killing_blow_name="Last Light",
        custom=[
            {"name": "Beacon Sweep", "description": "A white beam, brought round to face you.", "pattern": "damage"},
            {"name": "Storm Shutter", "description": "A pane of hard heat.", "pattern": "shield"},
        ],
    ),
    _fighter(
        "Dame Aurelie",
        "A knight whose sword is a sliver of dawn.",
        (11, 8, 8, 6, 5),
        "light",
        powers=["focused_assault", "third_eye"],
        perks=["training"],
        custom=[
            {"name": "First Ray", "description": "A thrust that leaves the blade behind.", "pattern": "damage"},
            {
                "name": "Dawn Oath",
                "description": "She says the words, and stands taller.",
                "pattern": "bonus",
                "stat": "strength",
            },
        ],
    ),
    _fighter(
        "Moss Tanaka",
        "A shrine's caretaker, who never fights alone.",
        (8, 9, 8, 8, 5),
        "earth",
        powers=["regeneration"],
        custom=[
            {"name": "Stepping Stone", "description": "A paving slab, skimmed low.", "pattern": "damage"},
            {"name": "Old Wall", "description": "The ground rises to take the blow.", "pattern": "shield"},
        ],
    ),
    _fighter(
        "Briar Okonkwo",
        "A botanist whose garden follows her about.",
        (10, 7, 7, 10, 4),
        "flowers",
        powers=["regeneration", "tendrils"],
        custom=[
            {"name": "Thorn Volley", "description": "A hedge, all at once.", "pattern": "damage"},
            {
                "name": "Hay Fever",
                "description": "A yellow cloud, and streaming eyes.",
                "pattern": "debuff",
                "stat": "agility",
            },
        ],
    ),
    _fighter(
        "The Understudy",
        "A stage magician, or possibly three.",
        (9, 5, 8, 11, 5),
        "illusion",
        powers=["barrage", "shadow_clones"],
        custom=[
            {"name": "Card Sharp", "description": "The whole deck, edge first.", "pattern": "damage"},
            {
                "name": "Stage Fright",
                "description": "Every spell goes clean out of your head.",
                "pattern": "debuff",
                "stat": "magic",
            },
        ],
    ),
    _fighter(
        "Sergeant Volt",
        "A quartermaster with very deep pockets.",
        (8, 7, 9, 8, 6),
        "lightning",
        powers=["hammer_space"],
        firearms=["rifle", "anti_materiel"],
        stowed=["grenade", "rpg", "law"],
        custom=[
            {"name": "Live Wire", "description": "A spark, signed for in triplicate.", "pattern": "damage"},
            {"name": "Double Time", "description": "A jolt to the legs.", "pattern": "bonus", "stat": "agility"},
        ],
    ),
    _fighter(
        "Odile Hush",
        "A fortune teller who borrows your temper.",
        (8, 7, 7, 10, 6),
        "psychic",
        emotions=["anger", "fear"],
        powers=["third_eye"],
        custom=[
            {"name": "Cross Word", "description": "A sharp thought, thrown.", "pattern": "damage"},
            {"name": "Cold Feet", "description": "A sudden wish to be elsewhere.", "pattern": "panic"},
        ],
    ),
]
