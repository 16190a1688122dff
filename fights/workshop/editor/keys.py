"""The keys that typed names become, and those that a new one cannot have."""

import re

import regex
from pydantic import TypeAdapter, ValidationError

from fights.core.changes import Refused
from fights.workshop.editor import known
from fights.workshop.editor.renaming import ASKED
from fights.workshop.editor.spots import Spot
from rulesets.errors import quoted
from rulesets.rulebook import fields
from rulesets.rulebook.functions import FUNCTIONS
from rulesets.rulebook.loading.names import BUILT_IN, RESERVED, RESERVED_IN_MOVES

NAME: TypeAdapter[str] = TypeAdapter(fields.Name)
MOST_AT_ONCE = 30


def names_in(text: str) -> list[str]:
    names = [" ".join(name.split()) for name in re.split(r"[,;，、]", text) if name.strip()]
    if not 0 < len(names) <= MOST_AT_ONCE:
        raise Refused(f"Type from 1 to {MOST_AT_ONCE} names, with commas between.")
    return names


def key_for(label: str) -> str:
    words = regex.findall(r"[\p{L}\p{M}\p{Nd}]+", regex.sub(r"['’]", "", label.lower()))
    for key in ("_".join(words), "_".join(["", *words])) if words else ():
        try:
            return NAME.validate_python(key)
        except ValidationError:
            continue
    raise Refused(f"{quoted(label)} cannot be a name. Use up to {fields.LONGEST_KEY} letters and digits.")


def taken_in(spot: Spot) -> list[str]:
    """Several actions may ask a question of one name."""
    if spot.parent and spot.parent.parent:
        return [*RESERVED, *RESERVED_IN_MOVES, *known.declared(spot.data), *known.rolls(spot.data)]
    return [*RESERVED, *known.names(spot.data)] if spot.key in known.DECLARED else []


def taken_from_formulas(holder: Spot) -> list[str]:
    """After a rename to one of these, nothing would tell the two meanings apart."""
    if holder.name in known.DECLARED or (holder.key in ASKED and not holder.name.startswith("lists.")):
        return [*taken_in(holder), *known.names(holder.data), *BUILT_IN]
    return [*FUNCTIONS] if holder.name == "charts" else []
