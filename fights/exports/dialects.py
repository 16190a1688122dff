"""The markup of each kind of text export.

Prose can make no list, and no quotation that is signed in its tag.
The referee's lines use those, so nothing typed can pass for them.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from fights.exports import messages
from fights.prose import LATEST_MARKS, bbcode, markdown
from fights.prose.characters import typed_lines
from fights.prose.document import Paragraph, Run, Style


class Row(NamedTuple):
    """A line of plain text, which every dialect escapes. Its label is bold."""

    label: str = ""
    text: str = ""
    depth: int = 0

    @property
    def runs(self) -> list[Run]:
        label, text = (" ".join(typed_lines(part)) for part in (self.label, self.text))
        runs = [Run(label, frozenset({Style.BOLD})), Run(f": {text}" if label and text else text)]
        return [run for run in runs if run.text]


class Dialect(ABC):
    name: str

    @abstractmethod
    def prose(self, text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str: ...

    @abstractmethod
    def line(self, row: Row) -> str: ...

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self.line(Row(text=text))}"

    def rows(self, rows: Sequence[Row]) -> str:
        return "\n".join(f"{'  ' * row.depth}- {self.line(row)}" for row in rows)

    def referee(self, rows: Sequence[Row]) -> str:
        return "\n".join(f"> {line}" for line in self.rows(rows).splitlines())

    def pastes(self, text: str) -> list[str]:
        """`text` in as many pieces as it must be pasted in."""
        return [text]


class BBCode(Dialect):
    name = "BBCode"
    forum = bbcode.MOST_FORUMS

    def prose(self, text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str:
        return bbcode.to_bbcode(text, story_only=story_only, marks=marks, forum=self.forum)

    def line(self, row: Row) -> str:
        return bbcode.write_block(Paragraph(row.runs), self.forum)

    def heading(self, text: str, level: int) -> str:
        # Forums disagree on what [size] means.
        bold = self.line(Row(text))
        return f"[u]{bold}[/u]" if level == 1 else bold

    def rows(self, rows: Sequence[Row]) -> str:
        return "\n".join("↳ " * row.depth + self.line(row) for row in rows)

    def referee(self, rows: Sequence[Row]) -> str:
        return f'[quote="The referee"]{self.rows(rows)}[/quote]' if rows else ""


class PhpBB(BBCode):
    name = "phpBB"
    forum = bbcode.PHPBB


class Markdown(Dialect):
    name = "Markdown"

    def prose(self, text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str:
        return markdown.to_markdown(text, story_only=story_only, marks=marks)

    def line(self, row: Row) -> str:
        return markdown.write_line(row.runs)


class Discord(Dialect):
    name = "Discord"

    def prose(self, text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str:
        return messages.write_prose(text, story_only=story_only, marks=marks)

    def line(self, row: Row) -> str:
        return messages.write_runs(row.runs)

    def pastes(self, text: str) -> list[str]:
        return messages.split(text)
