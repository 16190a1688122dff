"""What a fight begins with: its house rules, its fighters, and the marks of an earlier fight."""

from rulesets.common import BOSS_FOLD, MOST_BOSS_TURNS, ask_round_limit, stated_for
from rulesets.d100.arms import WEAPON
from rulesets.d100.attacks import Entry, damage
from rulesets.d100.mana import EMOTIONS, PLAIN
from rulesets.d100.powers import POWERS, TRANSFORMING_ACTIONS, WEAKNESS_HOURS
from rulesets.d100.schools import PSYCHIC, SCHOOLS
from rulesets.d100.sequels import FATE_HOURS, fate_sooner
from rulesets.d100.sheet import HIGHEST_STAT, LOWEST_STAT, designs_on
from rulesets.d100.state import Fighter, Gun, State
from rulesets.d100.stats import STATS, max_fate, max_hp, max_mana
from rulesets.forms import Form, Option
from rulesets.ruleset import Json, Setup
from rulesets.words import listed, who

USUAL_POINTS = 38
MOST_HP = 999
MIN_DAMAGE = "Every hit hurts"


def ask_options(form: Form, seats: int) -> None:
    least, most = LOWEST_STAT * len(STATS), HIGHEST_STAT * len(STATS)
    total = "What the five stats may add up to. Give one seat more to make a boss."
    form.per_seat("points", "Points", least, most, seats=seats, default=USUAL_POINTS, help=total)
    form.number("max_powers", "Powers each", 0, len(POWERS), default=2)
    form.toggle("any_school", "Any school", help="Everyone may use the abilities of every school.")
    form.toggle("min_damage", MIN_DAMAGE, help="An attack whose damage works out at 0 deals 1.")
    form.number("barrage_recharge", "Barrage's recharge", 0, 5, default=0, help="Turns that must pass between uses.")
    form.toggle("sunlight", "A sunlit scene", default=True, help="The ability Sunlight needs it.")
    ask_round_limit(form)
    form.toggle("last_word", "The last attack counts", help="At the round limit, waiting rolls land before the score.")
    with form.fold(*BOSS_FOLD):
        form.per_seat("max_hp", "Maximum HP", 1, MOST_HP, seats=seats, default=None, help="In place of vitality's.")
        form.per_seat("turns", "Turns each round", 1, MOST_BOSS_TURNS, seats=seats, default=1)
    everyone = [Option(seat, who(seat)) for seat in range(seats)]
    with form.fold("Transformation"):
        mundane = f"They can use only firearms until they spend {TRANSFORMING_ACTIONS} actions transforming."
        form.picks("untransformed", "Start untransformed", everyone, most=seats, help=mundane)
    with form.fold("After an earlier fight", "Left empty, everyone starts fresh."):
        for key, label, low, high in (
            ("starting_hp", "Starting HP", 1, MOST_HP),
            ("starting_fate", "Starting fate", 0, max_fate(HIGHEST_STAT)),
            ("fate_hours", "Hours until spent fate returns", 0, FATE_HOURS),
            ("weak_hours", "Hours of a Killing Blow's weakness left", 0, WEAKNESS_HOURS),
        ):
            form.per_seat(key, label, low, high, seats=seats, default=None)
        most_fate, older = max_fate(HIGHEST_STAT), "Fate that was spent in a still earlier fight."
        for row in form.repeat(
            "fate_sooner", "Fate due sooner", item="Fate due sooner", most=most_fate * seats, help=older
        ):
            row.choice("seat", "Fighter", everyone, initial=0)
            row.number("fate", "Fate", 1, most_fate)
            row.number("hours", "Hours", 1, FATE_HOURS)


def line_up(setup: Setup) -> State:
    options = setup.options
    return State(
        [_fighter(setup, seat) for seat in range(len(setup.sheets))],
        min_damage=options["min_damage"],
        barrage_recharge=options["barrage_recharge"],
        sunlight=options["sunlight"],
        round_limit=options["round_limit"],
        last_word=options["last_word"],
    )


def harmless_weapons(state: State) -> list[str]:
    cautions = []
    for fighter in state.fighters:
        enemies = state.still_in(1 - fighter.side)
        if proof := [enemy.name for enemy in enemies if not damage(state, Entry(fighter, WEAPON), enemy)]:
            cautions.append(
                f"{fighter.name}'s weapon cannot hurt {listed(proof, 'or')}: armor stops all of it. "
                f"The house rule “{MIN_DAMAGE}” (min_damage) makes such a hit deal 1."
            )
    return cautions


def _fighter(setup: Setup, seat: int) -> Fighter:
    sheet, options = setup.sheets[seat], setup.options

    def stated(key: str, otherwise: int) -> int:
        value = stated_for(options, key, seat)
        return otherwise if value is None else value

    full_hp, full_fate = stated("max_hp", max_hp(sheet["vitality"])), max_fate(sheet["luck"])
    hp, fate = min(full_hp, stated("starting_hp", full_hp)), min(full_fate, stated("starting_fate", full_fate))
    transforming = 1 if "enhanced_transformation" in sheet["perks"] else TRANSFORMING_ACTIONS
    return Fighter(
        id=seat,
        seat=seat,
        side=setup.sides[seat],
        kind="fighter",
        stats={stat: sheet[stat] for stat in STATS},
        hp=hp,
        max_hp=full_hp,
        starting_hp=hp,
        mana=_full_mana(sheet),
        fate=fate,
        starting_fate=fate,
        fate_hours=stated("fate_hours", FATE_HOURS),
        fate_sooner=fate_sooner(options, seat),
        emotions=[emotion for emotion in EMOTIONS if emotion in sheet.get("emotions", [])],
        turns_at_a_time=stated("turns", 1),
        weak_hours=stated("weak_hours", 0),
        schools=list(SCHOOLS) if options["any_school"] else [sheet["school"]],
        designs=designs_on(sheet),
        powers=list(sheet.get("powers", [])),
        killing_blow_name=sheet.get("killing_blow_name"),
        perks=list(sheet["perks"]),
        guns=[Gun(key) for key in sheet["firearms"]],
        stowed=list(sheet.get("stowed", [])),
        transforming=transforming if seat in options["untransformed"] else 0,
    )


def _full_mana(sheet: Json) -> dict[str, int]:
    mana = max_mana(sheet["magic"])
    if sheet["school"] == PSYCHIC:
        return {emotion: mana // 2 if emotion in sheet["emotions"] else 0 for emotion in EMOTIONS}
    return {PLAIN: mana}
