import pytest

from fights.exports.dialects import Markdown, Row
from fights.prose import escape_bbcode, escape_discord, to_bbcode, to_discord, to_markdown, to_plain
from fights.prose.bbcode import PHPBB

FORUM_POST = (
    "[centre][size=150][color=F00]Two[/color][/size][/centre][hr][quote=Tor]_So?_[/quote]"
    "[url=example.org/a]Her sheet[/url] [s]H[/s][sub]2[/sub]O[sup]note[/sup]\n-# hp 20"
)


def with_gaps_shown(text):
    return text.replace("\u200b", "·")


def with_joiners_shown(text):
    return text.replace("\u2060", "·")


@pytest.mark.parametrize(
    ("text", "bbcode"),
    [
        ("*a* **b**\n  c\n\n||d||", "[i]a[/i] [b]b[/b]\n  c\n\n[spoiler]d[/spoiler]"),
        ("[B]a[i]b[/b]c[/i]", "[b]a[i]b[/i][/b][i]c[/i]"),
        ("[quote][spoiler=Kai's]a[/spoiler][/quote]", "[quote][spoiler=Kai’s]a[/spoiler][/quote]"),
        ("[img]x[/img] [/quote] [url=x] [b]", "[·img]x[·/img] [·/quote] [·url=x] [·b]"),
        ("[im[b][/b]g]", "[·img]"),
        ("https://example.com/?a[b]=1", "[url]https://example.com/?a%5Bb%5D=1[/url]"),
    ],
)
def test_bbcode(text, bbcode):
    assert with_joiners_shown(to_bbcode(text)) == bbcode


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ('"*No*," **she** ***says***.', '"*No*," **she** ***says***.'),
        ("[i]a [/i]b un[b]“c”[/b] [u]d[/u]", "*a* b un<strong>“c”</strong> <u>d</u>"),
        ("- a\n1. b\n# c\n>.<\n---", "\\- a  \n1\\. b  \n\\# c  \n\\>.\\<  \n\\---"),
        ("Look![url=https://example.com]a[/url]", "Look\\![a](<https://example.com>) (example.com)"),
        ("\ta\n  b", "&emsp;a  \n&nbsp;&nbsp;b"),
        ("[quote]a\n\nb[/quote]c", "> a\n>\n> b\n\nc"),
        ("[spoiler=<C>]a[/spoiler]", "<details><summary>&lt;C&gt;</summary>\n\na\n\n</details>"),
        ("https://example.com/a_b", "<https://example.com/a_b>"),
    ],
)
def test_markdown(text, markdown):
    assert to_markdown(text) == markdown


@pytest.mark.parametrize(
    ("text", "discord"),
    [
        ("*a* [b]b [/b][u]c[/u] [s]d[/s] ||e||", "*a* **b** __c__ ~~d~~ ||e||"),
        ("[i]a[/i][b]b[/b]", "*a*·**b**"),
        ("[s]slow~[/s]", "~~slow\\~·~~"),
        ("@everyone <@12> <#34> :wave:", "@·everyone \\<@·12\\> \\<\\#34\\> \\:wave:"),
        (" - a\n1. b\n-# c\n>>> d", " \\- a\n1\\. b\n-# c\n\\>\\>\\> d"),
        ("-#a\n-# -# b\n> -# ||c||", "\\-\\#a\n-# \\-\\# b\n\n> -# ||c||"),
        ("@every[color=red]one[/color] :wa[size=7]ve:[/size]", "@·everyone \\:wave:"),
        ("[quote]a[quote]b[/quote][/quote]c", "> a\n> \n> b\n\nc"),
        ("[spoiler=Plan]a ||b||\nc[/spoiler]", "**Plan**\n||a b||\n||c||"),
        ("https://example.com/@here/a_b", "<https://example.com/%40here/a_b>"),
    ],
)
def test_discord(text, discord):
    assert with_gaps_shown(to_discord(text)) == discord


