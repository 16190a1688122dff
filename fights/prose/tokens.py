"""Cuts text into plain stretches, links, and whatever might be a mark."""

import re
from dataclasses import dataclass
from functools import lru_cache

import regex

from fights.prose import links
from fights.prose.characters import WORD_PART, any_case, is_blank, typed_lines
from fights.prose.document import BoxKind, Style


@dataclass(frozen=True, slots=True, eq=False)
class Mark:
    """One way of asking for an effect. Only the same mark closes it: `**` does not close `[b]`."""

    spelling: str
    effect: Style | BoxKind


STAR = Mark("*", Style.ITALIC)
TWO_STARS = Mark("**", Style.BOLD)
BARS = Mark("||", Style.HIDDEN)
BRACKETS = Mark("((", Style.OUT_OF_CHARACTER)
ARROW = Mark(">", Style.OUT_OF_CHARACTER)
STARS = {"*": (STAR,), "**": (TWO_STARS,), "***": (STAR, TWO_STARS)}
TAGS = {
    "b": Mark("[b]", Style.BOLD),
    "i": Mark("[i]", Style.ITALIC),
    "u": Mark("[u]", Style.UNDERLINE),
    "s": Mark("[s]", Style.STRIKE),
    "ooc": Mark("[ooc]", Style.OUT_OF_CHARACTER),
    "quote": Mark("[quote]", BoxKind.QUOTE),
    "spoiler": Mark("[spoiler]", BoxKind.SPOILER),
}

IN_WORD = regex.compile(WORD_PART)
# How each thing in NOTABLE begins. To search for this is many times quicker than to search for that.
BEGINNING = re.compile(r"\*|\|\||\[[/a-zA-Z]|[:;=][-']?\(|\(\(|\)\)|[hH][tT][tT][pP]|[wW][wW][wW]\.")
NOTABLE = regex.compile(
    rf"""
      (?P<link> {links.ADDRESS} )
    | (?P<tag> \[ /? (?:{"|".join(map(any_case, TAGS))}) \] )
    | (?P<tag> \[ {any_case("spoiler")} = [^\[\]]*+ \] )
    | (?P<face> (?<![\w*]) \* (?!\.\.) [-_^.,~=<>;]++ \* (?![\w*]) )  # *_* and *^.^*
    | (?P<face> (?<!\S) [:;=] [-']? \(++ (?!\w) )  # :((
    | (?P<keycap> \* \ufe0f? \u20e3 )
    | (?P<stars> \*+ )
    | (?P<bars> \|+ )
    | (?P<brackets> \({{2,}} | \){{2,}} )
    """,
    regex.VERBOSE,
)
QUOTES = {'""', "''", "“”", "‘’"}
ENCLOSURES = {"()", "[]", *QUOTES}  # stars alone in these are a footnote, a bullet or a bleep


@dataclass(slots=True)
class Token:
    text: str
    marks: tuple[Mark, ...] = ()
    may_open: bool = False
    may_close: bool = False
    label: str = ""
    href: str = ""
    ends_paragraph: bool = False
    # Pairing fills these in.
    opens: tuple[Mark, ...] = ()
    closes: tuple[Mark, ...] = ()


LINE_END, BLANK_LINE_END = Token("\n"), Token("\n", ends_paragraph=True)


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for line in typed_lines(text):
        if line.lstrip().startswith(">"):
            tokens += Token("", (ARROW,), may_open=True), *line_tokens(line), Token("", (ARROW,), may_close=True)
        else:
            tokens += line_tokens(line)
        tokens.append(BLANK_LINE_END if is_blank(line) else LINE_END)
    return tokens


def line_tokens(line: str) -> list[Token]:
    tokens: list[Token] = []
    taken = searched = 0
    while beginning := BEGINNING.search(line, searched):
        start = beginning.start()
        searched = start + 1
        if found := NOTABLE.match(line, start):
            if taken < start:
                tokens.append(Token(line[taken:start]))
            taken = searched = found.end()
            tokens += notable_tokens(found, before=line[start - 1 : start] or " ", after=line[taken : taken + 1] or " ")
    if taken < len(line):
        tokens.append(Token(line[taken:]))
    return tokens


def notable_tokens(found: regex.Match[str], before: str, after: str) -> list[Token]:
    text, kind = found[0], found.lastgroup
    if kind == "link":
        return [Token(text, href=links.href(text))]
    if kind == "tag":
        return [tag_token(text)]
    if text in STARS and before + after not in ENCLOSURES:
        starts_word = not after.isspace() and not is_in_word(before)
        ends_word = not before.isspace() and not is_in_word(after)
        return [Token(text, STARS[text], may_open=starts_word, may_close=ends_word)]
    if text == "||":
        return [Token(text, (BARS,), may_open=not after.isspace(), may_close=not before.isspace())]
    if kind == "brackets":
        # Brackets stay in view, so the mark itself is an empty token just outside them.
        if text.startswith("("):
            return [Token("", (BRACKETS,), may_open=True), Token(text)]
        return [Token(text), Token("", (BRACKETS,), may_close=True)]
    return [Token(text)]


def tag_token(text: str) -> Token:
    name, _, label = text[1:-1].partition("=")
    closing, mark = name.startswith("/"), TAGS[name.removeprefix("/").lower()]
    return Token(text, (mark,), may_open=not closing, may_close=closing, label=label and unquoted(label))


@lru_cache(maxsize=1024)
def is_in_word(character: str) -> bool:
    return IN_WORD.match(character) is not None


def unquoted(label: str) -> str:
    label = label.strip()
    return label[1:-1].strip() if label[:1] + label[-1:] in QUOTES else label
