"""The kinds of value in a rulebook, as pydantic types. Each message is for the author."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Annotated, Any, ClassVar, TypeVar

import regex
from pydantic import AfterValidator, BeforeValidator, ConfigDict, GetPydanticSchema, Strict, model_validator
from pydantic_core import core_schema

from rulesets.errors import quoted
from rulesets.formulas import tree
from rulesets.formulas.parsing import parse_formula, tidied
from rulesets.formulas.tree import FormulaError
from rulesets.rulebook.flaws import Flaw, Place, pointing, unknown
from rulesets.rulebook.formula import Band, Chart, Formula, Saying
from rulesets.words import SEAT_MARK

T = TypeVar("T")

LONGEST_KEY = 40
LONGEST_LABEL = 80
LONGEST_LINE = 400
LONGEST_TEXT = 10_000
MOST_FORMULA_TEXT = 20_000  # characters in all, since parsing is the slow part of loading
UNFIT = regex.compile(r"[\p{Cc}\p{Cs}--\n\t]", regex.V1)
NAME = regex.compile(r"[\p{L}_][\p{L}\p{M}\p{Nd}_]*")
DICE_OR_KEYWORD = regex.compile(r"(?i)(d[0-9]|df(?![a-jl-z_])|(if|then|else|and|or|not|in)$)")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class Within(ValueError):
    """A fault at or inside the value being read."""

    def __init__(self, message: str, place: Place = (), excerpt: str = "") -> None:
        super().__init__(message)
        self.place, self.excerpt = place, excerpt


@dataclass(eq=False, kw_only=True)
class Part:
    """A table of the file. A trailing `_` in a field's name is not written."""

    __pydantic_config__ = ConfigDict(alias_generator=lambda name: name.removesuffix("_"))
    short_for: ClassVar[str] = ""  # the key that a bare value stands for
    others_go_in: ClassVar[str] = ""  # the key that gathers those of the author's own

    place: Place = field(default=(), init=False)
    key: str = field(default="", init=False)  # the last part of its place

    @model_validator(mode="before")
    @classmethod
    def _spelt_out(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            if not cls.short_for:
                raise ValueError(f"This must be a table of keys, in curly brackets, not {described(given)}.")
            return {cls.short_for: given}
        keys = cls.own_keys()
        others = {key: value for key, value in given.items() if key not in keys}
        if cls.others_go_in:
            return {key: given[key] for key in keys if key in given} | {cls.others_go_in: others}
        for key in others:
            raise Within(unknown(key, "a key that goes here", keys), (key,))
        return given

    @classmethod
    def own_keys(cls) -> list[str]:
        """As they are written in a file."""
        return [each.name.removesuffix("_") for each in fields(cls) if each.init and each.name != cls.others_go_in]

    def put_at(self, place: Place) -> None:
        self.place, self.key = place, str(place[-1]) if place else ""


def described(value: object) -> str:
    if isinstance(value, dict):
        return "a table"
    return quoted(value) if isinstance(value, str | int | float | list) else "a date or a time"


def _text(longest: int, value: object, *, one_line: bool = True) -> str:
    if not isinstance(value, str):
        raise ValueError(f"This must be text, in quotes, not {described(value)}.")
    if len(value) > longest:
        raise ValueError(f"That is {len(value):,} characters, and the limit is {longest:,}.")
    if found := UNFIT.search(value) or SEAT_MARK.search(value):
        raise ValueError(f"Text cannot contain {quoted(found[0])}.")
    return " ".join(value.split()) if one_line else value.strip()


def _word(value: object) -> str:
    """The key of an action, or of something to pick."""
    word = _text(LONGEST_KEY, value)
    if not word or word != value or re.search(r"[.,'\"{}]", tidied(word)):
        raise ValueError(f"{quoted(value)} cannot be a key: leave out stops, commas and quotes, and use a label.")
    return word


def _name(value: object) -> str:
    """A key that formulas can use."""
    name = _text(LONGEST_KEY, value)
    if not NAME.fullmatch(name) or DICE_OR_KEYWORD.match(name):
        raise ValueError(
            f"{quoted(value)} cannot be a name. Use letters, digits and _, unlike dice and the words of formulas."
        )
    return name


def _formula(value: object, info: core_schema.ValidationInfo, **how: Any) -> Formula:
    if isinstance(value, list) and how.get("may_be_words"):
        return Formula("", tree.Words(0, tuple(map(_word, value))), **how)
    if not isinstance(value, str | int | float):
        raise ValueError(f"This must be a number, or a formula in quotes, not {described(value)}.")
    if isinstance(value, int) and 0 <= value < 1_000_000:
        return Formula(str(value).lower(), tree.Constant(0, int(value)), **how)
    text, spent = str(value), info.context
    assert spent is not None
    spent["formulas"] += len(text)
    if spent["formulas"] > MOST_FORMULA_TEXT:
        raise Flaw(f"The formulas come to more than {MOST_FORMULA_TEXT:,} characters in all, which is the limit.")
    try:
        return Formula(text, parse_formula(text), **how)
    except FormulaError as error:
        raise Within(error.message, excerpt=pointing(text, error.at)) from None


def _bound(value: object, info: core_schema.ValidationInfo) -> Formula | str:
    return "none" if value == "none" else _formula(value, info)


def _saying(value: object, info: core_schema.ValidationInfo) -> Saying:
    text = _text(LONGEST_LINE, value)
    pieces = enumerate(PLACEHOLDER.split(text))
    return Saying(text, [_placeholder(piece, info) if index % 2 else piece for index, piece in pieces])


def _placeholder(text: str, info: core_schema.ValidationInfo) -> Formula:
    return _formula(text.strip(), info, may_be_words=True)


def _band(value: object, info: object = None) -> Band:
    if isinstance(value, list):
        return Band.read(", ".join(map(_word, value)))
    return Band.read(_text(LONGEST_LINE, str(value) if type(value) in (int, float) else value))


def _chart(given: object, info: core_schema.ValidationInfo) -> Chart:
    if given == {}:
        raise ValueError("This chart is empty. Fill in a row.")
    if not isinstance(given, dict) or len(given) > 200:
        raise ValueError("A chart is a table of 1 to 200 rows.")
    rows = []
    for key, cell in given.items():
        try:
            rows.append((_band(key), _cell(cell, info)))
        except ValueError as error:
            raise Within(str(error), (key, *getattr(error, "place", ()))) from None
    shapes = {
        (cell.gives_words, cell.depth + 1) if type(cell) is Chart else (type(cell) is tuple, 1) for _, cell in rows
    }
    (gives_words, depth), *others = shapes
    if others or depth > 2:
        raise ValueError("A chart's cells must be all numbers, all words, or all rows of one of those.")
    return Chart(rows, gives_words, depth)


def _cell(value: object, info: core_schema.ValidationInfo) -> Any:
    if isinstance(value, dict):
        return _chart(value, info)
    return (_word(value),) if isinstance(value, str) else _formula(value, info).constant or 0


def _read_by(function: Callable[..., Any], **how: bool) -> GetPydanticSchema:
    schema = core_schema.with_info_plain_validator_function(lambda value, info: function(value, info, **how))
    return GetPydanticSchema(lambda *_: schema)


def _in_a_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def with_dotted_keys(given: Any) -> Any:
    """Undoes TOML's reading of `target.hp = 2` as a table within a table."""
    if not isinstance(given, dict):
        return given
    flat: dict[str, object] = {}
    for key, value in given.items():
        flat |= {f"{key}.{name}": each for name, each in value.items()} if isinstance(value, dict) else {key: value}
    return flat


def as_reasons(given: object) -> object:
    """`{ "hp > 0" = "you are down" }`, or conditions alone, which then explain themselves."""
    if isinstance(given, dict) and "that" not in given:
        return [{"that": condition, "else": reason} for condition, reason in given.items()]
    return _in_a_list(given)


def up_to(most: int) -> AfterValidator:
    def checked(items: Any) -> Any:
        if len(items) > most:
            raise ValueError(f"There are {len(items):,} of these, and the limit is {most}.")
        return items

    return AfterValidator(checked)


Flag = Annotated[bool, Strict()]
Whole = Annotated[int, Strict()]
Label = Annotated[str, BeforeValidator(partial(_text, LONGEST_LABEL))]
Line = Annotated[str, BeforeValidator(partial(_text, LONGEST_LINE))]
Paragraphs = Annotated[str, BeforeValidator(lambda value: _text(LONGEST_TEXT, value, one_line=False))]
Word = Annotated[str, BeforeValidator(_word)]
Name = Annotated[str, BeforeValidator(_name)]
Several = Annotated[list[T], BeforeValidator(_in_a_list), up_to(100)]  # one needs no square brackets
Reasons = Annotated[list[T], BeforeValidator(as_reasons), up_to(10)]

Number = Annotated[Formula, _read_by(_formula)]
Condition = Annotated[Formula, _read_by(_formula, is_condition=True)]
Rolling = Annotated[Formula, _read_by(_formula, may_roll=True)]
RollingCondition = Annotated[Formula, _read_by(_formula, may_roll=True, is_condition=True)]
Anything = Annotated[Formula, _read_by(_formula, may_roll=True, may_be_words=True)]
Bound = Annotated[Formula | str, _read_by(_bound)]
Amounts = Annotated[dict[Label, Rolling], BeforeValidator(with_dotted_keys), up_to(20)]
Said = Annotated[Saying, _read_by(_saying)]
On = Annotated[Band, _read_by(_band)]
Lookup = Annotated[Chart, _read_by(_chart)]
