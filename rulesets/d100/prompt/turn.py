from rulesets.d100.asking import forget_zeros
from rulesets.d100.conditions import PINNED
from rulesets.d100.mana import EMOTIONS, Purse, is_psychic, total_mana
from rulesets.d100.powers import GROWTH_COST, PIN_COST, POWERS, REGENERATION_COST
from rulesets.d100.prompt import obstacles
from rulesets.d100.prompt.actions import ask_action, ask_orders
from rulesets.d100.prompt.answers import ask_answers
from rulesets.d100.state import Effect, Fighter, State
from rulesets.d100.summons import loose_holds, summon_of
from rulesets.d100.turn import take_free_actions
from rulesets.d100.upkeep import begin_extra_turn, by_payment, keep_up, kept_up, recover
from rulesets.forms import Form, Option
from rulesets.table import Table
from rulesets.words import titled

SHOWN = [Option(emotion, titled(emotion), f"It pays for {kind}.") for emotion, kind in EMOTIONS.items()]
KEY_RULES = {
    "answers": "No roll is waiting for your answer.",
    "drop": "Only what you keep up can be dropped, and you keep up nothing.",
    "regenerate": "“regenerate” needs the power Regeneration.",
    "charge": "“charge” needs the power Killing blow, and comes once a fight.",
    "grow": "“grow” needs a Living plant.",
    "tighten": "“tighten” needs bindings that are not tight already.",
    "orders": "No summon of yours acts this turn. One takes orders from the turn after it appears.",
    "shows": "An emotion is shown only where another fighter is a psychic.",
    "attacks": "Only the action “attack” takes “attacks”.",
    "ability": "Only the action “cast” takes “ability”.",
    "target": "This action takes no target. A cast takes one only if its ability is for an ally.",
    "points": "Only Empower takes “points”.",
    "firearm": "Only “reload” and “fetch” take “firearm”.",
}
AGAIN_RULES = dict.fromkeys(
    ("answers", "drop", "regenerate", "charge", "grow", "tighten"),
    "A refusal gives back only the action and the orders: the rest of the turn has happened.",
)
EXTRA_TURN_RULES = dict.fromkeys(("answers", "drop"), "Only the first of your turns answers rolls and pays upkeep.")


def ask_turn(state: State, fighter: Fighter, form: Form) -> None:
    """Changes `state`, which must be a copy."""
    rules = KEY_RULES
    if fighter.opens_a_round:
        ask_answers(state, fighter, form)
        if fighter.out or state.result:
            form.note("That puts you out. Write your fall." if fighter.out else "That ends the fight. Write how.")
            form.ignore_rest()
            return
        if not fighter.turns and any(each.designs for each in state.still_in(1 - fighter.side)):
            form.note("Your first move accepts the custom abilities on the other sheets.")
        recover(state, fighter, Table())
        _ask_upkeep(state, fighter, form)
        _ask_free_actions(state, fighter, form)
    elif fighter.acting_again:
        rules = KEY_RULES | AGAIN_RULES
    else:
        rules = KEY_RULES | EXTRA_TURN_RULES
        begin_extra_turn(state, fighter)
        _ask_free_actions(state, fighter, form)
    ask_action(state, fighter, form)
    ask_orders(state, fighter, form)
    if any(is_psychic(each) for each in state.fighters if each is not fighter):
        form.choice("shows", "The emotion you show", SHOWN, default="anger", help="A psychic can absorb it.")
    form.explain_unasked(rules)


def _ask_upkeep(state: State, fighter: Fighter, form: Form) -> None:
    by_name: dict[str, list[Effect]] = {}
    for effect in kept_up(state, fighter.seat):
        by_name.setdefault(effect.key, []).append(effect)
    if not by_name:
        return
    options = [Option(key, effects[0].condition.label, figure=_upkeep(effects)) for key, effects in by_name.items()]
    drop = form.picks("drop", "Stop keeping up", options, most=len(options), help="These last while you pay for them.")
    table = Table()
    keep_up(state, fighter, drop, table)
    form.note(" ".join([*(event.text for event in table.events), f"You have {total_mana(fighter)} mana to act with."]))


def _upkeep(effects: list[Effect]) -> str:
    cost = sum(effect.upkeep or 0 for effect, *_ in by_payment(effects))
    return f"{cost} mana a turn" if cost else "free to keep"


def _ask_free_actions(state: State, fighter: Fighter, form: Form) -> None:
    with form.fold("Free actions", "These come first, and leave you your action."):
        _ask_free_powers(state, fighter, form)
        _ask_growth(state, fighter, form)
        _ask_tightening(state, fighter, form)


def _take(state: State, fighter: Fighter, form: Form, key: str) -> None:
    take_free_actions(state, fighter, {key: form.values[key]}, Table())


def _ask_free_powers(state: State, fighter: Fighter, form: Form) -> None:
    mundane = obstacles.untransformed(fighter)
    if "regeneration" in fighter.powers:
        purse = Purse(state, fighter, "affection")
        label, most = f"Regenerate HP, at {purse.price(REGENERATION_COST)} each", purse.holds // REGENERATION_COST
        unavailable = mundane or purse.lacks(REGENERATION_COST)
        form.number("regenerate", label, 1, max(1, most), default=0, unavailable=unavailable)
        forget_zeros(form, "regenerate")
        _take(state, fighter, form, "regenerate")
    if "killing_blow" in fighter.powers and fighter.killing_blow == "idle":
        ready = POWERS["killing_blow"]
        form.toggle("charge", "Charge your Killing Blow", help=ready, unavailable=mundane)
        _take(state, fighter, form, "charge")


def _ask_growth(state: State, fighter: Fighter, form: Form) -> None:
    if plant := summon_of(state, fighter.seat, "plant"):
        purse, gain = Purse(state, plant, "excitement"), f"Its strength becomes {plant.stats['strength'] + 1}."
        form.toggle(
            "grow", "Grow the plant", figure=purse.price(GROWTH_COST), help=gain, unavailable=purse.lacks(GROWTH_COST)
        )
        _take(state, fighter, form, "grow")


def _ask_tightening(state: State, fighter: Fighter, form: Form) -> None:
    holds = loose_holds(state, fighter.seat)
    if not holds:
        return
    purses = {hold.bearer: Purse(state, state.body(hold.caster), hold.emotion) for hold in holds}
    options = [
        Option(victim, state.body(victim).name, "", f"{purse.price(PIN_COST)} a turn", purse.lacks(PIN_COST))
        for victim, purse in purses.items()
    ]
    effect = f"They {PINNED.effect}."
    for victim in form.picks("tighten", "Tighten the bindings on", options, most=len(options), help=effect):
        if lack := purses[victim].lacks(PIN_COST):
            form.refuse(f"Tightening another {lack}.", "tighten")
        else:
            take_free_actions(state, fighter, {"tighten": [victim]}, Table())
