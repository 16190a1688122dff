"""A turn's steps, in the rulebook's order."""

from rulesets.common import result_on_points
from rulesets.ego.blow import Attempt
from rulesets.ego.damage import Damage, check_defeat, deal
from rulesets.ego.moves import (
    ATTACK,
    BRACES,
    FOCUS,
    MOMENTAI,
    PRAISE,
    SELF_ASSURE,
    SPELLS,
    TAUNT,
    TURNS_TO_CHARGE,
    Brace,
    Move,
)
from rulesets.ego.state import Charge, Fighter, State
from rulesets.ego.stats import STATS, current_ego, gain_ego
from rulesets.ego.strikes import hit_to_tell, make_strike
from rulesets.ruleset import Json
from rulesets.table import Table
from rulesets.words import listed, signed, titled


def play_turn(state: State, move: Json, table: Table) -> None:
    state.to_tell = []
    _prepare(state, move, table)
    ACTIONS[move["action"]](state, move, table)
    if not state.result:
        _release_spell(state, table)
    table.tell("meter", " · ".join(f"{each}: {each.hp}/{each.max_hp} HP, {each.ep} EP" for each in state.fighters))
    if not state.result:
        _end_turn(state)


def _prepare(state: State, move: Json, table: Table) -> None:
    fighter = state.attacker
    if move.get("stance") not in (None, fighter.stance_key):
        fighter.stance_key = move["stance"]
        table.tell(
            "declare", f"{fighter} takes the {fighter.stance.label} stance. {fighter.stance.effect}", fighter.seat
        )
    if move.get("praise"):
        gained = gain_ego(state.defender, times=2)
        _announce(fighter, PRAISE, f"{state.defender} gains {gained} EP", table)
        state.to_tell.append(f"{fighter.repertoire.name(PRAISE)} gave you {gained} EP.")
    if move.get("focus"):
        _announce(fighter, FOCUS, f"they let go of {fighter.lose_ep(move['focus'])} EP, to steady their Skill", table)
    if move.get("charge"):
        _pay(fighter, "starts to charge", SPELLS[move["charge"]], table, then=f"It lands in {TURNS_TO_CHARGE} turns.")
        fighter.charge = Charge(move["charge"], due=fighter.turn + TURNS_TO_CHARGE)
    if brace := move.get("brace"):
        fighter.brace_level, fighter.brace_mode = brace["level"], brace.get("mode")
        _pay(fighter, "braces with", BRACES[brace["level"]], table, then=_protection(state, BRACES[brace["level"]]))


def _protection(state: State, brace: Brace) -> str:
    if brace.bonus:
        return f"Their Physique and Skill are {signed(brace.bonus)} during {state.defender}’s turn."
    outcome = {"heal": "heals them instead", "reflect": "is stopped, and half is sent back", None: "is stopped"}
    what = "is halved" if brace.halves else outcome[state.attacker.brace_mode]
    return f"Any damage during {state.defender}’s turn {what}."


def _announce(fighter: Fighter, move: Move, outcome: str, table: Table) -> None:
    table.tell("declare", f"{fighter} uses {fighter.repertoire.full_name(move)}: {outcome}.", fighter.seat)


def _pay(fighter: Fighter, verb: str, move: Move, table: Table, then: str = "") -> int:
    paid = fighter.lose_ep(fighter.ep if move.tree == "finisher" else fighter.stance.price(move.cost))
    line = f"{fighter} {verb} {fighter.repertoire.full_name(move)}, for {paid} EP. {then}"
    table.tell("declare", line.strip(), fighter.seat, stage="Finisher" if move.tree == "finisher" else "")
    return paid


def _attack(state: State, move: Json, table: Table) -> None:
    make_strike(state, Attempt(ATTACK, f"{state.attacker}’s attack"), table)


def _chain(state: State, move: Json, table: Table) -> None:
    fighter = state.attacker
    for link in move["chain"]:
        [strike] = (each for each in fighter.repertoire.strikes(link["move"]) if each.level == link["level"])
        paid = _pay(fighter, "uses", strike, table)
        if strike.finisher and strike.finisher.once:
            fighter.top_finisher_tried = True
        attempt = Attempt(strike, fighter.repertoire.name(strike), paid, link.get("stats", ()), link.get("also"))
        make_strike(state, attempt, table)
        if state.result:
            return


def _taunt(state: State, move: Json, table: Table) -> None:
    lost = state.defender.lose_ep(current_ego(state.attacker))
    _announce(state.attacker, TAUNT, f"{state.defender} loses {lost} EP", table)
    state.to_tell.append(f"{state.attacker.repertoire.name(TAUNT)} cost you {lost} EP.")


def _self_assure(state: State, move: Json, table: Table) -> None:
    _announce(state.attacker, SELF_ASSURE, f"they gain {gain_ego(state.attacker, times=2)} EP", table)


def _momentai(state: State, move: Json, table: Table) -> None:
    fighter = state.attacker
    spent = points = fighter.lose_ep(fighter.ep)
    restored = []
    for stat in STATS if move["stats_first"] else ():
        if undone := min(points, fighter.drain.get(stat, 0)):
            _recover(fighter, stat, undone)
            points -= undone
            restored.append(f"{undone} {titled(stat)}")
    restored.append(f"{fighter.heal(points)} HP")
    _announce(fighter, MOMENTAI, f"{spent} EP restore {listed(restored)}", table)


def _wait(state: State, move: Json, table: Table) -> None:
    table.tell("declare", f"{state.attacker} waits.", state.actor)


ACTIONS = {
    "attack": _attack,
    "chain": _chain,
    "taunt": _taunt,
    "self_assure": _self_assure,
    "momentai": _momentai,
    "wait": _wait,
}


def _release_spell(state: State, table: Table) -> None:
    fighter = state.attacker
    if fighter.charge and fighter.charge.due == fighter.turn:
        spell, fighter.charge = SPELLS[fighter.charge.level], None
        name = fighter.repertoire.name(spell)
        taken = deal(state, name, Damage(spell.damage, f"the spell’s {spell.damage}"), table)
        state.to_tell.append(hit_to_tell(state, name, taken))
        check_defeat(state)


def _end_turn(state: State) -> None:
    fighter, opponent = state.attacker, state.defender
    for stat in list(fighter.drain):
        _recover(fighter, stat, 1)
    opponent.brace_level = opponent.brace_mode = None
    fighter.braced_last_turn = fighter.brace is not None
    fighter.turn += 1
    state.actor = opponent.seat
    if state.round_limit and min(fighter.turn, opponent.turn) > state.round_limit:
        state.result = result_on_points([f.hp for f in state.fighters], [f.starting_hp for f in state.fighters])


def _recover(fighter: Fighter, stat: str, amount: int) -> None:
    fighter.drain[stat] -= amount
    if not fighter.drain[stat]:
        del fighter.drain[stat]
