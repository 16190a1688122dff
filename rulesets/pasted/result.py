from dataclasses import dataclass, field

from rulesets.ruleset import Json


@dataclass
class Reading:
    """What became of one line. A heading of the sheet's own gives nothing, and loses nothing."""

    text: str  # without its markup, or what was struck out
    read: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


@dataclass
class Pasted:
    """What a text or a file says, before any rule is applied to it."""

    sheet: Json = field(default_factory=dict)
    name: str = ""
    description: str = ""
    colour: str = ""
    built_for: Json = field(default_factory=dict)
    figures: list[tuple[str, str]] = field(default_factory=list)  # such as ("HP", "20"), to check but not to keep
    lines: list[Reading] = field(default_factory=list)

    @property
    def left_out(self) -> list[str]:
        """The words that are no part of a sheet."""
        return [words for line in self.lines for words in line.left_out]


def put(sheet: Json, path: str, value: object) -> None:
    """Sets the answer at a path such as `moves.power`."""
    *groups, key = path.split(".")
    for group in groups:
        sheet = sheet.setdefault(group, {})
    sheet[key] = value
