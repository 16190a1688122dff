from collections.abc import Mapping

from rulesets.common import for_seat, stated_for
from rulesets.d100 import stats
from rulesets.d100.arms import BOLT, FIREARMS, WEAPON
from rulesets.d100.asking import STAT_OPTIONS, ask_ability_name, ask_mental, menu
from rulesets.d100.designs import PATTERNS, PSYCHIC_PATTERNS, ROUNDS_FOR_SIZE, Design, ability_of
from rulesets.d100.mana import EMOTIONS
from rulesets.d100.powers import PERKS, POWERS
from rulesets.d100.records import Ability
from rulesets.d100.schools import PSYCHIC, SCHOOLS
from rulesets.forms import Form, Number, Option
from rulesets.forms.fields import Figures
from rulesets.forms.summary import Line, summary
from rulesets.ruleset import Json
from rulesets.words import counted, listed, titled

LOWEST_STAT, HIGHEST_STAT = 4, 20
MOST_PERKS = 5
MOST_IN_HAND = 3
MOST_STOWED = 12
MOST_CUSTOM = 4

ALIASES = {
    "agility": ("ag", "agy"),
    "luck": ("luk", "lk"),
    "school": ("magic school", "magic type", "element", "magic"),
    "darkness": ("dark",),
    "firearms": ("guns", "in hand"),
    "stowed": ("stowed firearms", "stowed guns", "stored"),
    "handgun": ("pistol",),
    "anti_materiel": ("anti-material rifle", "anti-material", "AMR"),
    "focused_assault": ("focussed assault",),
    "third_eye": ("3rd eye",),
    "regeneration": ("regen",),
    "get_out_of_jail": ("get out of jail free", "get out of jail free card"),
    "killing_blow_name": ("killing blow", "killing blow's name"),
}

PSYCHIC_HELP = "Your mana is split by emotion, and you recover none but what you absorb. Your spells are custom ones."
NUMBERS = [
    Number(stat, titled(stat), covers, required=True, low=LOWEST_STAT, high=HIGHEST_STAT, aliases=ALIASES.get(stat, ()))
    for stat, covers in stats.STATS.items()
]
SCHOOL_OPTIONS = [
    Option(key, titled(key), PSYCHIC_HELP if key == PSYCHIC else "", aliases=ALIASES.get(key, ())) for key in SCHOOLS
]
EMOTION_OPTIONS = [Option(key, titled(key), f"Pays for {kind}.") for key, kind in EMOTIONS.items()]
POWER_OPTIONS = [Option(key, titled(key), effect, aliases=ALIASES.get(key, ())) for key, effect in POWERS.items()]
PERK_OPTIONS = [Option(key, titled(key), effect, aliases=ALIASES.get(key, ())) for key, effect in PERKS.items()]
FIREARM_OPTIONS = [Option(key, gun.label, gun.help, aliases=ALIASES.get(key, ())) for key, gun in FIREARMS.items()]
SIZE_OPTIONS = [Option(size, f"{size} for {counted(rounds, 'round')}") for size, rounds in ROUNDS_FOR_SIZE.items()]
PATTERN_OPTIONS = [Option(key, label, ability_of(Design(key, pattern=key)).help) for key, label in PATTERNS.items()]
MIND_OPTIONS = [Option(key, model.label, model.help, f"{model.cost} fear") for key, model in PSYCHIC_PATTERNS.items()]
MIND_RULES = {key: f"Only a psychic has the pattern {model.label}." for key, model in PSYCHIC_PATTERNS.items()}
KEY_RULES = {
    "emotions": "Only a psychic names emotions.",
    "powers": "This fight allows no powers (option “max_powers”).",
    "killing_blow_name": "A name for a Killing Blow needs the power Killing blow.",
    "stowed": "Stowing firearms needs the power Hammer space or the perk Big backpack.",
}


