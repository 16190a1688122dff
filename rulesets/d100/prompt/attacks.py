from collections.abc import Iterator

from rulesets.d100.arms import BIND, FIREARMS, TENDRILS
from rulesets.d100.asking import ABOUT_FATE, menu
from rulesets.d100.attacks import Entry, attacks_without_barrage, chance, commit, damage, follow_through
from rulesets.d100.conditions import PINNED
from rulesets.d100.mana import Purse, is_psychic
from rulesets.d100.parts import SKIPS_A_ROLL
from rulesets.d100.powers import FOCUS_EFFECTS, KILLING_BLOW_TIMES, PIN_COST
from rulesets.d100.prompt import obstacles
from rulesets.d100.repertoire import known_attacks
from rulesets.d100.schools import FRIENDLY, HOSTILE
from rulesets.d100.state import Body, BodyId, State
from rulesets.d100.summons import lookalikes
from rulesets.forms import Form, Option
from rulesets.table import Table
from rulesets.words import titled

ALLOWANCE = "One attack a turn, one more with Barrage, and one more under Haste."
ABOUT_MANA = "Spells cost mana, and a little comes back each turn. Armor stops weapons, but not spells."
ABOUT_EMOTIONS = "Your mana is made of emotions, and only Absorb brings it back. Armor stops weapons, but not spells."
WITHHELD = {
    **{key: f"{spell.label} is friendly: it is cast, and is not an attack." for key, spell in FRIENDLY.items()},
    **{key: f"{spell.label} belongs to a school that is not yours." for key, spell in HOSTILE.items()},
    **{key: f"Only a firearm in hand can be fired, and you hold no {gun.label}." for key, gun in FIREARMS.items()},
    **{attack.key: f"{attack.label} needs the power Tendrils." for attack in TENDRILS},
}
KEY_RULES = {
    "target": "An area attack takes no target: it rolls against every enemy.",
    "area": "“area” needs the power Barrage, and an attack that aims with magic and is not an area attack already.",
    "focus": "“focus” needs the power Focused assault.",
    "killing_blow": "“killing_blow” needs the power Killing blow.",
    "tight": "Only a bind can be tight.",
    "fate": "A summon has no fate.",
}


def attack_options(state: State, body: Body) -> Iterator[Option]:
    return (
        Option(
            key,
            ability.label,
            ability.help,
            Purse(state, body, ability.emotion).price(ability.cost),
            obstacles.cannot_attack_with(state, body, ability),
        )
        for key, ability in known_attacks(body).items()
    )


def ask_attacks(state: State, body: Body, form: Form) -> None:
    allowed = attacks_without_barrage(state, body)
    most = allowed + ("barrage" in body.powers)
    rows = form.repeat(
        "attacks", "Attacks this turn", item="Attack", least=1, most=most, help=ALLOWANCE if most > 1 else ""
    )
    for index, row in enumerate(rows):
        about = "" if index or body.kind != "fighter" else ABOUT_EMOTIONS if is_psychic(body) else ABOUT_MANA
        if key := menu(row, "with", "With", list(attack_options(state, body)), help=about, withheld=WITHHELD):
            _ask_entry(state, Entry(body, known_attacks(body)[key], extra=index >= allowed), row)
        if index + 1 == allowed < most and (reason := obstacles.power_unready(body, "barrage")):
            rows.close(f"one more would need Barrage ({reason})")


def ask_enemy(state: State, entry: Entry, form: Form) -> BodyId | None:
    """Copies are never offered: an attack is aimed at their maker, and a die says which body it meets."""
    attacker = entry.attacker
    enemies = [body for body in state.bodies(1 - attacker.side) if body.kind != "copy"]
    allied_bindings = [
        body for body in state.bodies(attacker.side) if body.kind == "bindings" and body.seat != attacker.seat
    ]
    options = [
        Option(body.id, body.name, unavailable=obstacles.cannot_target(state, entry, body))
        for body in enemies + allied_bindings
    ]
    if all(option.unavailable for option in options):
        form.refuse(f"{entry.ability.label} has no target: {options[0].unavailable}.", "with")
        return None
    only_one = len(state.still_in(1 - attacker.side)) == 1 and not options[0].unavailable
    default = {"default": options[0].value} if only_one else {}
    rule = "An attack's target is an enemy who is not out."
    target: BodyId | None = menu(form, "target", "Target", options, rule=rule, **default)
    return target


def _ask_entry(state: State, entry: Entry, row: Form) -> None:
    attacker, ability = entry.attacker, entry.ability
    _ask_powers(state, entry, row)
    if ability.on == "enemy" and not entry.area:
        entry.target = ask_enemy(state, entry, row)
        if entry.target is None:
            return
    if ability.key == BIND.key:
        purse = Purse(state, attacker, ability.emotion)
        entry.tight = row.toggle(
            "tight",
            "Bind them tightly",
            figure=f"+{purse.price(PIN_COST)} a turn",
            help=f"They also {PINNED.effect}.",
            unavailable=purse.lacks(ability.cost + PIN_COST),
        )
    targets = entry.targets(state)
    if attacker.kind == "fighter":
        entry.fate = row.toggle(
            "fate",
            "Hit by fate",
            figure=f"{len(targets)} fate",
            help=f"A sure hit, with no roll. {ABOUT_FATE}",
            unavailable=obstacles.cannot_spend_fate(attacker, targets),
        )
    row.note(" ".join(_forecast(state, entry, target) for target in targets if target.kind != "copy"))
    row.explain_unasked(KEY_RULES)
    commit(state, entry, Table())
    follow_through(state, entry, Table())


def _ask_powers(state: State, entry: Entry, row: Form) -> None:
    attacker, ability = entry.attacker, entry.ability
    if "barrage" in attacker.powers and ability.aims_with == "magic" and ability.on == "enemy":
        unready = "this extra attack uses Barrage already" if entry.extra else ""
        entry.area = row.toggle(
            "area",
            "Spread it with Barrage",
            help="It rolls against every enemy, in place of your extra attack.",
            unavailable=unready or obstacles.power_unready(attacker, "barrage") or obstacles.pinned(state, attacker),
        )
    if "focused_assault" in attacker.powers:
        unready = obstacles.power_unready(attacker, "focused_assault")
        focuses = [
            Option(key, f"{titled(key)} focus", f"For this attack: {effect}.", unavailable=unready)
            for key, effect in FOCUS_EFFECTS.items()
        ]
        entry.focus = row.choice("focus", "Focused assault", focuses, default=None)
    if "killing_blow" in attacker.powers:
        entry.killing_blow = row.toggle(
            "killing_blow",
            "Killing Blow",
            figure=f"× {KILLING_BLOW_TIMES} damage",
            help="Hit or miss, your strength, agility and magic become 1 for the rest of the fight.",
            unavailable=obstacles.killing_blow_unready(state.fighters[attacker.seat]),
        )


def _forecast(state: State, entry: Entry, target: Body) -> str:
    if (bodies := len(lookalikes(state, target))) > 1:
        meets = "it rolls against each" if entry.target is None else "a die picks which one it meets"
        return f"{target.name} has {bodies} bodies, and {meets}."
    if state.having(target, SKIPS_A_ROLL):
        return f"Time skip makes the next roll against {target.name} miss."
    odds = "Sure" if entry.fate else f"{chance(state, entry, target)}%"
    harm = f", for {damage(state, entry, target)} damage" if entry.ability.damage else ""
    if entry.ability.damage and entry.ability.damage.armor:
        harm += " after their armor"
    return f"{odds} to hit {target.name}{harm}."
