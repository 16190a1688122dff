"""The questions of a turn, in the order that its steps happen. Each is asked with the EP that those before it left."""

from dataclasses import replace

from rulesets.ego.chain import Chain
from rulesets.ego.moves import (
    ATTACK,
    BRACES,
    FOCUS,
    MOMENTAI,
    MOMENTAI_NEEDS,
    PRAISE,
    SELF_ASSURE,
    SPELLS,
    TAUNT,
    TREES,
)
from rulesets.ego.purse import Purse
from rulesets.ego.stances import STANCES, TURNS_BETWEEN_CHANGES, Stance
from rulesets.ego.state import Fighter
from rulesets.forms import Form, Option
from rulesets.words import listed

STANCE_OPTIONS = [Option(key, stance.label, stance.effect) for key, stance in STANCES.items()]
WAYS_OUT_OF_FINAL = [
    replace(option, unavailable="you must leave it this turn") if option.value == "final" else option
    for option in STANCE_OPTIONS
]
BRACE_MODES = [
    Option("heal", "Heal", "Regain the damage as HP."),
    Option("reflect", "Reflect", "They take half the damage themselves."),
]
PLAIN_ATTACK = Option(
    "attack",
    "Attack",
    f"One plain blow: your Skill against theirs to hit, and your Physique for damage. {ATTACK.effect}",
)
WAIT = Option("wait", "Wait", "Do nothing more this turn.")
KNACK_ACTIONS = (TAUNT, SELF_ASSURE, MOMENTAI)

ABOUT_EP = "EP are Ego Points. Each hit or dodge earns you your Ego in them, and they pay for your special moves."
ABOUT_STANCES = f"A stance trades one strength for another. You can change it every {TURNS_BETWEEN_CHANGES} turns."
ACTION_RULE = (
    "A chain needs a move on your sheet to make; "
    f"{listed(f'{knack.title} needs Other {knack.level}' for knack in KNACK_ACTIONS)}."
)
OCCASIONAL_RULES = {
    "stance": "A stance can be named only on your own turns 3, 6, 9 and so on.",
    "praise": f"Praise needs Other {PRAISE.level} on your sheet.",
    "focus": f"Focus needs Other {FOCUS.level} on your sheet.",
    "charge": "Charging a spell needs Magic on your sheet.",
    "brace": "Bracing needs Defensive on your sheet.",
    "chain": 'Moves are chained only with the action "chain".',
    "stats_first": "Only Momentai can undo drain first.",
}


def ask_turn(fighter: Fighter, form: Form) -> None:
    purse = Purse(fighter, _ask_stance(fighter, form), fighter.ep)
    with form.fold("Free actions", "These come first, and leave you your action."):
        _ask_knacks(purse, form)
        _ask_charge(purse, form)
    with form.fold("Defence", TREES["defensive"].about):
        _ask_brace(purse, form)
    _ask_action(purse, form)
    if purse.spent:
        form.figures("EP this turn", [("Held", fighter.ep), ("Spent", purse.spent), ("Left", purse.left)])
    form.explain_unasked(OCCASIONAL_RULES)


def _ask_stance(fighter: Fighter, form: Form) -> Stance:
    if fighter.turns_until_stance_change:
        return fighter.stance
    if fighter.stance.finishes:
        rule = "You must leave the Final stance this turn."
        key = form.choice("stance", "New stance", WAYS_OUT_OF_FINAL, initial="normal", help=rule, rule=rule)
    else:
        with form.fold("Change stance", ABOUT_STANCES):
            kept = f"With none, you keep the {fighter.stance.label} stance."
            key = form.choice("stance", "New stance", STANCE_OPTIONS, default=None, help=kept)
    return STANCES[key] if key else fighter.stance


def _ask_knacks(purse: Purse, form: Form) -> None:
    repertoire = purse.fighter.repertoire
    if repertoire.has(PRAISE):
        form.toggle("praise", repertoire.name(PRAISE), help=PRAISE.effect)
    if repertoire.has(FOCUS):
        label, nothing_to_drop = f"{repertoire.name(FOCUS)}: EP to drop", purse.short_of(1)
        dropped = form.number(
            "focus", label, 1, max(1, purse.left), default=None, help=FOCUS.effect, unavailable=nothing_to_drop
        )
        purse.spend(dropped or 0)


def _ask_charge(purse: Purse, form: Form) -> None:
    fighter = purse.fighter
    busy = "another spell is still charging" if fighter.charge else ""
    if spells := [purse.option(spell, busy) for spell in SPELLS.values() if fighter.repertoire.has(spell)]:
        about = "Pay now and fight on: it goes off by itself."
        rule = "You can charge only the levels of Magic on your sheet."
        if level := form.choice("charge", "Charge a spell", spells, default=None, help=about, rule=rule):
            purse.spend(purse.price(SPELLS[level]))


def _ask_brace(purse: Purse, form: Form) -> None:
    levels = [purse.option(brace) for brace in BRACES.values() if purse.fighter.repertoire.has(brace)]
    if not levels:
        return
    label, about = "Brace", ""
    if len(levels) == 1:  # a choice of one is not shown
        label, about = f"Brace with {levels[0].label} ({levels[0].figure})", levels[0].help
    brace = form.optional_group("brace", label, help=about, unavailable=levels[0].unavailable)
    if brace is None:
        return
    rule = "You can brace only with the levels of Defensive on your sheet."
    if level := brace.choice("level", "Move", levels, initial=1, rule=rule):
        purse.spend(purse.price(BRACES[level]))
        if BRACES[level].has_modes:
            brace.choice("mode", "What becomes of the damage", BRACE_MODES)
    brace.explain_unasked({"mode": "Only Defensive 5 takes a mode."})


def _ask_action(purse: Purse, form: Form) -> None:
    repertoire, chain = purse.fighter.repertoire, Chain(purse)
    actions = [PLAIN_ATTACK]
    if chain.trees:
        about = "Your special moves. Make one, or chain several, each of a lower level than the last."
        actions.append(Option("chain", "Ego Moves", about, unavailable=chain.obstacle()))
    for knack in filter(repertoire.has, KNACK_ACTIONS):
        obstacle = purse.short_of(MOMENTAI_NEEDS) if knack is MOMENTAI else ""
        actions.append(Option(knack.word, repertoire.name(knack), knack.effect, unavailable=obstacle))
    actions.append(WAIT)

    action = form.choice("action", "Action", actions, initial="attack", help=ABOUT_EP, rule=ACTION_RULE)
    if action == "chain":
        chain.ask(form)
    elif action == "momentai":
        form.toggle("stats_first", "Undo drain first", help="Skill, then Physique, then Ego. The rest restores HP.")
        purse.spend(purse.left)
