"""Takes the BBCode, Markdown, HTML and bullets off a pasted sheet."""

import html
import unicodedata
from dataclasses import dataclass, replace
from typing import Any

import regex

TAG_NAMES = (
    "b|i|u|s|ins|mark|em|strong|span|font|colou?r|size|url|a|center|centre|left|right|align|indent|justify|highlight|glow|"
    "shadow|sub|sup|small|big|tt|noparse|plain|icode"
)
BLOCK_NAMES = (
    r"\*|li|list|[uo]l|[uo]list|tr|table|tbody|thead|br|hr|p|div|h[1-6]|heading|quote|blockquote|spoiler|code|pre|box|"
    "details|summary"
)
IN_TAG = r"(?:[= ][^\[\]<>\n]{0,300}+)?/?[\]>]"

STRUCK = regex.compile(
    r"[\[<](?P<tag>s|strike|strikethrough|del)(?:[= ][^\[\]<>\n]{0,300}+)?[\]>](?!:)"
    r"(?P<words>.*?)(?:[\[<]/(?P=tag)[\]>]|\Z)"
    r"|<(?P<tag>\w++) [^<>]{0,300}?line-through[^<>]{0,300}+>(?P<words>.*?)(?:</(?P=tag)>|\Z)"
    r"|<!--(?P<words>.*?)(?:-->|\Z)"
    r"|\(\((?P<words>[^()\n]*+)\)\)"  # out of character
    r"|^[-*• ]*+(?:\[ ?\]|[☐❌✗✘⬜]) ?(?P<words>\p{L}[^\n:\d]*+)$"  # a box that is not ticked
    r"|^[#* ]*+~~ [^~\n:\d]++(?<= )~~[* \r]*+$(*SKIP)(*FAIL)"  # ornaments around a title
    r"|(?<![~\\\p{L}!])~~(?![~\r\n])(?P<words>(?:[^~\n]|\n(?!\r?\n)|~(?!~))++)~~(?!~)"
    r"|(?P<words>(?:[^\n][\u0335\u0336])++)",
    regex.IGNORECASE | regex.DOTALL | regex.MULTILINE,
)
# Private-use characters hold the places of struck words, and of where quotations start and end.
QUOTE_STARTS, QUOTE_ENDS, FIRST_STRUCK = "\U000f0000", "\U000f0001", 0xF0002
PLACEHOLDER = regex.compile(r"[\U000f0000-\U000fffff]")


def _line_break(tags: regex.Match[str]) -> str:
    """For a run of block tags."""
    quotes = regex.findall(r"(?i)[\[<](/?)(?:block)?quote", tags[0])
    bullet = "• " if regex.search(r"(?i)[\[<](?:\*|li\b)", tags[0]) else ""
    return "\n" + "".join(QUOTE_ENDS if slash else QUOTE_STARTS for slash in quotes) + bullet


