"""What players type, as HTML and as each kind of export.

Text is cut into `tokens`, `pairing` finds the marks that match, and `layout` arranges the rest as a `document`.
Each format writes that document out. No step goes back over its work, so time is linear in the text's length.

Stored prose has the version of the marks that it was written in beside it. Pass that as `marks`.
"""

from fights.prose.bbcode import escape_bbcode, to_bbcode
from fights.prose.counting import count_words
from fights.prose.discord import escape_discord, to_discord
from fights.prose.html import to_html
from fights.prose.markdown import to_markdown
from fights.prose.marks import FIRST_MARKS, LATEST_MARKS
from fights.prose.plain import to_plain

__all__ = [
    "FIRST_MARKS",
    "LATEST_MARKS",
    "count_words",
    "escape_bbcode",
    "escape_discord",
    "to_bbcode",
    "to_discord",
    "to_html",
    "to_markdown",
    "to_plain",
]
