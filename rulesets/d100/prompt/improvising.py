from rulesets.d100.asking import STAT_OPTIONS, ask_ability_name, ask_mental, menu
from rulesets.d100.attacks import Entry
from rulesets.d100.designs import ability_of
from rulesets.d100.improvising import design_from
from rulesets.d100.mana import Purse
from rulesets.d100.prompt import obstacles
from rulesets.d100.prompt.attacks import ask_enemy
from rulesets.d100.prompt.casting import ask_ally
from rulesets.d100.records import REACHES
from rulesets.d100.state import Fighter, State
from rulesets.forms import Form, Option

LARGEST_AMOUNT = 20
LARGEST_CHANGE = 10
MOST_ROUNDS = 10
HIGHEST_COST = 200

# Consent is never assumed: nothing is preselected, and someone who is skipped gives the first verdict.
VERDICTS = [
    Option("refuse", "Refuse", "They have their mana back, and do something else."),
    Option("accept", "Accept", "It happens now, and they may use it again without asking."),
]
KEY_RULES = {
    "damage": "Only a hostile ability deals damage.",
    "shield": "Only a friendly ability gives a shield.",
    "change": "“change” needs a “stat”.",
    "kept": "Only a shield or a stat change can be kept.",
    "rounds": "Only a shield or a stat change lasts for rounds, and only if it is not kept.",
    "mental": "Only a hostile stat change can work on the mind.",
}


def ask_verdict(state: State, form: Form) -> None:
    # The move names what it judges, lest a teammate's verdict land first and leave it facing another proposal.
    name = state.proposals[0].design.name
    menu(form, "action", "Your verdict", VERDICTS, initial=None, rule=f"“{name}” must be accepted or refused first.")
    menu(form, "ability", "The ability", [Option(name, name)])


def ask_invention(state: State, inventor: Fighter, form: Form) -> None:
    invention = form.group("invention", "The new ability", required=True)
    name = ask_ability_name(invention, inventor.designs)
    on = menu(invention, "on", "On", _reaches(state, inventor))
    if not on:
        return
    _ask_effects(invention, hostile=on in ("enemy", "enemies"))

    values = invention.values | {"name": name or "It"}
    suggested = design_from(state, inventor, values).cost
    suggestion = f"The usual patterns suggest {suggested}. Leave it empty to pay that."
    cost = invention.number("cost", "Mana", 0, HIGHEST_COST, default=None, help=suggestion, placeholder=str(suggested))
    invention.explain_unasked(KEY_RULES)
    ability = ability_of(design_from(state, inventor, values | {"cost": cost}))
    if not (ability.damage or ability.heals or ability.leaves):
        invention.refuse("An improvised ability needs damage, healing, a shield or a stat change.")
    elif lack := Purse(state, inventor, ability.emotion).lacks(ability.cost):
        invention.refuse(f"{ability.label} {lack}.", "cost")
    elif on == "enemy":
        ask_enemy(state, Entry(inventor, ability), form)
    elif on == "ally":
        ask_ally(state, inventor, ability, form)


def _reaches(state: State, inventor: Fighter) -> list[Option]:
    no_attack = obstacles.restrained(state, inventor, "attack")
    barred = {"enemy": no_attack, "enemies": no_attack or obstacles.pinned(state, inventor)}
    return [Option(key, label, unavailable=barred.get(key, "")) for key, label in REACHES.items() if key != "self"]


def _ask_effects(form: Form, *, hostile: bool) -> None:
    if hostile:
        form.number("damage", "Damage", 0, LARGEST_AMOUNT, default=0, help="Magic, so it ignores armor.")
    form.number("healing", "Healing", 0, LARGEST_AMOUNT, default=0, help="For you, if it hits." if hostile else "")
    shield = 0 if hostile else form.number("shield", "Shield", 0, LARGEST_AMOUNT, default=0, help="It works once.")
    stat = form.choice("stat", "A stat to change", STAT_OPTIONS, default=None)
    if stat:
        form.number("change", "By", -LARGEST_CHANGE, LARGEST_CHANGE, default=-3 if hostile else 3)
    if stat and hostile:
        ask_mental(form)
    if (stat or shield) and not form.toggle("kept", "Kept", help="It lasts while you pay its cost again each turn."):
        form.number("rounds", "Rounds", 1, MOST_ROUNDS, default=3)
