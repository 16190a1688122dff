"""Each way of asking for an effect, and the token that stands for one in a text."""

from dataclasses import dataclass

from fights.prose.document import BoxKind, Style

# The versions differ only in what is out of character. In the first, that was every line that starts with >,
# and all between any (( and the next )).
FIRST_MARKS, LATEST_MARKS = 1, 2


@dataclass(frozen=True, slots=True, eq=False)
class Mark:
    """Only the same mark closes it: `**` does not close `[b]`."""

    spelling: str
    effect: Style | BoxKind


STAR, TWO_STARS = Mark("*", Style.ITALIC), Mark("**", Style.BOLD)
UNDERSCORE, TWO_UNDERSCORES = Mark("_", Style.ITALIC), Mark("__", Style.UNDERLINE)
BARS = Mark("||", Style.HIDDEN)
BRACKETS = Mark("((", Style.OUT_OF_CHARACTER)
NAMED_BRACKET = Mark("(OOC", Style.OUT_OF_CHARACTER)

TAGS = {
    "b": Mark("[b]", Style.BOLD),
    "i": Mark("[i]", Style.ITALIC),
    "u": Mark("[u]", Style.UNDERLINE),
    "s": Mark("[s]", Style.STRIKE),
    "sub": Mark("[sub]", Style.SUBSCRIPT),
    "sup": Mark("[sup]", Style.SUPERSCRIPT),
    "color": Mark("[color]", Style.COLOUR),
    "size": Mark("[size]", Style.SIZE),
    "url": Mark("[url]", Style.LINK),
    "ooc": Mark("[ooc]", Style.OUT_OF_CHARACTER),
    "quote": Mark("[quote]", BoxKind.QUOTE),
    "spoiler": Mark("[spoiler]", BoxKind.SPOILER),
    "hider": Mark("[hider]", BoxKind.SPOILER),
    "center": Mark("[center]", BoxKind.CENTRE),
    "hr": Mark("[hr]", BoxKind.RULE),
}
TAGS |= {"colour": TAGS["color"], "centre": TAGS["center"]}
BOXES = frozenset(mark for mark in TAGS.values() if isinstance(mark.effect, BoxKind))
ASIDE_TAG, LINK_TAG, RULE_TAG = TAGS["ooc"], TAGS["url"], TAGS["hr"]


@dataclass(slots=True)
class Candidate:
    """What is a mark if it finds a partner, and otherwise text."""

    text: str
    marks: tuple[Mark, ...]
    may_open: bool
    may_close: bool
    value: str = ""
    # Pairing fills these in.
    opens: tuple[Mark, ...] = ()
    closes: tuple[Mark, ...] = ()


@dataclass(slots=True)
class Address:
    text: str
    href: str


@dataclass(frozen=True, slots=True, eq=False)
class Signal:
    """What needs no partner."""

    name: str


LINE_END, BLANK_LINE_END = Signal("line end"), Signal("blank line end")
ASIDE_LINE, SMALL_LINE = Signal("aside line"), Signal("small line")
QUOTED_LINE, UNQUOTED_LINE = Signal("quoted line"), Signal("unquoted line")
RULE = Signal("rule")

Token = str | Candidate | Address | Signal
