"""A whole strike, of one blow or many, and what its target is asked to tell of it."""

from rulesets.ego.blow import Attempt, strike_once
from rulesets.ego.parts import HITS_FOR_EXTRA_BLOWS, Combo
from rulesets.ego.state import State
from rulesets.table import Table
from rulesets.words import counted, listed, titled


def make_strike(state: State, attempt: Attempt, table: Table) -> None:
    if attempt.strike.combo:
        blows = _combo(state, attempt, attempt.strike.combo, table)
    else:
        blows = [strike_once(state, attempt, table)]

    hits = [taken for taken in blows if taken is not None]
    table.attempted(state.actor, landed=bool(hits))
    if not hits:
        state.to_tell.append(f"You dodged {attempt.name}.")
        return
    tally = f" with {len(hits)} of {counted(len(blows), 'blow')}," if attempt.strike.combo else ""
    state.to_tell.append(hit_to_tell(state, attempt.name, sum(hits), tally))
    if attempt.strike.stinger and state.defender.drain:
        state.to_tell.append(f"It drained your {listed(map(titled, state.defender.drain))}.")


def hit_to_tell(state: State, name: str, taken: int, tally: str = "") -> str:
    defender = state.defender
    if defender.brace and defender.brace.blocks:
        verb = {None: "stopped", "heal": "absorbed", "reflect": "reflected"}[defender.brace_mode]
        return f"You {verb} {name} with {defender.repertoire.name(defender.brace)}."
    return f"{name} hit you{tally} for {taken} damage."


def _combo(state: State, attempt: Attempt, combo: Combo, table: Table) -> list[int | None]:
    blows: list[int | None] = []
    with table.folded("effect", state.defender.seat) as summary:
        while not state.result and _goes_on(combo, blows):
            blows.append(strike_once(state, attempt, table))
        hits = [taken for taken in blows if taken is not None]
        tally = f"{len(hits)} of {counted(len(blows), 'blow')}"
        summary.text = f"{attempt.name} hits {state.defender} with {tally}, for {sum(hits)} damage."
        if not hits:
            summary.text = f"{state.defender} dodges every blow of {attempt.name}."
    return blows


def _goes_on(combo: Combo, blows: list[int | None]) -> bool:
    if len(blows) < combo.blows:
        return True
    opening, extras = blows[: combo.blows], blows[combo.blows :]
    earned = combo.blows - opening.count(None) >= HITS_FOR_EXTRA_BLOWS
    return earned and len(extras) < combo.extra_blows and None not in extras
