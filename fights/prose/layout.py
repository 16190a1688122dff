"""Arranges paired tokens as lines, paragraphs and boxes."""

from collections.abc import Callable

from fights.prose.characters import is_blank
from fights.prose.document import Block, Box, BoxKind, Paragraph, Run, Setting, Style, Styles
from fights.prose.marks import (
    ASIDE_LINE,
    ASIDE_TAG,
    BLANK_LINE_END,
    FIRST_MARKS,
    LINE_END,
    QUOTED_LINE,
    RULE,
    SMALL_LINE,
    UNQUOTED_LINE,
    Address,
    Candidate,
    Mark,
    Signal,
)
from fights.prose.pairing import pair
from fights.prose.substitutes import SUBSTITUTES
from fights.prose.tokens import tokenize

ASIDE, LINK = Style.OUT_OF_CHARACTER, Style.LINK
WITH_A_VALUE = {Style.SIZE, Style.COLOUR, Style.LINK}
DEEPEST_BOX = 6  # any deeper, and a phone has no room left for the words


def parse(text: str, *, story_only: bool, marks: int, without: frozenset[Style] = frozenset()) -> list[Block]:
    """`without` is the styles that the format lacks. Where that would lose meaning, characters stand in for them."""
    tokens = tokenize(text, marks)
    pair(tokens, marks)
    layout = Layout(story_only=story_only, marks=marks, without=without)
    for token in tokens:
        if type(token) is str:
            layout.write(token)
        elif type(token) is Signal:
            FOLLOW[token](layout)
        elif type(token) is Candidate:
            layout.take(token)
        elif type(token) is Address:
            layout.write(token.text, "" if layout.open_styles[LINK] else token.href)
    layout.end_quoted_lines()
    layout.end_paragraph()
    return layout.blocks


