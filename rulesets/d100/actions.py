"""Step 5 of a turn: the action."""

from rulesets.d100.arms import FIREARMS
from rulesets.d100.attacks import attack
from rulesets.d100.casting import cast
from rulesets.d100.conditions import DISARMED, PRONE
from rulesets.d100.effects import end, put_out
from rulesets.d100.improvising import design_from, propose
from rulesets.d100.mana import ABSORBED, Purse, gain_mana
from rulesets.d100.powers import PIN_COST
from rulesets.d100.repertoire import known_attacks, known_casts
from rulesets.d100.state import Body, Fighter, Gun, Proposal, State
from rulesets.d100.summons import make_copies, under_orders
from rulesets.ruleset import Json
from rulesets.table import Table

REMEDIES = {"summon_weapon": (DISARMED, "summons their weapon back"), "stand": (PRONE, "stands up")}


def act(state: State, fighter: Fighter, move: Json, table: Table) -> None:
    match move["action"]:
        case "cast":
            points = {stat: plus for stat, plus in move.get("points", {}).items() if plus}
            cast(state, fighter, known_casts(fighter)[move["ability"]], move.get("target"), points, table)
        case "improvise":
            design = design_from(state, fighter, move["invention"])
            propose(state, Proposal(fighter.seat, design, move.get("target"), dict(move.get("orders", {}))), table)
        case "clone":
            make_copies(state, fighter, move["copies"], move["mana"], table)
        case "absorb":
            _absorb(fighter, state.fighters[move["target"]], table)
        case "reload":
            next(gun for gun in fighter.guns if gun.key == move["firearm"] and not gun.loaded).loaded = True
            _declare(fighter, f"reloads the {FIREARMS[move['firearm']].noun}", table)
        case "fetch":
            fighter.stowed.remove(move["firearm"])
            fighter.guns.append(Gun(move["firearm"]))
            _declare(fighter, f"fetches the {FIREARMS[move['firearm']].noun}", table)
        case "transform":
            fighter.transforming -= 1
            _declare(fighter, "begins to transform" if fighter.transforming else "transforms", table)
        case "warp":
            _declare(fighter, "warps away", table)
            put_out(state, fighter, "warped away", table)
        case _:
            act_plainly(state, fighter, move, table)


def act_plainly(state: State, body: Body, move: Json, table: Table) -> None:
    """The actions that a summon can take too."""
    if move["action"] == "attack":
        attack(state, body, move["attacks"], table)
    elif move["action"] == "pass":
        _declare(body, "passes", table)
    else:
        condition, deed = REMEDIES[move["action"]]
        effect = state.under(body, condition)
        assert effect
        end(state, effect, table, quietly=True)
        _declare(body, deed, table)


def carry_out(state: State, fighter: Fighter, orders: Json, table: Table) -> None:
    for summon in under_orders(state, fighter):
        if order := orders.get(str(summon.id)):
            attacks = [entry for entry in order.get("attacks", []) if _is_still_possible(state, summon, entry)]
            if order["action"] == "attack" and not attacks:
                _declare(summon, "can no longer make its attack", table)
            else:
                act_plainly(state, summon, order | {"attacks": attacks}, table)


def _is_still_possible(state: State, summon: Body, entry: Json) -> bool:
    """While orders wait for a verdict, their target can leave, and a ruling can take the mana for them."""
    ability = known_attacks(summon)[entry["with"]]
    is_gone = entry.get("target") is not None and not state.find(entry["target"])
    return not (is_gone or Purse(state, summon, ability.emotion).lacks(ability.cost + PIN_COST * entry.get("tight", 0)))


def _absorb(psychic: Fighter, source: Fighter, table: Table) -> None:
    gained = gain_mana(psychic, ABSORBED, source.shows)
    _declare(psychic, f"absorbs {gained} {source.shows} from {source.name}, to spend as mana", table)


def _declare(body: Body, deed: str, table: Table) -> None:
    table.tell("declare", f"{body.name} {deed}.", body.seat)
