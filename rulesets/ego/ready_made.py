"""Fighters to pick up and play, each with a different plan."""

from rulesets.ego.stats import STATS
from rulesets.guide import ReadyMade


def _fighter(
    name: str,
    plan: str,
    stats: tuple[int, int, int],
    moves: dict[str, int],
    flavour: dict[str, tuple[str, str]],
    other_names: dict[str, str],
    unique: dict[str, int] | None = None,
) -> ReadyMade:
    sheet = {
        **dict(zip(STATS, stats, strict=True)),
        "moves": moves,
        "names": {key: move_name for key, (move_name, _) in flavour.items()} | other_names,
        "descriptions": {key: description for key, (_, description) in flavour.items()},
    }
    return ReadyMade(name, plan, {**sheet, "unique": unique} if unique else sheet)


READY_MADE = [
    _fighter(
        "Brannoch Ironside",
        "A bell-founder who saves up for one huge blow, and braces when yours is coming.",
        (5, 7, 4),
        {"power": 5, "defensive": 4, "precision": 2, "finisher": 3, "other": 3},
        {
            "power 1": ("Knuckle Rap", "A short jab, as if testing a casting."),
            "power 3": ("Anvil Drop", "Both fists, from above."),
            "power 5": ("Great Bell", "You hear it for a week."),
            "defensive 4": ("Cast in Bronze", "He plants his feet and stops being movable."),
            "finisher 3": ("Last Toll", "One slow swing, with the whole day behind it."),
        },
        {
            "power 2": "Mallet",
            "power 4": "Clapper",
            "precision 1": "Tuning Tap",
            "precision 2": "True Note",
            "defensive 1": "Leather Apron",
            "defensive 2": "Thick Mould",
            "defensive 3": "Muffled Peal",
            "finisher 1": "Curfew",
        },
    ),
    _fighter(
        "Wren Adeyo",
        "A street dancer who dodges for EP, and spends it on flurries.",
        (7, 4, 5),
        {"combo": 5, "unique": 6, "precision": 2, "other": 4},
        {
            "combo 1": ("Two-Step", "Heel, then toe."),
            "combo 3": ("Drumroll", "Four quick strikes on the beat."),
            "combo 5": ("Hailstorm", "She keeps going for as long as the music does."),
            "unique": ("Showstopper", "A run of spinning kicks, each with her full weight."),
        },
        {"combo 2": "Triple Time", "combo 4": "Windmill", "precision 1": "Toe Tap", "precision 2": "On the Beat"},
        unique={"power": 4, "combo": 4},
    ),
    _fighter(
        "Doctor Sable",
        "A physician who knows every pressure point, and wears you down before she strikes.",
        (6, 6, 4),
        {"stinger": 5, "unique": 3, "precision": 3, "power": 2, "other": 4},
        {
            "stinger 1": ("Pinched Nerve", "Two fingers, just above the elbow."),
            "stinger 3": ("Pins and Needles", "Everything goes to sleep at once."),
            "precision 2": ("Steady Hand", "She has never needed a second try."),
            "unique": ("Second Opinion", "A palm strike that leaves the legs unsure."),
        },
        {
            "power 1": "Reflex Hammer",
            "power 2": "Strong Medicine",
            "precision 1": "Diagnosis",
            "precision 3": "Clean Cut",
            "stinger 2": "Side Effects",
            "stinger 4": "Bed Rest",
            "stinger 5": "Bitter Pill",
        },
        unique={"power": 3, "stinger": 2},
    ),
    _fighter(
        "Old Tamsin",
        "A weather witch, frail but sure, who sets a storm brewing and shelters until it breaks.",
        (5, 4, 7),
        {"magic": 4, "defensive": 5, "precision": 3, "power": 2, "other": 3},
        {
            "magic 1": ("Squall", "A small cloud with a grudge."),
            "magic 4": ("Thunderhead", "The sky darkens for three long breaths."),
            "defensive 5": ("Eye of the Storm", "The wind takes the blow, and does as she asks with it."),
            "precision 3": ("Weathervane", "Her stick always knows where you are."),
        },
        {
            "power 1": "Gust",
            "power 2": "Gale",
            "precision 1": "Wet Finger",
            "precision 2": "Forecast",
            "defensive 1": "Oilskin",
            "defensive 2": "Sea Fog",
            "defensive 3": "Windbreak",
            "defensive 4": "Safe Harbour",
            "magic 2": "Cloudburst",
            "magic 3": "Black Frost",
        },
    ),
    _fighter(
        "Lucan the Magnificent",
        "A showman who talks himself up, takes the Final stance, and bets it all on one blow.",
        (5, 5, 6),
        {"finisher": 5, "other": 4, "precision": 5, "unique": 3},
        {
            "other 2": ("Heckle", "He reviews your footwork aloud."),
            "other 3": ("Take a Bow", "He can hear the applause, even if you cannot."),
            "precision 5": ("Nothing Up My Sleeve", "You were watching the wrong hand."),
            "unique": ("The Prestige", "He vanishes, and is behind you."),
            "finisher 5": ("Curtain Call", "One night only."),
        },
        {
            "precision 1": "Pick a Card",
            "precision 2": "Is This Your Card?",
            "precision 3": "Smoke and Mirrors",
            "precision 4": "Knife Act",
            "finisher 1": "Matinee",
            "finisher 3": "Encore",
        },
        unique={"power": 2, "precision": 3},
    ),
    _fighter(
        "Sister Imre",
        "A pilgrim who outlasts you: she guards, heals, and wins on points.",
        (6, 5, 5),
        {"other": 5, "defensive": 3, "precision": 4, "power": 3, "combo": 2},
        {
            "other 5": ("Still Water", "One breath in, and a longer one out."),
            "defensive 3": ("Bending Reed", "She gives way just enough."),
            "precision 4": ("Straight Road", "The staff takes the shortest path."),
            "power 3": ("Milestone", "A downward strike that marks the spot."),
        },
        {
            "power 1": "First Step",
            "power 2": "Uphill",
            "precision 1": "Waymark",
            "precision 2": "Pole Star",
            "precision 3": "Narrow Gate",
            "defensive 1": "Travelling Cloak",
            "defensive 2": "Wayside Shrine",
            "combo 1": "Left, Right",
            "combo 2": "Three Knocks",
        },
    ),
]