def ask_sheet(form: Form, options: Json, seat: int) -> None:
    school = form.choice("school", "School of magic", SCHOOL_OPTIONS, aliases=ALIASES["school"])
    for ability in SCHOOLS.get(school, ()):
        form.note(f"{ability.label}, {ability.cost} mana. {ability.help}")
    if school == PSYCHIC:
        halves = "Half of your mana starts as each."
        form.picks("emotions", "Two emotions", EMOTION_OPTIONS, least=2, most=2, help=halves)

    chosen = form.allocation("Stats", NUMBERS, budget=for_seat(options["points"], seat))
    so_far = {stat: value or LOWEST_STAT for stat, value in chosen.items()}
    form.figures("What that gives", derived(so_far, psychic=school == PSYCHIC, hp=stated_for(options, "max_hp", seat)))

    most = options["max_powers"]
    powers = form.picks("powers", "Powers", POWER_OPTIONS, most=most, help=f"Up to {most}.") if most else []
    if "killing_blow" in powers:
        called = "The referee calls it out when you use it."
        form.text("killing_blow_name", "Your Killing Blow's name", help=called, aliases=ALIASES["killing_blow_name"])
    with form.fold("Perks"):
        perks = form.picks("perks", "Perks", PERK_OPTIONS, most=MOST_PERKS, help=f"Up to {MOST_PERKS}.")
    with form.fold("Firearms"):
        _ask_firearms(form, "firearms", "Firearms in hand", MOST_IN_HAND, listed_under=("equipment", "weapons"))
        if "hammer_space" in powers or "big_backpack" in perks:
            _ask_firearms(form, "stowed", "Firearms stowed", MOST_STOWED)
    with form.fold("Custom abilities", "Your own spells. An opponent accepts them by making their first move."):
        _ask_custom(form, psychic=school == PSYCHIC)
    form.explain_unasked(KEY_RULES)


def derived(sheet: Mapping[str, int], *, psychic: bool, hp: int | None = None) -> list[tuple[str, object]]:
    assert WEAPON.damage
    assert BOLT.damage
    vitality, magic, luck = sheet["vitality"], sheet["magic"], sheet["luck"]
    fumble = stats.lowest_fumble(luck)
    return [
        ("HP", hp or stats.max_hp(vitality)),
        ("Armor", stats.armor(vitality)),
        ("Weapon damage", f"{WEAPON.damage.given(sheet.__getitem__)} − armor"),
        ("Bolt damage", BOLT.damage.given(sheet.__getitem__)),
        ("Mana", stats.max_mana(magic)),
        ("Mana a turn", 0 if psychic else stats.mana_recovery(magic)),
        ("Fate", stats.max_fate(luck)),
        ("Critical", f"1–{stats.highest_critical(luck)}"),
        ("Fumble", "100" if fumble == 100 else f"{fumble}–100"),
    ]


def designs_on(sheet: Json) -> dict[str, Design]:
    return {values["name"]: Design(**values) for values in sheet["custom"]}


def card(form: Form) -> list[Line]:
    sheet = form.values
    lines = [Line(titled(stat), str(sheet[stat]), covers) for stat, covers in stats.STATS.items()]
    lines += summary([field for field in form.fields if isinstance(field, Figures)])
    lines.append(Line("School", titled(sheet["school"]), PSYCHIC_HELP if sheet["school"] == PSYCHIC else ""))
    lines += [_ability_line(ability) for ability in SCHOOLS[sheet["school"]]]
    lines += [_ability_line(ability_of(design), design.description or "") for design in designs_on(sheet).values()]
    lines += [Line("Power", titled(power), POWERS[power]) for power in sheet.get("powers", [])]
    lines += [Line("Perk", titled(perk), PERKS[perk]) for perk in sheet["perks"]]
    others = {
        "Emotions": listed(map(titled, sheet.get("emotions", []))),
        "Killing Blow": sheet.get("killing_blow_name"),
        "Firearms": ", ".join(FIREARMS[key].label for key in sheet["firearms"]),
        "Stowed": ", ".join(FIREARMS[key].label for key in sheet.get("stowed", [])),
    }
    return lines + [Line(label, value) for label, value in others.items() if value]


def _ability_line(ability: Ability, description: str = "") -> Line:
    return Line(ability.label, f"{ability.cost} mana. {ability.help}", description)


def _ask_firearms(form: Form, key: str, label: str, most: int, listed_under: tuple[str, ...] = ()) -> None:
    form.picks(
        key,
        label,
        FIREARM_OPTIONS,
        most=most,
        repeats=True,
        help=f"Up to {most}.",
        aliases=ALIASES[key],
        listed_under=listed_under,
    )


def _ask_custom(form: Form, *, psychic: bool) -> None:
    names: list[str] = []
    for row in form.repeat("custom", "Custom abilities", item="Ability", most=MOST_CUSTOM):
        names.append(ask_ability_name(row, names) or "")
        row.text("description", "What it looks like", required=True, longest=200)
        patterns = PATTERN_OPTIONS + MIND_OPTIONS if psychic else PATTERN_OPTIONS
        pattern = menu(row, "pattern", "Pattern", patterns, withheld=MIND_RULES)
        if pattern in ("debuff", "cripple", "bonus", "double"):
            row.choice("stat", "Stat", STAT_OPTIONS)
        if pattern in ("debuff", "bonus"):
            row.choice("size", "By", SIZE_OPTIONS, default=3)
        if pattern in ("debuff", "cripple"):
            ask_mental(row)
