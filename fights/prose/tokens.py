"""Cuts text into plain stretches, addresses, and whatever might be a mark."""

import re
from collections.abc import Callable

from fights.prose import links
from fights.prose.characters import is_blank, typed_lines
from fights.prose.emphasis import DIVIDER, EMPHASIS, NO_MARK, edges, is_in_word
from fights.prose.marks import (
    ASIDE_LINE,
    BARS,
    BLANK_LINE_END,
    BOXES,
    BRACKETS,
    FIRST_MARKS,
    LINE_END,
    LINK_TAG,
    NAMED_BRACKET,
    QUOTED_LINE,
    RULE,
    RULE_TAG,
    SMALL_LINE,
    UNQUOTED_LINE,
    Address,
    Candidate,
    Mark,
    Token,
)
from fights.prose.tags import TAG, read_tag

IN_BRACKETS = r"(?:[^()]++|\([^()]*+\))*+"
# Every choice begins with one literal character, which lets `re` pass over ordinary words many times faster.
NOTABLE = re.compile(
    rf"""
      \*\** | __* | \|\|+ | \(\(+ | \)\)+ | {TAG}
    | \( [ ]? (?ai:ooc) \b {IN_BRACKETS} \) | \[ (?ai:ooc) [:：] [^\[\]]*+ \]
    | h(?ai:ttps?://) | H(?ai:ttps?://) | w(?ai:ww\.) | W(?ai:ww\.)
    """,
    re.VERBOSE,
)
NAMED_ASIDE = re.compile(r"[(\[] ?(?ai:ooc)\b.*\w")
LINK_TEXT = re.compile(r"([^\[\]]*+)\[/(?ai:url)\]")
SAD_EYES = re.compile(r"(?<!\S)[:;=][-']?$")
SAD_BRACKETS = re.compile(r"(?<=[а-яё] )\(++(?!\S)|\(++[^\w\s()]_[^\w\s()]\)++")  # вот (( and ((+_+))

