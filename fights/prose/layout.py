"""Arranges paired tokens as lines, paragraphs and boxes."""

from fights.prose.characters import is_blank
from fights.prose.document import Block, Box, BoxKind, Paragraph, Run, Style
from fights.prose.pairing import pair
from fights.prose.tokens import TAGS, Mark, Token, tokenize

ASIDE, ASIDE_TAG = Style.OUT_OF_CHARACTER, TAGS["ooc"]
DEEPEST_BOX = 6  # any deeper, and a phone has no room left for the words


def parse(text: str, *, story_only: bool, for_export: bool = False) -> list[Block]:
    """Exports have no style for out of character, so `for_export` relies on brackets alone."""
    tokens = tokenize(text)
    pair(tokens)
    layout = Layout(story_only=story_only, for_export=for_export)
    for token in tokens:
        layout.take(token)
    layout.end_paragraph()
    return layout.blocks


class Layout:
    def __init__(self, *, story_only: bool, for_export: bool) -> None:
        self.story_only, self.for_export = story_only, for_export
        self.blocks: list[Block] = []
        self.boxes: list[Box] = []
        self.boxes_too_deep = 0
        self.paragraph: list[Run] = []
        self.line: list[Run] = []
        self.open_styles = dict.fromkeys(Style, 0)
        self.styles: frozenset[Style] = frozenset()
        self.line_was_cut = False  # it lost an aside, so if it is empty now, the writer did not leave it blank
        self.skip_space = False  # the next space only led up to, or away from, something that is not shown

    @property
    def innermost(self) -> list[Block]:
        return self.boxes[-1].blocks if self.boxes else self.blocks

    def take(self, token: Token) -> None:
        if token.opens:
            if len(token.opens) < len(token.marks):  # only some of *** found a partner
                self.write("".join(mark.spelling for mark in token.marks if mark not in token.opens))
            for mark in token.opens:
                self.open(mark, token)
        elif token.closes:
            for mark in token.closes:
                self.close(mark, token)
        else:
            self.write(token.text, token.href)

    def open(self, mark: Mark, token: Token) -> None:
        if isinstance(mark.effect, Style):
            self.count_style(mark.effect, +1)
            if self.for_export and mark is ASIDE_TAG:
                self.write("((")
        elif len(self.boxes) < DEEPEST_BOX:
            self.open_box(mark.effect, token.label)
        else:
            self.boxes_too_deep += 1
            self.write(token.text)

    def close(self, mark: Mark, token: Token) -> None:
        if isinstance(mark.effect, Style):
            if self.for_export and mark is ASIDE_TAG:
                self.write("))")
            self.count_style(mark.effect, -1)
        elif self.boxes_too_deep:
            self.boxes_too_deep -= 1
            self.write(token.text)
        else:
            self.close_box()

    def count_style(self, style: Style, change: int) -> None:
        self.open_styles[style] += change
        if not (self.for_export and style is ASIDE):
            self.styles = self.styles | {style} if self.open_styles[style] else self.styles - {style}

    def open_box(self, kind: BoxKind, label: str) -> None:
        self.end_paragraph()
        self.boxes.append(Box(kind, label))
        self.skip_space = True

    def close_box(self) -> None:
        self.end_paragraph()
        box = self.boxes.pop()
        if box.blocks or not self.story_only:
            self.innermost.append(box)
        self.skip_space = True

    def write(self, text: str, href: str = "") -> None:
        if self.story_only and self.open_styles[ASIDE]:
            self.line_was_cut = True
            self.skip_space = not self.line or self.line[-1].text[-1].isspace()
        elif text == "\n":
            self.break_line()
        elif text := text.lstrip() if self.skip_space else text:
            last = self.line[-1] if self.line else None
            if last and last.styles == self.styles and not (href or last.href):
                last.text += text  # so that an export's escaping sees whole words
            else:
                self.line.append(Run(text, self.styles, href))
            self.skip_space = False

    def break_line(self) -> None:
        if self.keep_line():
            self.paragraph.append(Run("\n", self.styles))
        elif not self.line_was_cut:
            self.end_paragraph()
        self.line_was_cut = self.skip_space = False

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
        if not self.keep_line() and self.paragraph:
            self.paragraph.pop()  # a line break with no line after it
        if self.paragraph:
            self.innermost.append(Paragraph(self.paragraph))
            self.paragraph = []
