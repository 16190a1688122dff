"""Text to try, and ways to read what comes of it."""

from bs4 import BeautifulSoup
from hypothesis import strategies as st

from fights.prose.characters import is_blank

TAG_NAMES = ["b", "i", "u", "s", "quote", "spoiler", "ooc", "sub", "sup", "center", "hider"]
WITH_VALUES = ["color=red", "color=#00F", "size=7", "size=80", "quote=Tor", "url=https://example.org/a?b&amp;c"]
PIECES = [
    *(f"[{slash}{name}]" for name in TAG_NAMES for slash in ("", "/")),
    *["*", "**", "***", "||", "((", "))", "[spoiler=Дверь]", "[img]", "[url=", "<b>", "&amp;", "@here", "1.", "~~"],
    *(f"[{tag}]" for tag in WITH_VALUES),
    *["[/color]", "[/size]", "[url]", "[/url]", "[hr]", "\n> ", "\n-# ", "\nOOC: ", "(ooc ", "__"],
    *["https://example.com/", "\n", "\n\n", "\r\n", "    ", "word", "ж", "桜", "ليلى", "🌸"],
    *" \t\xa0>[]()\"'\\`_-+=#!:.|~",
]
PAIRS = [("*", "*"), ("**", "**"), ("||", "||"), ("((", "))"), *((f"[{name}]", f"[/{name}]") for name in TAG_NAMES)]
PAIRS += [("_", "_"), ("__", "__"), *((f"[{tag}]", f"[/{tag.partition('=')[0]}]") for tag in WITH_VALUES)]


def marked(inner):
    wrapped = st.builds(lambda pair, text: text.join(pair), st.sampled_from(PAIRS), inner)
    return st.lists(inner | wrapped, min_size=1, max_size=4).map("".join)


any_text = st.one_of(
    st.text(),
    st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join),
    st.recursive(st.sampled_from(PIECES), marked, max_leaves=25),
)


def page(html):
    return BeautifulSoup(f"<div>{html}</div>", "html.parser")


def visible(html):
    """What a reader sees, with any run of white space as one space."""
    soup = page(html)
    for block in soup.select("p, summary, cite"):
        block.append(" ")
    return " ".join(soup.get_text().split())


def styled_characters(html):
    """Each character but white space, with the styles and boxes that it is in."""
    shown = {"em", "strong", "u", "s", "sub", "sup", "a", "blockquote", "details"}
    return [
        (character, {parent.name for parent in text.parents} & shown)
        for text in page(html).find_all(string=True)
        for character in text
        if not is_blank(character)
    ]


WORD_COUNTS = {
    "[b]Hold[/b] the [i]line[/i]": 3,
    "un[u]der[/u] *it*, _she_ __thinks.__ ||Run!||": 5,
    '[QUOTE="Tor Hallam"]Stand[/QUOTE]still[hr][color=#f00][size=150]now[/size][/color]': 3,
    "[url=https://example.org/a]Her sheet[/url] at https://example.org/a/b?c=d": 4,
    "> Don’t—it's 1,000.5 well-aimed\n-# blows": 6,
    "~*~ >_< *** 🌸 [sighs] вот(( 검을": 3,
    "": 0,
}
