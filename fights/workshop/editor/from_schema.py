"""The editor's shapes, made from the format's own classes. A key that is added there appears here by itself."""

from dataclasses import MISSING, fields, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from fights.workshop.editor import known, leaves
from fights.workshop.editor.shapes import Boxes, Chart, Items, Named, Pairs, Picks, Record
from fights.workshop.editor.spots import Data, Shape, Spot
from fights.workshop.editor.words import WORDS, Words, words_for
from rulesets.rulebook import fields as kinds
from rulesets.rulebook import formula, schema
from rulesets.rulebook.wording import label_for

LEAVES: dict[object, type[leaves.Text]] = {
    str: leaves.Text,
    Any: leaves.Text,
    formula.Saying: leaves.Saying,
    int: leaves.Number,
    bool: leaves.Flag,
    formula.Band: leaves.Band,
    formula.Formula: leaves.Formula,
    formula.Formula | str: leaves.Formula,
}
PEOPLE = {
    "me": "You",
    "target": "The target",
    "enemies": "Each enemy",
    "allies": "Each ally",
    "others": "Each other fighter",
}
SINGLE = get_args(kinds.Several)[1]  # marks a list whose one item needs no brackets


def root(data: Data) -> Spot:
    return Spot(_record(schema.Book, Words()), data)


@cache
def keys_of(part: type) -> dict[str, Shape]:
    hints, shapes = get_type_hints(part, include_extras=True), {}
    for each in (each for each in fields(part) if each.init):
        key = each.name.removesuffix("_")
        shape = shapes[key] = _shape(hints[each.name], words_for(part, key), key)
        shape.default = None if each.default is MISSING else each.default
        shape.is_required = each.default is MISSING and each.default_factory is MISSING
    return shapes


def _shape(hint: Any, words: Words, key: str = "") -> Shape:
    if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
        shape = _shape(get_args(hint)[0], words, key)
        return replace(shape, is_optional=True) if isinstance(shape, Record) else shape
    bare, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if get_origin(bare) is list:
        return _list(_shape(get_args(bare)[0], words), words, may_be_single=SINGLE in marks)
    if get_origin(bare) is dict:
        return _table(hint, get_args(bare)[0], get_args(bare)[1], words, key)
    if get_origin(bare) is Literal:
        options = {value: PEOPLE.get(value) or label_for(value) for value in get_args(bare)} | words.options
        return leaves.Choice(words=replace(words, options=options))
    if bare is formula.Chart:
        return Chart(words=words)
    if isinstance(bare, type) and issubclass(bare, kinds.Part):
        return _record(bare, words)
    if hint == kinds.Paragraphs:
        return leaves.Paragraphs(words=words)
    if key == "roll":
        return leaves.RollName(words=words)
    return (leaves.Choice if words.choices and key and bare is str else LEAVES[bare])(words=words)


def _list(item: Shape, words: Words, *, may_be_single: bool) -> Shape:
    if isinstance(item, Record):
        are_reasons = item.part is schema.Need
        return Items(words=words, item=item, may_be_pairs=are_reasons, may_be_single=may_be_single or are_reasons)
    assert isinstance(item, leaves.Text)
    if isinstance(item, leaves.Formula):
        return Boxes(words=words, item=item)
    if words.choices.startswith("own"):  # too many to tick
        return Boxes(words=words, item=leaves.Choice(words=words))
    return Picks(words=words) if words.choices not in ("", "lists") else leaves.Commas(words=words, item=item)


def _table(hint: Any, key_hint: Any, item_hint: Any, words: Words, key: str) -> Shape:
    if item_hint is Any:
        return Record(words=words, keys_at=lambda spot: _answers(spot.data, key))
    is_table_of_tables = get_origin(next(iter(get_args(item_hint)), None)) is dict
    item = _shape(item_hint, Words(noun="entry", example="Sword, Axe, Bow") if is_table_of_tables else words)
    if isinstance(item, leaves.Text):
        return Pairs(words=words, item=item, has_owners=hint == kinds.Amounts)
    return Named(words=words, item=item, is_for_formulas=key_hint == kinds.Name)


def _record(part: Any, words: Words) -> Record:
    return Record(
        words=replace(words, starts=WORDS["starts"].get(part.__name__, [])),
        keys_at=_question_keys if part is schema.Question else lambda spot: keys_of(part),
        part=part,
        short_for=part.short_for,
        others_go_in=part.others_go_in,
        own_keys=tuple(part.own_keys()),
    )


def _question_keys(spot: Spot) -> dict[str, Shape]:
    keys = keys_of(schema.Question)
    leaf = {"number": leaves.Number, "yes/no": leaves.Flag}.get(known.kind_of(spot.value), leaves.Text)
    return keys | {"default": leaf(words=replace(keys["default"].words, options=known.entries(spot.data, spot.value)))}


def _answers(data: Data, key: str) -> dict[str, Shape]:
    """A ready-made fighter answers the draft's own sheet, and a preset its house rules."""
    questions = known.table(data.get(key))
    return _answers_to(data, questions | (_usual_options(data) if key == "options" else {}))


def _answers_to(data: Data, questions: Data) -> dict[str, Shape]:
    return {name: _answer(data, name, each) for name, each in questions.items() if name.isidentifier()}


def _usual_options(data: Data) -> Data:
    options: Data = {"first": {"label": "Who starts", "help": "0 for the challenger, or 1."}, "round_limit": {}}
    if known.table(data.get("posts")).get("counters"):
        options["counters"] = {"each": {"start": {"label": "Starts at"}}}
    return options


def _answer(data: Data, name: str, question: object) -> Shape:
    given, kind = known.table(question), known.kind_of(question)
    words = Words(known.title(name, given), str(given.get("help", "")), options=known.entries(data, given), usual=True)
    if each := known.table(given.get("each")):
        details = _answers_to(data, {"name": {"kind": "text"}} | each)
        return Items(words=words, item=Record(words=words, keys_at=lambda spot: details))
    match kind:
        case "choice":
            return Picks(words=words) if "most" in given else leaves.Choice(words=words)
        case "text":
            return Boxes(words=words, item=leaves.Text(words=words)) if "most" in given else leaves.Text(words=words)
        case "yes/no":
            return leaves.Flag(words=words, default=given.get("default"))
    number = leaves.Number(words=replace(words, example=str(given.get("default", ""))))
    return leaves.Commas(words=words, item=number) if given.get("per_seat") else number
