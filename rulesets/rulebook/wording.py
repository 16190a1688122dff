"""A rulebook's formulas in plain words, with the author's labels for the names."""

from collections.abc import Callable

from rulesets.formulas import tree
from rulesets.formulas.wording import worded
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.functions import NATURAL, OF_NUMBERS, OF_SEVERAL
from rulesets.rulebook.schema import Book, Need
from rulesets.words import listed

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
    "place": "place in the turn order",
}
OF_METERS = {"start": "starting", "least": "least", "most": "full"}


def in_words(book: Book, formula: Formula | tree.Node) -> str:
    def naming(node: tree.Name | tree.Call | tree.Words) -> str:
        if isinstance(node, tree.Words):
            return listed((book.word_labels.get(word, word) for word in node.words), "or") or "nothing"
        return name_in_words(book, node.path) if isinstance(node, tree.Name) else _call(book, node)

    if isinstance(formula, Formula):
        return worded(formula.tree, naming, _state(book), tested=formula.is_condition)
    return worded(formula, naming, _state(book))


def name_in_words(book: Book, path: tuple[str, ...]) -> str:
    parts = list(path)
    owner = OWNERS[parts.pop(0)] if parts[0] in OWNERS and parts[1:] else ""
    last = f"{parts.pop(0)} " if parts[0] == "last" and parts[1:] else ""
    name, *attribute = parts
    label = book.labels.get(name) or BUILT_IN.get(name, name)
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


def _state(book: Book) -> Callable[[tree.Name, bool], str]:
    def state(node: tree.Name, holds: bool) -> str:
        """A bare name as a condition."""
        *owner, name = node.path
        if name in book.effects:
            return (
                f"{'the target has' if owner == ['target'] else 'you have'} {'' if holds else 'no '}{book.labels[name]}"
            )
        return f"{name_in_words(book, node.path)} {'applies' if holds else 'does not apply'}"

    return state


def _call(book: Book, call: tree.Call) -> str:
    parts = [in_words(book, argument) for argument in call.arguments]
    if call.function in book.charts:
        return f"what the {call.function.replace('_', ' ')} chart gives for ({listed(parts)})"
    if call.function == NATURAL:
        owner, _, name = ".".join(getattr(call.arguments[0], "path", ())).rpartition(".")
        return f"{OWNERS.get(owner, 'the ')}natural {book.labels[name]}"
    if call.function in OF_NUMBERS:
        words = OF_NUMBERS[call.function].wording.format(*parts, all=listed(parts))
        return words if call.function in ("even", "odd") else f"({words})"
    of_a_roll = getattr(call.arguments[0], "path", [""])[-1] in book.inspected_rolls
    span = f" that show {' to '.join(parts[1:])}" if parts[1:] else ""
    return OF_SEVERAL[call.function].wording.format(
        f"{parts[0]} dice" if of_a_roll else parts[0], *parts[1:], span=span
    )