# Each is replaced, in this order.
LAYOUT: list[tuple[str, Any]] = [
    (r"[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\xad]", ""),
    (r"\x1b\[[\d;]*+m", ""),  # colours, from one of Discord's code blocks
    (r"<a?:\w++:\d++>|(?<!\S):[a-z][a-z\d_]++:(?!\S)|(?m:^>>> )", ""),  # Discord's emoji, and its box round a message
    (r"(?m)^[-*• ]*+(?:\[x\]|[☑☒✅✓✔]\ufe0f?)", "• "),
    (r"\r\n?|[\v\f\x85\u2028\u2029]", "\n"),
    (r"\[img[^\]\n]{0,99}\][^\[\n]*+\[/img\]|!\[[^\[\]\n]*+\]\([^()\n]*+\)", ""),
    (r"\[([^\[\]\n]*+)\]\(https?://[^()\n]*+\)", r"\1"),
    (rf"[\[<]/t[dh][\]>]\s*+(?:[\[<]t[dh]{IN_TAG})?", " | "),
    (rf"[\[<]t[dh]{IN_TAG}\s*+", ""),
    (rf"[\[<]h[1-6]{IN_TAG}", "\n# "),
    (rf"\n?(?:[\[<]/?(?:{BLOCK_NAMES}){IN_TAG}\s*+)++", _line_break),
    (r"\t", " | "),
    (r"\p{Zs}++", " "),
]
STYLE = regex.compile(
    rf"\\(?P<escaped>[[:punct:]])|[\[<]/?(?:{TAG_NAMES}){IN_TAG}|(?<!\d)\*++|\*++(?!\d)|`++|\|\|(?! )|(?<! )\|\||"
    r"(?<![^\W_])_++|_++(?![^\W_])",
    regex.IGNORECASE,
)
# A dash against a digit may be a sign, so it stays.
BULLET = regex.compile(r"(?:[#>•◦▪‣·●○■□►▶➤→↳]|[\p{Pd}+](?![\d.])|\d{1,2}[.)](?= \D)| )*+")
# Letters of other scripts serve as ornaments too, as in "ღ Name:", and a template may number its labels.
BEFORE_LABEL = regex.compile(r"^(?:[^\p{Latin}\d\s(\[\"“]{1,3} ?|[IVX]{1,4}\. |[a-z]\) )(?=[A-Za-z][A-Za-z' ]{1,30}:)")
ITEM = regex.compile(r"[> ]*+(?:[•◦▪‣·●○■□►▶➤→↳]|[\p{Pd}+](?![\d.\p{Pd}])|\* |\d{1,2}[.)] \D)")
HEADING = regex.compile(
    r"#|=|~.*~$|[«【]|(\*\*|__)[^*_]++\1$|(?:[\[<](?!i\b|em\b)\w++[^\]>]*+[\]>])++[^\[<]++(?:[\[<]/\w++[\]>])++$"
)


@dataclass
class Row:
    """One line of plain text. It is empty where the sheet has a gap or a rule."""

    text: str
    is_heading: bool = False
    is_item: bool = False  # it had a bullet
    is_quoted: bool = False
    struck: tuple[str, ...] = ()

    @property
    def ends_on_label(self) -> bool:
        """Whether it gives no value, so that one may follow below."""
        return not regex.search(r"[:=|] ?\w| \p{Pd} \w|\d", self.text.strip("= "))

    def but(self, **changes: Any) -> "Row":
        return replace(self, **changes)


def plain_rows(text: str) -> list[Row]:
    text = regex.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = regex.sub(r"[Ⅰ-ⅿ]", lambda numeral: unicodedata.normalize("NFKC", numeral[0]), text)
    text, struck = _without_struck(PLACEHOLDER.sub("", unicodedata.normalize("NFC", text)))
    rows, depth = [], 0
    for line in _laid_out(text).strip().split("\n"):
        depth = max(0, depth + line.count(QUOTE_STARTS) - line.count(QUOTE_ENDS))
        gone = tuple(struck[mark] for mark in PLACEHOLDER.findall(line) if struck.get(mark))
        rest = PLACEHOLDER.sub(" ", line).strip()
        is_quoted = depth > 0 or rest.startswith(">")
        rows.append(Row(_plain(rest), bool(HEADING.match(rest)), bool(ITEM.match(rest)), is_quoted, gone))
    double_spaced = len(rows) > 3 and not any(row.text or row.struck for row in rows[1::2])
    return rows[::2] if double_spaced else rows


def _without_struck(text: str) -> tuple[str, dict[str, str]]:
    """The text, and the plain words that each of its placeholders stands for."""
    struck: dict[str, str] = {}

    def hold_place(found: regex.Match[str]) -> str:
        mark = chr(FIRST_STRUCK + len(struck))
        struck[mark] = _plain(PLACEHOLDER.sub("", _laid_out(regex.sub(r"[\u0335\u0336]", "", found["words"]))))
        return mark + "\n" * ("\n" in found["words"])

    return STRUCK.sub(hold_place, text), struck


def _laid_out(text: str) -> str:
    for pattern, replacement in LAYOUT:
        text = regex.sub(pattern, replacement, text, flags=regex.IGNORECASE)
    return text


def _plain(line: str) -> str:
    text = STYLE.sub(lambda mark: mark["escaped"] or "", line)
    text = BEFORE_LABEL.sub("", " ".join(BULLET.sub("", text, count=1).split()).strip("| "))
    return text if regex.search(r"[\w\p{No}\p{Emoji_Presentation}]", text) else ""