@pytest.mark.parametrize(
    ("typed", "safe"),
    [
        ("d20 (8) + 2, d20 (18)", "d20 (8·) + 2, d20 (18)"),
        (">:( ;) :lol: 8-) B) ^-^ What???", ">:·( ;·) :·lol: 8·-) B·) ^·-^ What?·??"),
        ("(y) (C) (tm)", "(·y) (·C) (·tm)"),
        ("/me waves at @Kai", "/·me waves at @·Kai"),
        ("Note: at 10:30; he/me, a@b.c", "Note: at 10:30; he/me, a@b.c"),
        ("pa\xadsted\u200b wo\u2060rds", "pasted words"),
    ],
)
def test_a_forum_finds_no_smiley_command_or_character_that_it_refuses(typed, safe):
    assert with_joiners_shown(escape_bbcode(typed)) == safe


def test_forum_marks_in_bbcode():
    assert to_bbcode(FORUM_POST).split("\n\n") == [
        "[center][size=6][color=#ff0000]Two[/color][/size][/center]",
        "[hr]",
        "[quote][b]Tor wrote:[/b]",
        "[i]So?[/i][/quote]",
        "[url=https://example.org/a]Her sheet[/url] (example.org) [s]H[/s][sub]2[/sub]O[sup]note[/sup]\n"
        "[size=2]hp 20[/size]",
    ]


def test_phpbb_gets_characters_for_the_tags_that_it_lacks():
    assert to_bbcode(FORUM_POST, forum=PHPBB).split("\n\n") == [
        "[size=150][color=#ff0000]Two[/color][/size]",
        "────────────",
        "[quote][b]Tor wrote:[/b]",
        "[i]So?[/i][/quote]",
        "[url=https://example.org/a]Her sheet[/url] (example.org) H\u0336₂Onote\n[size=85]hp 20[/size]",
    ]


def test_forum_marks_in_markdown():
    assert to_markdown(FORUM_POST).split("\n\n") == [
        *['<div align="center">', "<big>Two</big>", "</div>", "---", "> **Tor wrote:**\n>\n> *So?*"],
        "[Her sheet](<https://example.org/a>) (example.org) <s>H</s><sub>2</sub>O<sup>note</sup>  \n"
        "<small>hp 20</small>",
    ]


def test_forum_marks_for_discord():
    assert to_discord(FORUM_POST).split("\n\n") == [
        *["Two", "────────────", "> **Tor wrote:**\n> \n> *So?*"],
        "Her sheet (<https://example.org/a>) ~~H~~₂Onote\n-# hp 20",
    ]


def test_forum_marks_as_plain_text():
    ending = "Her sheet (https://example.org/a) H₂Onote\nhp 20"
    assert to_plain(FORUM_POST).split("\n\n") == ["Two", "────────────", "Tor wrote:", "So?", ending]


def test_an_excerpt_gives_no_spoiler_away():
    text = "*He* ||**lies**\nagain||.[quote]So?[spoiler=Plan]Run.[/spoiler][/quote]"
    assert to_plain(text) == "He [spoiler].\n\nSo?\n\n[spoiler: Plan]"


@pytest.mark.parametrize("export", [to_bbcode, to_discord, to_markdown, to_plain])
def test_exports_bracket_asides_or_leave_them_out(export):
    text = "He bows. [ooc]brb[/ooc] ((soon))"
    assert export(text) == "He bows. ((brb)) ((soon))"
    assert export(text, story_only=True) == "He bows."


def test_names_have_no_marks():
    name = "1. *[b]@Kai[/b]*"
    assert with_joiners_shown(escape_bbcode(name)) == "1. *[·b]@·Kai[·/b]*"
    assert with_gaps_shown(escape_discord(name)) == r"1\. \*\[b\]@·Kai\[/b\]\*"
    assert Markdown().line(Row(text=name)) == r"1\. \*\[b\]@Kai\[/b\]\*"
