"""The builder's questions, and the card that shows their answers."""

from rulesets.ego.cautions import skill_out_of_reach
from rulesets.ego.moves import HP_FOR_MAGIC, TREES, UNIQUE, UNIQUE_PARTS, Move, unique_level, unique_move
from rulesets.ego.state import Repertoire
from rulesets.ego.stats import STATS
from rulesets.forms import Form, Number, Option
from rulesets.forms.fields import Figures
from rulesets.forms.summary import Line, summary
from rulesets.ruleset import Json
from rulesets.words import counted, titled

STAT_POINTS = 16
HIGHEST_STAT = 8
MOVE_LEVELS = 17
LONGEST_NAME = 60
LONGEST_DESCRIPTION = 300
ALIASES = {
    "physique": ("phq",),
    "defensive": ("defence", "defense"),
    "stinger": ("stg",),
    "finisher": ("finishing move",),
}
UNIQUE_ALIASES = ("unique move", "unique parts", "unique move parts", "parts")
MOVE_KEYS = {"unique", *(move.key for tree in TREES.values() for move in tree.moves)}


def unlocked_by(tree: str, level: int) -> str:
    if tree == "unique" and level in UNIQUE:
        cost, budget = UNIQUE[level]
        return f"{cost} EP. {'A move' if level == min(UNIQUE) else 'In its place, a move'} of {budget} levels of parts."
    move = next((each for each in TREES[tree].moves if each.level == level), None)
    if move is None:
        return "A step towards the next move."
    hp = f", and −{HP_FOR_MAGIC} maximum HP" if tree == "magic" else ""
    return f"{move.price_tag or move.title}{hp}. {move.effect}"


STAT_NUMBERS = [
    Number(stat, titled(stat), covers, required=True, low=1, high=HIGHEST_STAT, aliases=ALIASES.get(stat, ()))
    for stat, covers in STATS.items()
]
TREE_NUMBERS = [
    Number(
        key,
        titled(key),
        tree.about,
        default=0,
        high=tree.top_level,
        aliases=(*ALIASES.get(key, ()), f"{key} move", f"{key} moves"),
        levels=[unlocked_by(key, level) for level in range(1, tree.top_level + 1)],
    )
    for key, tree in TREES.items()
]


def starting_hp(sheet: Json, options: Json) -> int:
    return int(options["hp"] - HP_FOR_MAGIC * sheet["moves"]["magic"])


def repertoire_of(sheet: Json) -> Repertoire:
    return Repertoire(*(_filled(sheet.get(key) or {}) for key in ("moves", "unique", "names")))


def _filled(answers: Json) -> Json:
    return {key: value for key, value in answers.items() if value}


def ask_sheet(form: Form, options: Json) -> None:
    skill = form.allocation("Stats", STAT_NUMBERS, budget=STAT_POINTS)["skill"]
    if skill and (rival := skill_out_of_reach(skill, HIGHEST_STAT, options)):
        form.warn(f"With Skill {skill}, your plain attack cannot hit Skill {rival} or more until something shifts it.")
    moves_bought = form.group("moves", "Moves", aliases=("ego moves", "move levels", "trees"))
    levels = moves_bought.allocation("Levels", TREE_NUMBERS, budget=MOVE_LEVELS, unit="level")
    if level := unique_level(levels["unique"]):
        _ask_unique(form.group("unique", "Your Unique move", required=True, aliases=UNIQUE_ALIASES), level)

    hp = starting_hp(form.values, options)
    magic = f" ({options['hp']}, less {options['hp'] - hp} for Magic)" if levels["magic"] else ""
    form.figures(
        "What that gives", [("HP", f"{hp}{magic}"), *([("Roll", f"d{skill} + {skill // 2}")] if skill else [])]
    )

    repertoire = repertoire_of(form.values)
    moves = repertoire.moves()
    with form.fold("Name your moves", "The composer and the thread use your names."):
        names = form.group("names", "Names", aliases=("move names",))
        _ask_flavour(names, {move: move.title for move in moves}, LONGEST_NAME)
    repertoire.names = _filled(form.values["names"])
    with form.fold("Describe your moves", "Your opponent can read these on your sheet."):
        labels = {move: repertoire.full_name(move) for move in moves}
        _ask_flavour(form.group("descriptions", "Descriptions"), labels, LONGEST_DESCRIPTION)
    form.explain_unasked({"unique": f"A Unique move's parts need Unique {min(UNIQUE)} or more."})


def _ask_unique(form: Form, level: int) -> None:
    budget = UNIQUE[level].budget
    parts: dict[str, int] = {}
    for tree, by_level in UNIQUE_PARTS.items():
        options = [
            Option(each, f"{titled(tree)} {each}", part.effect, unavailable=_obstacle_to(tree, each, parts, budget))
            for each, part in by_level.items()
        ]
        parts[tree] = form.choice(tree, titled(tree), options, default=None, aliases=ALIASES.get(tree, ())) or 0

    left = budget - sum(parts.values())
    form.figures("The move", [("Cost", f"{UNIQUE[level].cost} EP"), ("Levels left", f"{left} of {budget}")])
    if left < budget:
        form.note(unique_move(level, **parts).effect)
    elif form.ok:
        form.refuse("A Unique move needs at least one part.")


def _obstacle_to(tree: str, level: int, parts: dict[str, int], budget: int) -> str:
    if tree == "combo" and parts["precision"]:
        return "a Unique has Precision or Combo, not both"
    left = budget - sum(parts.values())
    return f"this Unique has {counted(left, 'level')} left of its {budget}" if level > left else ""


def _ask_flavour(form: Form, labels: dict[Move, str], longest: int) -> None:
    for move, label in labels.items():
        form.text(move.key, label, longest=longest, help=move.effect)
    if not labels:
        form.note("Buy a move first.")
    # A sheet may keep its words for a move that it has sold.
    for key in form.answers.unasked(form.values):
        if key in MOVE_KEYS:
            form.text(key, titled(key), longest=longest, help="Not on your sheet at present.")


def _levels(levels: dict[str, int]) -> str:
    return ", ".join(f"{titled(tree)} {level}" for tree, level in levels.items())


def card(form: Form) -> list[Line]:
    sheet = form.values
    repertoire = repertoire_of(sheet)
    lines = [Line(titled(stat), str(sheet[stat]), covers) for stat, covers in STATS.items()]
    lines += summary([field for field in form.fields if isinstance(field, Figures)])
    # The moves below spell out neither the Unique, nor a level that is only a step towards the next move.
    spelled_out = {move.tree: move.level for move in repertoire.moves() if move.tree != "unique"}
    if spelled_out != repertoire.levels:
        lines.append(Line("Levels", _levels(repertoire.levels)))
    if repertoire.unique_parts:
        lines.append(Line("Unique parts", _levels(repertoire.unique_parts)))
    for move in repertoire.moves():
        facts = [move.title if move.key in repertoire.names else "", move.price_tag or "no cost"]
        about = [sheet["descriptions"][move.key], move.effect]
        lines.append(Line(repertoire.name(move), ", ".join(filter(None, facts)), " — ".join(filter(None, about))))
    return lines
