from rulesets.d100.answers import DEFAULTS, FATE_TO_SHRUG, answer, take_rolls
from rulesets.d100.asking import ABOUT_FATE
from rulesets.d100.parts import CANCELS_A_HIT
from rulesets.d100.state import Body, Fighter, Roll, State
from rulesets.d100.wording import report
from rulesets.forms import Form, Option
from rulesets.table import Table

KEY_RULES = {
    "fumble": "Only a fumble is answered with “fumble”.",
    "critical": "Only a critical is answered with “critical”.",
    "fate": "Fate answers only a hit or a critical, and only on the fighter, not on a summon.",
}


def ask_answers(state: State, fighter: Fighter, form: Form) -> None:
    rolls = take_rolls(fighter)
    if not rolls:
        return
    rows = form.repeat("answers", "Rolls to answer", item="Roll", most=len(rolls), fixed=True)
    for roll, row in zip(rolls, rows, strict=False):
        rows.retitle(report(roll))
        target = state.find(roll.target)
        if not target:
            # It keeps its row, so that the answers after it keep their meaning.
            row.note("Its target is gone, so this roll is void.")
            row.ignore_rest()
            continue
        _ask_answer(state, roll, target, row)
        table = Table()
        answer(state, roll, row.values, table)
        if table.events:
            row.note(" ".join(event.text for event in table.events))
        if fighter.out or state.result:
            return
    if any(roll.hits for roll in rolls):
        form.note(f"That leaves you {fighter.hp}/{fighter.max_hp} HP and {fighter.fate} fate.")


def _ask_answer(state: State, roll: Roll, target: Body, row: Form) -> None:
    if roll.outcome == "fumble":
        prices = [
            Option("lose_turn", "Their next turn", "They can only pass."),
            Option("self_hit", "They hit themselves", "No shield or fate helps.", f"{roll.self_damage} damage"),
            Option("complication", "A complication", "You invent it, and no number changes."),
        ]
        about = "A fumble is a roll so bad that you pick its price."
        row.choice("fumble", "What it costs them", prices, default=DEFAULTS["fumble"], help=about)
    if roll.outcome == "critical":
        ways = [
            Option("double", "Double", "Twice the damage, and twice an effect's rounds.", f"{2 * roll.damage} damage"),
            Option("knockdown", "Knockdown", "Normal damage, but no attack this turn.", f"{roll.damage} damage"),
        ]
        about = "A critical is a roll so good that it does more than hit. You pick how."
        row.choice("critical", "Take it as", ways, default=DEFAULTS["critical"], help=about)
    # The rules let fate be spent where it changes nothing, but a page does not offer that.
    would_hurt = roll.damage and not state.having(target, CANCELS_A_HIT)
    if roll.hits and target.kind == "fighter" and (would_hurt or row.was_given("fate")):
        row.toggle(
            "fate",
            "Shrug it off",
            figure=f"{FATE_TO_SHRUG} fate",
            help=f"You take no damage, though an effect or a knockdown still lands. {ABOUT_FATE}",
            unavailable=f"needs {FATE_TO_SHRUG} fate, you have {target.fate}" if target.fate < FATE_TO_SHRUG else "",
        )
    row.explain_unasked(KEY_RULES)
