"""What a fighter might do once the rolls are answered. No state here is changed."""

from collections.abc import Iterator

from rulesets.d100.conditions import DISARMED, PRONE
from rulesets.d100.mana import Purse, is_psychic
from rulesets.d100.powers import COPY_COST, REGENERATION_COST
from rulesets.d100.prompt import obstacles
from rulesets.d100.records import Ability
from rulesets.d100.repertoire import known_attacks, known_casts
from rulesets.d100.schools import EMPOWER, EMPOWER_POINTS
from rulesets.d100.state import Body, Fighter, State
from rulesets.d100.summons import under_orders
from rulesets.d100.tactics.volleys import Shot, shots, volley, weakest_enemies
from rulesets.engine import copied
from rulesets.ruleset import Json

TARGETS = 2  # the weakest enemies, in a team fight


def present_actions(state: State, fighter: Fighter) -> Iterator[Json]:
    """Those that change someone's HP now. They end with what is left to one who can hurt nobody."""
    if fighter.transforming:
        yield {"action": "transform"}
    attacks = [
        entries
        for enemy in weakest_enemies(state, fighter)[:TARGETS]
        if (entries := _entries(state, fighter, shots(state, fighter, enemy)))
    ]
    for entries in attacks:
        yield from ({"action": "attack", "attacks": each} for each in _variations(fighter, entries))
    yield from _regenerating(state, fighter)
    yield from (
        cast for ability in known_casts(fighter).values() if ability.heals for cast in _casts(state, fighter, ability)
    )
    if not attacks:
        yield from _chores(state, fighter)
        yield {"action": "pass"}


def later_actions(state: State, fighter: Fighter) -> Iterator[Json]:
    """Those that pay on a later turn."""
    enemy = weakest_enemies(state, fighter)[0]
    options = shots(state, fighter, enemy)
    for ability in known_casts(fighter).values():
        if not ability.heals:
            yield from _casts(state, fighter, ability)
    openers = [Shot(ability, enemy, 0, 0) for ability in known_attacks(fighter).values() if ability.leaves]
    thrifty = [shot for shot in options if not shot.ability.cost]
    for entries in (_entries(state, fighter, thrifty), *(_entries(state, fighter, options, each) for each in openers)):
        if entries:
            yield {"action": "attack", "attacks": entries}
    yield from _chores(state, fighter)
    if fighter.can_use("shadow_clones") and (copies := Purse(state, fighter, "excitement").holds // COPY_COST):
        yield {"action": "clone", "copies": min(copies, 2)}


def attack_orders(state: State, fighter: Fighter) -> Json:
    enemy, orders = weakest_enemies(state, fighter)[0], {}
    for summon in under_orders(state, fighter):
        if entries := _entries(state, summon, shots(state, summon, enemy)):
            orders[str(summon.id)] = {"action": "attack", "attacks": entries}
    return orders


def _entries(state: State, body: Body, options: list[Shot], opener: Shot | None = None) -> list[Json]:
    rehearsal = copied(state)
    fired = volley(rehearsal, rehearsal.body(body.id), options, opener)
    entries: list[Json] = [{"with": shot.ability.key, "target": shot.entry(body).target} for shot in fired]
    if fired and "focused_assault" in body.powers and not obstacles.power_unready(body, "focused_assault"):
        entries[0]["focus"] = "magic" if fired[0].ability.aims_with == "magic" else "body"
    return entries


def _variations(fighter: Fighter, entries: list[Json]) -> Iterator[list[Json]]:
    """As they are, with fate on the first few, and with a Killing Blow, which must come last as it weakens."""
    yield entries
    for sure in range(1, min(fighter.fate, len(entries)) + 1):
        yield [entry | {"fate": index < sure} for index, entry in enumerate(entries)]
    if not obstacles.killing_blow_unready(fighter):
        first, *rest = entries
        for fate in (False, True) if fighter.fate else (False,):
            yield [*rest, first | {"killing_blow": True, "fate": fate}]


def _regenerating(state: State, fighter: Fighter) -> Iterator[Json]:
    if not fighter.can_use("regeneration") or fighter.acting_again:
        return
    if hp := min(fighter.max_hp - fighter.hp, Purse(state, fighter, "affection").holds // REGENERATION_COST):
        poorer = copied(state)
        healed = poorer.fighters[fighter.seat]
        Purse(poorer, healed, "affection").pay(hp * REGENERATION_COST)
        entries = _entries(poorer, healed, shots(poorer, healed, weakest_enemies(poorer, healed)[0]))
        for attacks in _variations(healed, entries) if entries else [[]]:
            yield {"regenerate": hp, "action": "attack" if attacks else "pass", "attacks": attacks}


def _casts(state: State, fighter: Fighter, ability: Ability) -> Iterator[Json]:
    if Purse(state, fighter, ability.emotion).lacks(ability.cost):
        return
    cast: Json = {"action": "cast", "ability": ability.key}
    if ability is EMPOWER:
        yield from (cast | {"points": {stat: EMPOWER_POINTS}} for stat in ("strength", "agility", "magic"))
    elif ability.on == "ally":
        yield cast | {"target": min(state.still_in(fighter.side), key=lambda ally: ally.hp - ally.max_hp).id}
    else:
        yield cast


def _chores(state: State, fighter: Fighter) -> Iterator[Json]:
    if state.under(fighter, DISARMED):
        yield {"action": "summon_weapon"}
    if state.under(fighter, PRONE):
        yield {"action": "stand"}
    yield from ({"action": "reload", "firearm": gun.key} for gun in fighter.guns if not gun.loaded)
    yield from ({"action": "fetch", "firearm": key} for key in dict.fromkeys(fighter.stowed))
    if is_psychic(fighter):
        yield {"action": "absorb", "target": weakest_enemies(state, fighter)[0].id}