class Layout:
    def __init__(self, *, story_only: bool, marks: int, without: frozenset[Style]) -> None:
        self.story_only, self.marks, self.without = story_only, marks, without
        self.blocks: list[Block] = []
        self.boxes: list[Box] = []
        self.boxes_too_deep = 0
        self.quoted_lines: Box | None = None  # the box that lines starting with "> " have opened
        self.is_quoting = False
        self.paragraph: list[Run] = []
        self.line: list[Run] = []
        self.open_styles: dict[Style, list[Style | Setting | None]] = {style: [] for style in Style}
        self.line_styles: list[tuple[Style, int]] = []  # each with how many boxes it began in
        self.styles: Styles = frozenset()
        self.asides = self.open_styles[ASIDE]
        self.substitutes = [(self.open_styles[style], SUBSTITUTES[style]) for style in SUBSTITUTES if style in without]
        self.line_was_cut = False  # it lost an aside, so if it is empty now, the writer did not leave it blank
        self.skip_space = False  # the next space only led up to, or away from, something that is not shown

    def take(self, token: Candidate) -> None:
        if token.opens:
            if len(token.opens) < len(token.marks):  # only some of *** found a partner
                self.write("".join(mark.spelling for mark in token.marks if mark not in token.opens))
            for mark in token.opens:
                self.open(mark, token)
        elif token.closes:
            for mark in token.closes:
                self.close(mark, token)
        elif token.text:
            if token.marks[0] is ASIDE_TAG and token.may_open and not (self.line or self.line_was_cut):
                self.style_line(ASIDE)  # [OOC] as a line's label
            self.write(token.text)

    def open(self, mark: Mark, token: Candidate) -> None:
        if isinstance(mark.effect, Style):
            self.open_style(mark.effect, token.value)
            if mark is ASIDE_TAG and ASIDE in self.without:
                self.write("((")
        elif len(self.boxes) < DEEPEST_BOX:
            self.open_box(Box(mark.effect, token.value))
        else:
            self.boxes_too_deep += 1
            self.write(token.text)

    def close(self, mark: Mark, token: Candidate) -> None:
        if isinstance(mark.effect, Style):
            if mark is ASIDE_TAG and ASIDE in self.without:
                self.write("))")
            closed = self.close_style(mark.effect)
            if mark.effect is LINK and LINK in self.without and isinstance(closed, Setting):
                self.write(" (")
                self.write(closed.value, closed.value)
                self.write(")")
        elif self.boxes_too_deep:
            self.boxes_too_deep -= 1
            self.write(token.text)
        else:
            self.close_tagged_box()

    def open_style(self, style: Style, value: str = "") -> None:
        """Of two sizes or colours, the inner one holds. With no value, it is the usual one."""
        opened = self.open_styles[style]
        opened.append(style if style not in WITH_A_VALUE else Setting(style, value) if value else None)
        if style not in self.without:
            self.restyle(opened[-2] if len(opened) > 1 else None, opened[-1])

    def close_style(self, style: Style) -> Style | Setting | None:
        opened = self.open_styles[style]
        closed = opened.pop()
        if style not in self.without:
            self.restyle(closed, opened[-1] if opened else None)
        return closed

    def restyle(self, old: Style | Setting | None, new: Style | Setting | None) -> None:
        if old:
            self.styles -= {old}
        if new:
            self.styles |= {new}

    def style_line(self, style: Style) -> None:
        self.open_style(style)
        self.line_styles.append((style, 0 if self.marks == FIRST_MARKS else len(self.boxes)))

    def open_box(self, box: Box) -> None:
        self.end_paragraph()
        self.boxes.append(box)
        self.skip_space = True

    def close_box(self) -> None:
        self.end_paragraph()
        box = self.boxes.pop()
        if box is self.quoted_lines:
            self.quoted_lines = None
        if box.blocks or not self.story_only:
            self.add(box)
        while self.line_styles and self.line_styles[-1][1] > len(self.boxes):
            self.close_style(self.line_styles.pop()[0])

    def close_tagged_box(self) -> None:
        if self.boxes[-1] is self.quoted_lines:
            self.close_box()
        self.close_box()
        if not self.is_quoting:
            self.end_quoted_lines()
        self.skip_space = True

    def quote_line(self) -> None:
        self.is_quoting = True
        if not self.quoted_lines:
            self.quoted_lines = Box(BoxKind.QUOTE)
            self.open_box(self.quoted_lines)

    def end_quoted_lines(self) -> None:
        """If a tag has opened a box among them, they end when that does."""
        self.is_quoting = False
        if self.boxes and self.boxes[-1] is self.quoted_lines:
            self.close_box()

    def draw_rule(self) -> None:
        if not (self.story_only and self.asides):
            self.end_paragraph()
            self.add(Box(BoxKind.RULE))
            self.skip_space = True

    def add(self, block: Block) -> None:
        (self.boxes[-1].blocks if self.boxes else self.blocks).append(block)

    def write(self, text: str, href: str = "") -> None:
        line = self.line
        if self.asides and self.story_only:
            self.line_was_cut = True
            self.skip_space = not line or line[-1].text[-1].isspace()
        elif text := text.lstrip() if self.skip_space else text:
            for opened, substitute in self.substitutes:
                if opened and not href:
                    text = substitute(text)
            if line and line[-1].styles == self.styles and not (href or line[-1].href):
                line[-1].text += text  # so that an export's escaping sees whole words
            else:
                line.append(Run(text, self.styles, href))
            self.skip_space = False

    def end_line(self) -> None:
        while self.line_styles:
            self.close_style(self.line_styles.pop()[0])
        if self.asides and self.story_only:
            return self.write("\n")
        if self.line and self.keep_line():
            self.paragraph.append(Run("\n", self.styles))
        elif not self.line_was_cut:
            self.end_paragraph()
        self.line_was_cut = self.skip_space = False
        return None

    def keep_line(self) -> bool:
        """Moves the line to the paragraph, less any white space at its end. False if it was blank."""
        line, self.line = self.line, []
        while line and is_blank(line[-1].text):
            line.pop()
        if line:
            line[-1].text = line[-1].text.rstrip()
            self.paragraph += line
        return bool(line)

    def end_paragraph(self) -> None:
        if not (self.line and self.keep_line()) and self.paragraph:
            self.paragraph.pop()  # a line break with no line after it
        if self.paragraph:
            self.add(Paragraph(self.paragraph))
            self.paragraph = []


FOLLOW: dict[Signal, Callable[[Layout], None]] = {
    LINE_END: Layout.end_line,
    BLANK_LINE_END: Layout.end_line,
    ASIDE_LINE: lambda layout: layout.style_line(ASIDE),
    SMALL_LINE: lambda layout: layout.style_line(Style.SMALL),
    QUOTED_LINE: Layout.quote_line,
    UNQUOTED_LINE: Layout.end_quoted_lines,
    RULE: Layout.draw_rule,
}