# What a line can start with.
QUOTATION = re.compile(r"\s*+>(?:\s(?![._w-]* ?<(?!\S))|$)")  # but not the face > _ <
SMALL_PRINT = re.compile(r"\s*+-# +(?=\S)")
DRESSING = r"(?:[\s*_]|\[/?(?:[biu]|su[bp]|colou?r|size)(?:=[^\[\]]*+)?\])*+"  # **OOC:** and [b]OOC[/b]:
CLOSES_BEFORE_WORDS = rf"{IN_BRACKETS}\)++(?<![:;]\))\W*+\w"  # then those are the story again
ASIDE = re.compile(
    rf"""
      \s*+ > (?! \w{{1,3}}[<>] | [8bx][()] | x?d(?!\S) ) [^\W_]      # but not the faces >w< and >8(
    | {DRESSING} (?:
        ooc {DRESSING} (?: [:：–—] | (?<=\s)- | -+(?!\S) )
      | /ooc\b
      | \(++ [ ]? ooc\b (?: \W{{0,2}}\) | (?!{CLOSES_BEFORE_WORDS}) )
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
LINE_MARK = re.compile(rf"\s*+(?:>|-#)|{DRESSING}[(/ ]*+ooc", re.IGNORECASE)


def tokenize(text: str, marks: int) -> list[Token]:
    reader = Reader(has_first_marks=marks == FIRST_MARKS)
    for line in typed_lines(text):
        reader.read_line(line)
    return reader.tokens


class Reader:
    """Each method in `READ` is given what `NOTABLE` found, and returns where to search from next."""

    def __init__(self, *, has_first_marks: bool) -> None:
        self.has_first_marks = has_first_marks
        self.tokens: list[Token] = []
        self.is_quoting = False
        self.line = ""
        self.taken = 0  # how much of the line is in `tokens`

    def read_line(self, line: str) -> None:
        self.line, self.taken = line, 0
        if self.is_quoting and not QUOTATION.match(line):
            self.is_quoting = False
            self.tokens.append(UNQUOTED_LINE)
        if LINE_MARK.match(line):
            self.read_line_marks()
        start = self.taken
        if (found := NOTABLE.search(line, start)) and not DIVIDER.fullmatch(line, start):
            self.read_up_to(found.start(), len(line))
        if self.taken < len(line):
            self.tokens.append(line[self.taken :])
        self.tokens.append(BLANK_LINE_END if not found and is_blank(line[start:]) else LINE_END)

    def read_line_marks(self) -> None:
        line = self.line
        if self.has_first_marks:
            if not self.taken and line.lstrip().startswith(">"):
                return self.tokens.append(ASIDE_LINE)
        elif (found := QUOTATION.match(line, self.taken)) and (self.is_quoting or not is_blank(line[found.end() :])):
            self.is_quoting = True
            self.take(self.taken, found.end(), QUOTED_LINE)
        if found := SMALL_PRINT.match(line, self.taken):
            self.take(self.taken, found.end(), SMALL_LINE)
        if ASIDE.match(line, self.taken):
            self.tokens.append(ASIDE_LINE)
        return None

    def read_up_to(self, position: int, end: int) -> None:
        while found := NOTABLE.search(self.line, position, end):
            text, start = found[0], found.start()
            position = READ[text[0]](self, text, start)

    def take(self, start: int, end: int, *tokens: Token) -> int:
        """Puts `tokens` in the place of that part of the line."""
        if self.taken < start:
            self.tokens.append(self.line[self.taken : start])
        self.tokens += tokens
        self.taken = end
        return end

    def read_emphasis(self, text: str, start: int) -> int:
        line, end = self.line, start + len(text)
        may_open, may_close = edges(line[start - 1] if start else " ", text[0], line[end : end + 1] or " ")
        if no_mark := NO_MARK.match(line, start):
            return no_mark.end()
        if (may_open or may_close) and text in EMPHASIS:
            self.take(start, end, Candidate(text, EMPHASIS[text], may_open, may_close))
        return end

    def read_bars(self, text: str, start: int) -> int:
        end = start + len(text)
        if text == "||":
            before, after = self.line[start - 1 : start].strip(), self.line[end : end + 1].strip()
            self.take(start, end, Candidate(text, (BARS,), bool(after), bool(before)))
        return end

    def read_opening_bracket(self, text: str, start: int) -> int:
        line, end = self.line, start + len(text)
        if text[1] != "(":
            return self.read_named_aside(text, start)
        if start and SAD_EYES.search(line, max(0, start - 2), start) and not line[end : end + 1].isalnum():
            return end
        if not self.has_first_marks:
            before, after = line[start - 1 : start].strip(), line[end : end + 1].strip()
            if before and (is_in_word(before) or not after):
                return end
            if face := SAD_BRACKETS.match(line, start):
                return face.end()
        self.take(start, start, opening(BRACKETS))
        return end

    def read_closing_brackets(self, text: str, start: int) -> int:
        end = start + len(text)
        return self.take(end, end, closing(BRACKETS))

    def read_named_aside(self, text: str, start: int) -> int:
        """(OOC: like this), anywhere in a line."""
        if not NAMED_ASIDE.match(text):
            return start + 1
        end = start + len(text)
        self.take(start, start, opening(NAMED_BRACKET))
        self.read_up_to(start + 1, end)
        end = max(end, self.taken)
        return self.take(end, end, closing(NAMED_BRACKET))

    def read_tag(self, text: str, start: int) -> int:
        end = start + len(text)
        if text[1:5].lower() in ("ooc:", "ooc：", "ooc "):
            return self.read_named_aside(text, start)
        if text.lower() == "[url]":
            return self.read_wrapped_address(start, end) or end
        if not (tag := read_tag(text)):
            return start + 1
        mark, opens, value = tag
        if mark is RULE_TAG:
            has_end_tag = self.line[end : end + 5].lower() == "[/hr]"
            return self.take(start, end + 5 * has_end_tag, RULE) if opens else end
        if mark is LINK_TAG and opens and (wrapped_end := self.read_wrapped_address(start, end, only=value)):
            return wrapped_end
        self.take(start, end, Candidate(text, (mark,), opens, not opens, value))
        if opens and mark in BOXES and LINE_MARK.match(self.line, end):  # a box's first line starts here
            self.read_line_marks()
        return self.taken

    def read_wrapped_address(self, start: int, end: int, only: str = "") -> int | None:
        """A link whose words are its own address."""
        found = LINK_TEXT.match(self.line, end)
        if found and (href := links.read_address(found[1].strip())) and href == (only or href):
            return self.take(start, found.end(), Address(found[1].strip(), href))
        return None

    def read_address(self, text: str, start: int) -> int:
        if found := links.ADDRESS.match(self.line, start):
            return self.take(start, found.end(), Address(found[0], links.href(found[0])))
        return start + len(text)


READ: dict[str, Callable[[Reader, str, int], int]] = {
    **dict.fromkeys("*_", Reader.read_emphasis),
    **dict.fromkeys("hHwW", Reader.read_address),
    "|": Reader.read_bars,
    "(": Reader.read_opening_bracket,
    ")": Reader.read_closing_brackets,
    "[": Reader.read_tag,
}


# Brackets stay in view, so the mark itself is an empty token just outside them.
def opening(mark: Mark) -> Candidate:
    return Candidate("", (mark,), True, False)


def closing(mark: Mark) -> Candidate:
    return Candidate("", (mark,), False, True)
