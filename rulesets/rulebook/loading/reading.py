"""TOML to the schema's dataclasses, within the limits on size."""

import re
import tomllib
import unicodedata
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from rulesets.errors import quoted
from rulesets.rulebook.fields import described
from rulesets.rulebook.flaws import Flaw, Place
from rulesets.rulebook.schema import Book

FORMAT = 1
LARGEST_RULEBOOK = 64_000  # bytes
DEEPEST_TABLE = 24
MOST_STOPS_IN_A_LINE = 100  # tomllib's memory grows with the square of the parts in a dotted key

CODE_FENCE = re.compile(r"(?:```\w*+|\[code\])(.*)(?:```|\[/code\])", re.DOTALL | re.IGNORECASE)
WANTED = {
    "bool_type": "true or false",
    "int_type": "a whole number",
    "dict_type": "a table of keys",
    "list_type": "a list, in square brackets",
}
HINTS = {
    "[“”‘’]": "The quotes around a value must be straight ones.",
    "= *[−–]": "Outside quotes, a minus sign must be a plain hyphen.",
    r"\{[^}]*$": "What opens with { must close on the same line, except inside a list.",
    r"= *(?!true|false)[^\W\d]|= *\d+d": "Words, dice and formulas go in quotes.",
}


def normalised(text: str) -> str:
    """As editors save it and forums show it. Every line keeps its number."""
    if len(text) > LARGEST_RULEBOOK or len(text.encode(errors="replace")) > LARGEST_RULEBOOK:
        raise Flaw(f"The rulebook is too large: the limit is {LARGEST_RULEBOOK:,} bytes.")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\N{BYTE ORDER MARK}")).replace("\N{NO-BREAK SPACE}", " ")
    if fenced := CODE_FENCE.fullmatch(text.strip()):
        text = text.replace(fenced[0], fenced[1])
    return unicodedata.normalize("NFC", text)


def read_toml(text: str) -> dict[str, Any]:
    data = _toml(text)
    _check_depth(data)
    return data


def read_book(text: str) -> Book:
    data = read_toml(text)
    if data.get("format") != FORMAT:
        found = f"Its format is {described(data['format'])}" if "format" in data else "It does not give its format"
        raise Flaw(f"{found}. This copy of Riposte reads rulebooks that begin with: format = {FORMAT}", ("format",))
    try:
        return _adapter().validate_python(data, context={"formulas": 0})
    except ValidationError as error:
        raise _flaw(error.errors(include_url=False)[0]) from None


@cache
def _adapter() -> TypeAdapter[Book]:
    return TypeAdapter(Book)


def _toml(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > MOST_STOPS_IN_A_LINE:
            raise Flaw(f"A line can hold {MOST_STOPS_IN_A_LINE} full stops at most. Break it in two.", line=number)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
        assert found
        number = int(found[1] or len(lines))
        hint = next((hint for sign, hint in HINTS.items() if re.search(sign, lines[number - 1][:400])), "")
        raise Flaw(f"This is not TOML: {str(error)[: found.start()][:200]}. {hint}".strip(), line=number) from None
    except RecursionError:
        raise Flaw(f"It is nested more than {DEEPEST_TABLE} deep.") from None
    except ValueError:
        raise Flaw("It holds a number with too many digits.") from None


def _check_depth(value: Any, place: Place = ()) -> None:
    if len(place) > DEEPEST_TABLE:
        raise Flaw(f"It is nested more than {DEEPEST_TABLE} deep.", place)
    if isinstance(value, int) and value.bit_length() > 64:
        raise Flaw("That number has too many digits.", place)
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_depth(inner, (*place, key))


def _flaw(details: ErrorDetails) -> Flaw:
    context, kind = details.get("ctx", {}), details["type"]
    cause = context.get("error")
    place = (*(part for part in details["loc"] if part != "[key]"), *getattr(cause, "place", ()))
    if cause:
        return Flaw(str(cause), place, excerpt=getattr(cause, "excerpt", ""))
    if kind == "missing":
        return Flaw(f"This needs the key {quoted(place[-1])}.", place[:-1])
    wanted = WANTED.get(kind) or details["msg"].removeprefix("Input should be ").replace("'", '"')
    return Flaw(f"This must be {wanted}, not {described(details['input'])}.", place)
