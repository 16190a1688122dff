"""The tags that take a value, as each forum spells it."""

import re

import pytest
from django.conf import settings
from PIL import ImageColor

from fights.prose import to_html
from fights.prose.colours import shade
from tests.fights.prose.writing import page, visible


def classes(text):
    return [span["class"][0] for span in page(to_html(text)).select("span")]


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("red", ["red", '"Red"', "#F00", "ed1c24", "rgb(184, 49, 47)", "rgba(255,0,0,0.1)", "crimson", "maroon"]),
        ("blue", ["navy", "'#0000BF'", "hsl(230, 80%, 50%)"]),
        ("yellow", ["yellow", "gold", "fff79a"]),
        ("green", ["green", "lime", "#00a651"]),
        ("pink", ["pink", "hotpink", "deeppink"]),
        ("brown", ["saddlebrown", "sienna"]),
        ("grey", ["gray", "grey", "silver", "#555"]),
        ("ink", ["black", "white", "#010101", "ivory"]),
    ],
)
def test_a_colour_becomes_the_nearest_shade(expected, spellings):
    assert [classes(f"[color={typed}]a[/color]") for typed in spellings] == [[f"in-{expected}"]] * len(spellings)


def test_a_colour_that_has_no_name_here_is_passed_over():
    assert to_html("[colour=blurple]a[/colour] [color=transparent]b[/color]") == '<p dir="auto">a b</p>'


def luminance(colour):
    channels = (value / 255 for value in ImageColor.getrgb(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_every_shade_is_readable_on_every_ground(theme):
    base, prose = (
        (settings.ASSETS / "static" / "css" / name).read_text().split("prefers-color-scheme: dark")[theme]
        for name in ("base.css", "prose.css")
    )
    grounds = re.findall(r"--(?:paper|raised|sunken): (#\w+)", base)
    inks = dict(re.findall(r"\.in-(\w+) \{ color: (#\w+)", prose))
    assert grounds
    assert {shade(f"#{number:03x}") for number in range(4096)} == {*inks, "ink", "grey"}
    for ground in grounds:
        for name, ink in inks.items():
            darker, lighter = sorted(map(luminance, (ground, ink)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, name


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (["size-small"], ["0", "1", "2", "85", "50%", "9px", "8pt", "0.1em", "x-small", "-2"]),
        ([], ["3", "100", "15", "12pt", "1em", "medium"]),
        (["size-large"], ["4", "120", "18px", "14pt", "large", "+1"]),
        (["size-larger"], ["5", "150", '"22px"', "X-Large"]),
        (["size-largest"], ["7", "200", "99999", "72pt", "9em"]),
    ],
)
def test_a_size_is_bounded(expected, spellings):
    assert [classes(f"[size={typed}]a[/size]") for typed in spellings] == [expected] * len(spellings)
    assert {visible(to_html(f"[size={typed}]a[/size]")) for typed in spellings} == {"a"}


def test_the_inner_size_or_colour_takes_the_place_of_the_outer():
    text = "[size=7]a[size=7][size=1]b[/size][/size]c[/size] [color=red]d[color=blue]e[/color][/color]"
    assert classes(text) == ["size-largest", "size-small", "size-largest", "in-red", "in-blue"]
    assert not page(to_html(text)).select("span span")


@pytest.mark.parametrize(
    "tag",
    [
        "[quote=Tor Hallam]",
        '[quote="Tor Hallam"]',
        "[quote = “Tor Hallam”]",
        '[QUOTE="Tor Hallam, post: 12, member: 3"]',
        "[QUOTE=Tor Hallam;1234]",
        '[quote="Tor Hallam" post_id=1 time=2 user_id=3]',
        "[quote author=Tor Hallam link=topic=1.msg2#msg2 date=3]",
        "[quote='Tor Hallam' pid='1' dateline='2']",
        '[quote name="Tor Hallam" post="1" timestamp="2"]',
    ],
)
def test_a_quotation_names_its_writer(tag):
    assert to_html(f"{tag}a[/quote]") == '<blockquote><cite>Tor Hallam</cite><p dir="auto">a</p></blockquote>'


@pytest.mark.parametrize(
    ("text", "href", "shown"),
    [
        ("[url=https://example.org/a]Her *sheet*[/url]", "https://example.org/a", "Her sheet (example.org)"),
        ("[URL='example.org/a?b=1&c']a[/URL]", "https://example.org/a?b=1&c", "a (example.org)"),
        ("[url=http://b.example]https://a.example[/url]", "http://b.example", "https://a.example (b.example)"),
        ('[url=https://example.org/"><i>{}]a[/url]', "https://example.org/%22%3E%3Ci%3E%7B%7D", "a (example.org)"),
        ("[url] www.example.org/a. [/url]", "https://www.example.org/a.", "www.example.org/a."),
        ("[url=https://example.org]https://example.org[/url]", "https://example.org", "https://example.org"),
    ],
)
def test_a_link_shows_where_it_leads(text, href, shown):
    html = to_html(text)
    assert [(link["href"], link["rel"]) for link in page(html).select("a")] == [(href, ["nofollow", "ugc", "noopener"])]
    assert visible(html) == shown
