"""An ability invented in mid-fight. Its maker's turn hangs until an opponent accepts or refuses it.

The verdict is a post of its own, as accepting rolls dice, and no move's legality may hang on its own dice.
"""

from dataclasses import replace

from rulesets.d100.attacks import attack
from rulesets.d100.casting import cast
from rulesets.d100.designs import Design, ability_of, suggested_cost
from rulesets.d100.mana import Purse, gain_mana
from rulesets.d100.state import Fighter, Proposal, State
from rulesets.d100.stats import current
from rulesets.ruleset import Json
from rulesets.table import Table
from rulesets.words import who


def design_from(state: State, inventor: Fighter, values: Json) -> Design:
    """With no cost named, it has the suggested one."""
    design = Design(**{key: value for key, value in values.items() if value is not None})
    if values.get("cost") is None:
        return replace(design, cost=suggested_cost(design, current(state, inventor, "magic")))
    return design


def propose(state: State, proposal: Proposal, table: Table) -> None:
    _purse(state, proposal).pay(proposal.design.cost)
    state.proposals.append(proposal)
    table.tell("declare", pitch(state, proposal), proposal.seat)


def pitch(state: State, proposal: Proposal) -> str:
    design, target = proposal.design, state.find(proposal.target)
    on = target.name if target else "every enemy" if design.on == "enemies" else "their whole side"
    effect = ability_of(design).effect
    return f"{who(proposal.seat)} improvises “{design.name}” on {on}, for {design.cost} mana. {effect}"


def judges(state: State, proposal: Proposal) -> list[int]:
    """Who may give the verdict: the enemy that it is aimed at, or else any opponent."""
    opponents = [fighter.seat for fighter in state.still_in(1 - state.fighters[proposal.seat].side)]
    target = state.find(proposal.target)
    return [target.seat] if target and target.seat in opponents else opponents


def accept(state: State, proposal: Proposal, table: Table) -> None:
    """From here it is an ability like any other, which is paid for as it is used."""
    inventor, design = state.fighters[proposal.seat], proposal.design
    state.proposals.remove(proposal)
    _purse(state, proposal).pay(-design.cost)
    inventor.designs[design.name] = design
    if ability_of(design).hostile:
        attack(state, inventor, [{"with": design.name, "target": proposal.target}], table)
    else:
        cast(state, inventor, ability_of(design), proposal.target, {}, table)


def give_back(state: State, proposal: Proposal, table: Table) -> None:
    inventor = state.fighters[proposal.seat]
    state.proposals.remove(proposal)
    gain_mana(inventor, proposal.design.cost, _purse(state, proposal).pool)
    inventor.acting_again = True
    state.to_move = sorted([*state.to_move, inventor.seat])
    table.tell(
        "note", f"{inventor.name} has the mana for “{proposal.design.name}” back, and acts again.", inventor.seat
    )


def _purse(state: State, proposal: Proposal) -> Purse:
    return Purse(state, state.fighters[proposal.seat], ability_of(proposal.design).emotion)
