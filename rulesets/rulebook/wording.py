"""A rulebook's formulas in plain words, with the author's labels for the names."""

from functools import partial

from rulesets.formulas import tree
from rulesets.formulas.numbers import as_plain
from rulesets.formulas.wording import worded
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.functions import NATURAL, OF_NUMBERS, OF_SEVERAL
from rulesets.rulebook.schema import Book, Need
from rulesets.words import counted, figure, label_for_amount, listed

OWNERS = {
    "me": "your ",
    "target": "the target's ",
    "enemies": "each enemy's ",
    "allies": "each ally's ",
    "others": "each other fighter's ",
    "everyone": "everyone's ",
}
BUILT_IN = {
    "round": "the round",
    "round_limit": "the round limit",
    "fighters": "the number of fighters",
    "place": "your place in the turn order",
    "action": "your action",
    "response": "your answer",
}
OF_METERS = {"start": "starting", "least": "least", "most": "full"}
COUNTED = {"enemies": "enemies", "allies": "allies", "others": "other fighters", "everyone": "fighters"}
HAVING = {"=": "exactly {}", "<": "less than {}", "<=": "{} or less", ">": "more than {}", ">=": "at least {}"}


def label_for(key: str) -> str:
    """Where the author gave none: "Heavy blow" for `heavy_blow`, and "HP" for `hp`."""
    words = key.replace("_", " ").strip() or key
    return words.upper() if len(key) == 2 and key.endswith("p") and key != "up" else words[0].upper() + words[1:]


def in_words(book: Book, formula: Formula | tree.Node, own: str = "your ") -> str:
    """`own` goes before a roll of the fighter whose formula it is."""

    def naming(node: tree.Name | tree.Call | tree.Words) -> str:
        if isinstance(node, tree.Words):
            return listed(map(book.label_of, node.words), "or") or "nothing"
        if isinstance(node, tree.Call):
            return _call(book, node)
        *owner, name = node.path
        if name in book.rolled and ".".join(owner) in ("", *OWNERS):
            return OWNERS.get("".join(owner), own) + roll_in_words(book, name)
        return name_in_words(book, node.path)

    if isinstance(formula, Formula):
        return worded(formula.tree, naming, partial(_phrase, book), tested=formula.is_condition)
    return worded(formula, naming, partial(_phrase, book))


def roll_in_words(book: Book, name: str) -> str:
    return f"{book.labels[name].removesuffix('roll').rstrip()} roll".lstrip()


def amount_in_words(book: Book, amount: Formula, label: str) -> str:
    """Such as "1 Hit", "d6 + 2 HP" or "HP equal to Might"."""
    if not tree.is_in_figures(amount.tree):
        return f"{label} equal to {in_words(book, amount)}"
    return f"{in_words(book, amount)} {label_for_amount(amount.constant or 0, label)}"


def count_in_words(book: Book, count: Formula, noun: str) -> str:
    """Such as "1 turn", "d4 turns" or "as many turns as Might"."""
    words = in_words(book, count)
    if tree.is_in_figures(count.tree):
        return counted(1, noun) if count.constant == 1 else f"{words} {noun}s"
    is_a_house_rule = count.text.strip() in book.options
    return f"as many {noun}s as {f'the house rule “{words}” says' if is_a_house_rule else words}"


def name_in_words(book: Book, path: tuple[str, ...]) -> str:
    parts = list(path)
    owner = OWNERS[parts.pop(0)] if parts[0] in OWNERS and parts[1:] else ""
    last = f"{parts.pop(0)} " if parts[0] == "last" and parts[1:] else ""
    name, *attribute = parts
    label = book.labels.get(name) or BUILT_IN.get(name, name)
    label = label.removeprefix("your ") if name not in book.labels and (owner or last) else label
    if attribute and name in book.meters:
        return f"{owner}{OF_METERS[attribute[0]]} {label}"
    if attribute == ["target_value"]:
        return f"the target's number for {owner or 'the '}{last or 'chosen '}{label}"
    if attribute == ["value"]:
        return f"{owner or 'the '}{last or 'chosen '}{label}"
    return f"{owner}{last}{label}" + "".join(f"'s {each.replace('_', ' ')}" for each in attribute)


def reason(book: Book, need: Need) -> str:
    """Why something cannot be chosen."""
    return need.else_ or f"only if {in_words(book, need.that)}"


def _phrase(book: Book, node: tree.Node, tested: bool) -> str:
    match node:
        case tree.Name() if tested:
            return _state(book, node, holds=True)
        case tree.Not(inner=tree.Name() as name):
            return _state(book, name, holds=False)
        case tree.Operation(left=tree.Name(path=path), right=tree.Constant(value=value)) if node.operator in HAVING:
            return _having(book, path, node.operator, as_plain(value))
    return ""


def _state(book: Book, node: tree.Name, *, holds: bool) -> str:
    """A bare name as a condition."""
    *owner, name = node.path
    if name in book.effects:
        return f"{'the target has' if owner == ['target'] else 'you have'} {'' if holds else 'no '}{book.labels[name]}"
    if name in book.options:
        return f"the house rule “{book.labels[name]}” is {'on' if holds else 'off'}"
    return f"{name_in_words(book, node.path)} {'applies' if holds else 'does not apply'}"


def _having(book: Book, path: tuple[str, ...], operator: str, number: float) -> str:
    """A fighter's own meter against a number. Empty for any other name."""
    meter = book.meters.get(path[-1])
    if not meter or meter.shared or path[:-1] not in ((), ("me",), ("target",)):
        return ""
    has = "the target has" if path[:-1] == ("target",) else "you have"
    if number == 0 and operator in ("<=", ">"):
        return f"{has} no {meter.label} left" if operator == "<=" else f"{has} any {meter.label}"
    return f"{has} {HAVING[operator].format(f'{figure(number)} {label_for_amount(number, meter.label)}')}"


def _call(book: Book, call: tree.Call) -> str:
    parts = [in_words(book, argument) for argument in call.arguments]
    if call.function in book.charts:
        return f"what the {call.function.replace('_', ' ')} chart gives for {' against '.join(parts)}"
    if call.function == NATURAL:
        owner, _, name = ".".join(getattr(call.arguments[0], "path", ())).rpartition(".")
        return f"{OWNERS.get(owner, 'the ')}natural {roll_in_words(book, name)}"
    if call.function in OF_NUMBERS:
        words = OF_NUMBERS[call.function].wording.format(*parts, all=listed(parts))
        return words if call.function in ("even", "odd") else f"({words})"
    path = getattr(call.arguments[0], "path", ("",))
    if call.function == "count" and path[0] in COUNTED and not parts[1:]:
        return f"the number of {COUNTED[path[0]]}"
    several = f"the dice of {parts[0]}" if path[-1] in book.inspected_rolls else parts[0]
    span = f" that show {' to '.join(parts[1:])}" if parts[1:] else ""
    return OF_SEVERAL[call.function].wording.format(several, *parts[1:], span=span)
