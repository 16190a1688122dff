"""Free rolls for the story, written as people write them: `2d6+1`, `/roll d20 adv`, `[[4d6dl1]]`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from rulesets.dice import Dice, ScriptedDice
from rulesets.errors import Illegal, quoted
from rulesets.events import Event, FreeRoll
from rulesets.forms.fields import Text
from rulesets.formulas import tree
from rulesets.formulas.evaluation import compiled
from rulesets.formulas.handful import MOST_DICE, MOST_EXPLOSIONS, Handful, Thrown
from rulesets.formulas.numbers import COMPARISONS, FINEST, LARGEST, Plain, as_plain
from rulesets.formulas.parsing import LONGEST_FORMULA, literal, parse_rolls, tidied
from rulesets.formulas.reporting import roll_events
from rulesets.formulas.tree import DiceTerm, FormulaError, Node
from rulesets.formulas.wording import worded
from rulesets.words import figure, who

COMMAND = re.compile(r"\A\s*[/!](?:roll|r)(?![a-ce-z])", re.I)
WRAPPED = re.compile(r"\[\[([^][]*)\]\]|\[(?:roll|dice)\]([^][]*)\[/(?:roll|dice)\]|\[(?:roll|dice)=([^][]*)\]", re.I)
OPENING_TAG = re.compile(r"\A\s*\[(?:roll|dice)\]", re.I)
EXAMPLES = "Write them like 2d6+1, d20 adv or 4d6dl1."


def read_notation(typed: str) -> list[Node]:
    """One formula for each roll. What is unclear, impossible or past a limit raises `Illegal`."""
    try:
        rolls = parse_rolls(_unwrapped(typed))
        for roll in rolls:
            _check(roll)
    except FormulaError as error:
        raise Illegal(f"{quoted(typed)} cannot be read as dice. {error.message} {EXAMPLES}") from None
    if sum(literal(term.count) for roll in rolls for term in tree.dice_in(roll)) > MOST_DICE:
        raise Illegal(f"Roll from 1 to {MOST_DICE} dice.")
    return rolls


def roll_freely(rolls: Sequence[Node], label: str, seat: int | None, dice: Dice) -> list[Event]:
    """`seat` is None for a referee. The last event of each roll holds its total."""
    if label:
        Text("label", "The label").check(label)
    roller = "The referee" if seat is None else who(seat)
    text = f"{roller} rolls for the story, “{label}”" if label else f"{roller} rolls for the story"
    return [event for roll in rolls for event in _rolled(roll, text, seat, dice)]


def totals(events: Sequence[Event]) -> list[Plain]:
    """What each free roll in a post came to. A post from before commas were read holds one plain sum."""
    stored = [event.free_roll.total for event in events if event.free_roll]
    return stored or [sum(event.dice.total for event in events if event.dice)]


def facts(events: Sequence[Event]) -> dict[str, object]:
    """All that free rolls say, apart from their wording."""
    throws = [(dice.modifiers, dice.reading or None) for event in events if (dice := event.dice)]
    return {"totals": totals(events), "throws": throws}


def rolled_again(events: Sequence[Event], faces: Sequence[int]) -> list[Event]:
    """What a post's free rolls make of its faces. Old ones kept no notation, and are returned as they are."""
    notation = [event.free_roll.notation for event in events if event.free_roll]
    if not notation:
        return list(events)
    dice = ScriptedDice(faces)
    again = roll_freely(read_notation(",".join(notation)), "", None, dice)
    dice.check_all_used()
    return again


@dataclass
class _Scope:
    dice: Dice
    throws: list[Thrown] = field(default_factory=list)

    def throw(self, handful: Handful) -> Any:
        self.throws.append(handful.throw(self.dice.roll))
        return self.throws[-1].value

    def settle(self, value: Any) -> Any:
        return value


def _rolled(roll: Node, text: str, seat: int | None, dice: Dice) -> list[Event]:
    scope = _Scope(dice)
    total = compiled(roll, _refuse)(scope)
    shown = figure(as_plain(total))
    terms = tree.addends(roll)
    if all(isinstance(term, tree.Constant) or (isinstance(term, DiceTerm) and sign > 0) for sign, term in terms):
        modifier = total - sum(thrown.value for thrown in scope.throws)
        events = roll_events(text, seat, scope.throws, [("", as_plain(modifier))] if modifier else [])
        if len(events) > 1:
            events.append(Event("verdict", f"{shown} in all.", seat))
    else:
        events = [*roll_events(text, seat, scope.throws), Event("verdict", f"{worded(roll)} comes to {shown}.", seat)]
    events[-1].free_roll = FreeRoll(worded(roll).replace(" ", ""), as_plain(total))
    return events


def _unwrapped(typed: str) -> str:
    """Without the commands and tags of chat bots and forums."""
    if len(typed) > LONGEST_FORMULA:
        return typed
    text = COMMAND.sub("", tidied(typed))
    if not WRAPPED.sub("", text).strip(", "):
        return ",".join(COMMAND.sub("", "".join(parts)) for parts in WRAPPED.findall(text))
    return OPENING_TAG.sub("", text)


def _check(roll: Node) -> None:
    for node in tree.walk(roll):
        match node:
            case tree.Operation(operator="*" | "/") | tree.Constant() | tree.Sum() | tree.Brackets():
                pass
            case tree.Operation():
                raise FormulaError("A comparison counts dice, so it goes straight after them, as in 6d10>=7.")
            case DiceTerm():
                _check_dice(node)
            case _:
                _refuse(node)
    terms = tree.dice_in(roll)
    if not terms:
        raise FormulaError("Each roll needs a die.")
    if terms[-1].edge and literal(terms[-1].sides) != 20 and any(literal(term.sides) == 20 for term in terms):
        raise FormulaError("It is not clear which die is rolled twice. Put the word straight after the d20.")
    _size(roll)


def _refuse(node: Node) -> NoReturn:
    word = node.path[0] if isinstance(node, tree.Name) else node.function if isinstance(node, tree.Call) else ""
    raise FormulaError(f"{quoted(word) if word else 'Part of it'} is neither dice nor a number.")


def _check_dice(term: DiceTerm) -> None:
    if any(literal(part) is None for part in term.children):
        raise FormulaError("Dice take plain numbers. Put brackets round them to go on: (6d10>=7)+1.")
    if term.comparison and term.explode:
        raise FormulaError("It is not clear whether that number is for exploding or for counting.")
    if term.comparison:
        faces = range(-1, 2) if term.fate else range(1, literal(term.sides) + 1)
        if not any(COMPARISONS[term.comparison](face, literal(term.threshold)) for face in faces):
            raise FormulaError("A comparison counts the dice that pass it, and no face of these dice can.")


def _size(node: Node) -> tuple[int, int]:
    """The most that the numerator and denominator can be, so that no roll meets the limits of `numbers`."""
    (top, bottom), *others = [_size(child) for child in node.children] or [(0, 1)]
    match node:
        case tree.Constant():
            top, bottom = node.value.numerator, node.value.denominator
        case DiceTerm():
            top, bottom = top * others[0][0] * (1 + MOST_EXPLOSIONS * bool(node.explode)), 1
        case tree.Operation():
            above, below = others[0] if node.operator == "*" else others[0][::-1]
            top, bottom = top * above, bottom * max(1, below)
        case tree.Sum():
            for above, below in others:
                top, bottom = top * below + above * bottom, bottom * below
    if top > LARGEST or bottom > FINEST:
        raise FormulaError(f"It could come to more than {LARGEST:,}, or to too fine a fraction.")
    return top, bottom
