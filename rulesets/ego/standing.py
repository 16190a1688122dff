"""What the status block and the composer say of a state."""

from collections.abc import Iterator

from rulesets.ego.moves import SPELLS
from rulesets.ego.stances import Role
from rulesets.ego.state import Fighter, State
from rulesets.ego.stats import STATS, changes, current, is_given_up
from rulesets.status import Duty, Meter, Stat, Status, Tag
from rulesets.words import counted, signed, titled


def duty(state: State) -> Duty:
    fighter = state.attacker
    ask = "Tell it, then write what you try next." if state.to_tell else "Write what you try, not whether it works."
    sentences = [*state.to_tell, ask]
    if not fighter.turns_until_stance_change:
        sentences.append("You must leave the Final stance." if fighter.stance.finishes else "You may change stance.")
    if fighter.charge and fighter.charge.due == fighter.turn:
        sentences.append(f"{fighter.repertoire.name(SPELLS[fighter.charge.level])} goes off as this turn ends.")
    if state.round_limit == fighter.turn:
        sentences.append("This is your last turn before the round limit.")
    return Duty("act", " ".join(sentences))


def status(state: State, seat: int) -> Status:
    fighter = state.fighters[seat]
    # One role's stats fit a phone, so these are for the role that the fighter plays next.
    role: Role = "attacking" if seat == state.actor else "defending"
    return Status(
        meters=[Meter("hp", "HP", fighter.hp, fighter.max_hp), Meter("ep", "EP", fighter.ep)],
        stats=[_stat(fighter, stat, role) for stat in STATS],
        tags=[Tag(fighter.stance.label, help=fighter.stance.effect)] if state.result else list(_tags(fighter)),
    )


def _stat(fighter: Fighter, stat: str, role: Role) -> Stat:
    stance = fighter.stance.label if stat == "ego" else f"{fighter.stance.label}, {role}"
    if is_given_up(fighter, stat, role):
        causes = [f"counts as 0: {stance}"]
    else:
        wording = {"ep": f"for {fighter.ep} EP held", "drain": "drained", "stance": stance, "brace": "braced"}
        causes = [f"{signed(by)} {wording[cause]}" for cause, by in changes(fighter, stat, role).items() if by]
    return Stat(titled(stat), current(fighter, stat, role), fighter.stats[stat], causes)


def _tags(fighter: Fighter) -> Iterator[Tag]:
    name, stance, wait = fighter.repertoire.name, fighter.stance, fighter.turns_until_stance_change
    change = counted(wait, "more turn") if wait else "must change" if stance.finishes else "may change"
    yield Tag(stance.label, change, f"Their stance. {stance.effect}")
    if fighter.charge:
        spell, turns = SPELLS[fighter.charge.level], fighter.charge.due - fighter.turn + 1
        yield Tag(name(spell), f"in {counted(turns, 'turn')}", f"Charging: {spell.damage} damage. Always hits.", "good")
    if fighter.brace:
        yield Tag(name(fighter.brace), fighter.brace_mode or "braced", fighter.brace.effect, "good")
    elif fighter.braced_last_turn:
        yield Tag("No Ego Moves", "this turn", "The price of last turn’s brace.", "bad")
    if fighter.drain:
        amounts = ", ".join(f"{titled(stat)} {signed(-amount)}" for stat, amount in fighter.drain.items())
        worst = signed(-max(fighter.drain.values()))
        yield Tag("Drained", worst, f"{amounts}. Each recovers 1 as the fighter’s turn ends.", "bad")
    if fighter.max_hp < fighter.starting_hp:
        yield Tag("Maximum HP", signed(fighter.max_hp - fighter.starting_hp), "Drained for the whole fight.", "bad")
    if fighter.top_finisher_tried:
        yield Tag(fighter.repertoire.names.get("finisher 5", "Finisher 5"), "spent", "One try a fight.")
