from rulesets.common import for_seat
from rulesets.forms import Form, Number
from rulesets.ruleset import Json
from rulesets.words import titled

STATS = {
    "attack": "Fighting you have practised: a punch, a kick, a throw.",
    "defence": "Keeping out of harm by skill: a parry, a dodge, a twist out of a hold.",
    "weight": "Your bulk, put to use: a charge, a stamp, a pin.",
    "strength": "Plain muscle: to lift, to grip, to hold on.",
    "speed": "Breaking away, or running someone down.",
    "resistance": "Bearing pain, a choke or fatigue. Each point is also 10 HP.",
}
ALIASES = {
    "attack": ("attack skills", "attack skill", "atk", "atck", "attk", "offence", "offense", "off"),
    "defence": ("defence skills", "defence skill", "defense skills", "defense skill", "defense", "dfs", "df"),
    "weight": ("body weight", "body wt", "wt", "wgt", "bw", "bwt"),
    "speed": ("sp",),
    "resistance": ("rst",),
}
HP_FOR_RESISTANCE = 10
MOST_POINTS = 30


def starting_hp(sheet: Json) -> int:
    return int(HP_FOR_RESISTANCE * sheet["resistance"])


def ask_sheet(form: Form, options: Json, seat: int) -> None:
    numbers = [
        Number(stat, titled(stat), covers, required=True, low=1, high=1 + MOST_POINTS, aliases=ALIASES.get(stat, ()))
        for stat, covers in STATS.items()
    ]
    stats = form.allocation("Stats", numbers, budget=len(STATS) + for_seat(options["points"], seat))
    if stats["resistance"]:
        form.figures("What that gives", [("HP", starting_hp(stats))])
    if form.ok and not options["fresh_stat"] and (crutch := leaned_on(stats)):
        form.warn(
            f"This sheet leans on {titled(crutch)}. Any stat can be rolled in any round, so a fighter who always "
            "rolls one big stat wins nearly every fight. The house rule “A fresh stat each round” curbs it."
        )


def leaned_on(stats: Json) -> str | None:
    """The stat that stands three dice or more above all the others, and at twice the next or more."""
    best, second, *_ = sorted(stats, key=stats.__getitem__, reverse=True)
    return best if stats[best] >= max(stats[second] + 3, 2 * stats[second]) else None
