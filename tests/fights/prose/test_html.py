import json
from pathlib import Path

import pytest

from fights.prose import FIRST_MARKS, to_bbcode, to_discord, to_html, to_markdown, to_plain
from fights.prose.layout import DEEPEST_BOX
from tests.fights.prose.writing import page, visible

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


def brief(text, **options):
    return to_html(text, **options).replace(' dir="auto"', "")


def texts(text, selector):
    return [element.get_text() for element in page(to_html(text)).select(selector)]


@pytest.mark.parametrize("case", [case for case in CASES if "shows" in case], ids=lambda case: case["text"][:30])
def test_roleplay_shows_as_its_writer_meant(case):
    html = to_html(case["text"])
    assert visible(html) == " ".join(case["shows"].split())
    assert texts(case["text"], "em") == case.get("italic", [])
    assert texts(case["text"], "strong") == case.get("bold", [])
    assert not page(html).select("ul, ol, h1, h2, hr, code, pre, img, s, a, blockquote, script")


@pytest.mark.parametrize("case", [case for case in CASES if "shows" not in case], ids=lambda case: case["text"][:30])
def test_words_are_kept_and_dropped_as_their_writer_meant(case):
    shown = visible(to_html(case["text"]))
    stories = [
        write(case["text"], story_only=True) for write in (to_html, to_bbcode, to_markdown, to_discord, to_plain)
    ]
    assert all(piece in shown for piece in case.get("keeps", []))
    assert not any(piece in shown for piece in case.get("drops", []))
    assert all(piece in story for story in stories for piece in case.get("story_keeps", []))
    assert not any(piece in story for story in stories for piece in case.get("story_drops", []))


@pytest.mark.parametrize(
    "text",
    [
        "f*** this s***",
        "sh*t, d*mn",
        "5 * 3 * 2",
        "* one\n* two",
        "* * *",
        "****loud****",
        "*_* and (*^.^*)",
        "*️⃣ or *️⃣",
        "a note (*) and another (*)",
        '"***" and "***"',
        "[list][*]one[*]two[/list]",
        "[img]x.png[/img] [font=Arial]hot[/font] [/b] [/quote]",
        "[b]mixed**",
        "[ſ]not s[/ſ] [İ]not i[/İ] httpſ://example.com",
        "HP 10 || MP 5 || SP 3",
        "|||bars|||",
        "so sad :(( but then :))",
        "`ticks` ¯\\_(ツ)_/¯ and ¯\\_(ツ)_/¯",
        "^_^ hello ^_^ -_- no -_- ;_; why ;_; o_o T_T ._. m(_ _)m _(:3」∠)_",
        ">_< ow >_< and >_> <_<",
        ">.> hm\n>:( no\n>w< aw\n>8( grr\n> _ <\n>\n>>> on\n>...what?",
        "(*^o^*) (*´▽`*) ((+_+))",
        "Mr. B___ met Mrs. C___ at ___, in ____",
        "snake_case and file_name_here",
        "\\*not slanted\\* \\_nor this\\_",
        "***hole! Eat sh**, you **cking piece of s***",
        "~*~ Round Two ~*~",
        "-*-*-*-\n.:*~*:._.:*~*:.\n*¨*•.¸¸.•*¨*\n_-_-_-_\n*~*~*~*~*",
        "✧*:･ﾟ✧ magic ✧*:･ﾟ✧",
        "-#1 fan\n-#",
        "Ooch - that hurt.\nooc-ish\n(Ooch!) It says OOC: here",
        "[color]a[/color] [color=red;top:0]b[/color] [size=huge!]c[/size] [b=1]d[/b]",
        "[url=javascript:alert(1)]a[/url] [url]data:text/html,b[/url] [url=//example.com]c[/url]",
        "[url=example.com@evil.example]a[/url] [url=example.com]two\nlines[/url]",
        "[center]never closed, [/hr] [sub] [size of a house]",
        "Title\n===",
        "\tindent\n    and  two spaces",
        "ftp://example.com, http://, awww.so.cute",
    ],
)
def test_what_is_not_a_mark_is_shown_as_typed(text):
    (only,) = page(to_html(text)).div.find_all()
    assert only.get_text() == text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("“*no*,”", "“<em>no</em>,”"),
        ("*“No!”*—and", "<em>“No!”</em>—and"),
        ("*...*", "<em>...</em>"),
        ("*one*,*two*", "<em>one</em>,<em>two</em>"),
        ("***both***", "<em><strong>both</strong></em>"),
        ("***one** two*", "<em><strong>one</strong> two</em>"),
        ("**one *two***", "<strong>one <em>two</em></strong>"),
        ("***half*", "**<em>half</em>"),
        ("*what the f*** now*", "<em>what the f*** now</em>"),
        ("*stray and *meant*", "*stray and <em>meant</em>"),
        ("*two\nlines*", "<em>two\nlines</em>"),
        ("*one*\n*two*", "<em>one</em>\n<em>two</em>"),
        ("彼は*静かに*笑う", "彼は<em>静かに</em>笑う"),
        ("เขา**ยิ้ม**แล้ว", "เขา<strong>ยิ้ม</strong>แล้ว"),
        ("**검**을", "<strong>검</strong>을"),
        ("قالت *لا* له", "قالت <em>لا</em> له"),
        ("❤️*hug*❤️", "❤️<em>hug</em>❤️"),
        ("_one_, __two__ ___three___", "<em>one</em>, <u>two</u> <u><em>three</em></u>"),
        ("_“No.”_ _(sighs)_ _..._", "<em>“No.”</em> <em>(sighs)</em> <em>...</em>"),
        ("_so ^_^ the_old_way_", "<em>so ^_^ the_old_way</em>"),
        ("**_both_** __*both*__", "<em><strong>both</strong></em> <u><em>both</em></u>"),
        ("**What the f** is that?**", "<strong>What the f** is that?</strong>"),
        (
            "**Plan B** and *Tor's* ***Rank S***",
            "<strong>Plan B</strong> and <em>Tor&#x27;s</em> <em><strong>Rank S</strong></em>",
        ),
        ("*er, no* ~*hums*~", "<em>er, no</em> ~<em>hums</em>~"),
        ("H[sub]2[/sub]O[SUP]3[/SUP]", "H<sub>2</sub>O<sup>3</sup>"),
        ("a\n-# *b*\nc", "a\n<small><em>b</em></small>\nc"),
        ("un[U]der[/u][s]gone[/S]", "un<u>der</u><s>gone</s>"),
        ("[b]a[i]b[/b]c[/i]", "<strong>a<em>b</em></strong><em>c</em>"),
        ("[b]a[b]b[/b]c[/b]", "<strong>abc</strong>"),
        ("a ||*trap*||", 'a <span class="spoiler" tabindex="0"><em>trap</em></span>'),
    ],
)
def test_marks_within_a_paragraph(text, html):
    assert brief(text) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (" \n\t", ""),
        ("[i]a\n\nb[/i]", "<p><em>a</em></p><p><em>b</em></p>"),
        ("*a\n\nb*", "<p>*a</p><p>b*</p>"),
        ("a [quote]\nb\n[/quote] c", "<p>a</p><blockquote><p>b</p></blockquote><p>c</p>"),
        ("_a\n\nb_", "<p>_a</p><p>b_</p>"),
        ("a[hr]b\n[HR][/HR]\n[hr /]", "<p>a</p><hr><p>b</p><hr><hr>"),
        ("[center]\na\n[/centre]", '<div class="centred"><p>a</p></div>'),
        ("[hider=Plan]a[/hider]", '<details class="spoiler"><summary>Plan</summary><p>a</p></details>'),
        ("> a\n> b\n>\n> c\n  d", "<blockquote><p>a\nb</p><p>c</p></blockquote><p>  d</p>"),
        ("> a\n\n> b", "<blockquote><p>a</p></blockquote><blockquote><p>b</p></blockquote>"),
        ("[center]> a[/center] b", '<div class="centred"><blockquote><p>a</p></blockquote></div><p>b</p>'),
        ("> [center]a\nb[/center]\nc", '<blockquote><div class="centred"><p>a\nb</p></div></blockquote><p>c</p>'),
        ("[b][quote]a[/quote][/b]", "<blockquote><p><strong>a</strong></p></blockquote>"),
        ("[quote][spoiler]a[/quote][/spoiler]", "<blockquote><p>[spoiler]a</p></blockquote><p>[/spoiler]</p>"),
        ("[spoiler]a[/spoiler]", '<details class="spoiler"><summary>Spoiler</summary><p>a</p></details>'),
        ('[SPOILER="<C>"]a[/spoiler]', '<details class="spoiler"><summary>&lt;C&gt;</summary><p>a</p></details>'),
    ],
)
def test_paragraphs_and_boxes(text, html):
    assert brief(text) == html


@pytest.mark.parametrize("gap", ["\r\n\r\n", "\r\r", "\u2029", "\f", "\n \xa0\t\n", "\n\u200b\n", "\n\n\n\n"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\v", "\u2028", "\x85"])
def test_pasted_text_keeps_its_lines_and_paragraphs(gap, line_end):
    assert to_html(f"a{line_end}b{gap}\xa0c") == '<p dir="auto">a\nb</p><p dir="auto">\xa0c</p>'


def test_control_characters_and_byte_order_marks_are_dropped():
    assert brief("\ufeff*a\x00*\ud800") == "<p><em>a</em></p>"


def test_boxes_too_deep_are_shown_as_typed():
    depth = DEEPEST_BOX + 1
    quotes = texts("[quote]" * depth + "echo" + "[/quote]" * depth, "blockquote")
    assert quotes == ["[quote]echo[/quote]"] * DEEPEST_BOX


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("See https://example.com.", "https://example.com"),
        ("HTTP://example.com:8000/a?b=1&c[]=2#d!?", "HTTP://example.com:8000/a?b=1&c[]=2#d"),
        ("(https://example.com/Foil_(fencing))", "https://example.com/Foil_(fencing)"),
        ("((https://example.com/a))", "https://example.com/a"),
        ("*https://example.com/a_b*,", "https://example.com/a_b"),
        ("[b]https://example.com/[/b]", "https://example.com/"),
        ("||https://example.com/a||", "https://example.com/a"),
        ('https://example.com/a"onclick="x', "https://example.com/a"),
        ("“https://example.com/桜”", "https://example.com/桜"),
        ("地図はhttps://example.comです。", "https://example.com"),
    ],
)
def test_a_link_ends_where_the_sentence_resumes(text, address):
    (link,) = page(to_html(text)).select("a")
    assert (link["href"], link.get_text(), link["rel"]) == (address, address, ["nofollow", "ugc", "noopener"])


def test_an_address_may_begin_with_www():
    assert page(to_html("at www.example.com/map")).a["href"] == "https://www.example.com/map"


@pytest.mark.parametrize(
    ("text", "asides", "story"),
    [
        ("He bows. ((brb)) She waits.", ["((brb))"], "<p>He bows. She waits.</p>"),
        ("((sorry (again))) Go.", ["((sorry (again)))"], "<p>Go.</p>"),
        ("((unclosed, ((closed))", ["((closed))"], "<p>((unclosed,</p>"),
        ("a\n>spends 10 mana\nb", [">spends 10 mana"], "<p>a\nb</p>"),
        ("a\n\n  >note\n\nb", ["  >note"], "<p>a</p><p>b</p>"),
        ("a [OOC]one\n\ntwo[/ooc]", ["one", "two"], "<p>a</p>"),
        ("*a ((b)) c*", ["((b))"], "<p><em>a c</em></p>"),
        ("[ooc][spoiler=Plan]a[/spoiler][/ooc]", ["a"], ""),
        ("OOC: a\nooc - b\n/OOC c\n(OOC) d\nGo.", ["OOC: a", "ooc - b", "/OOC c", "(OOC) d"], "<p>Go.</p>"),
        ("**OOC:** a\n[b]OOC[/b]: b\n[OOC] c", ["OOC: a", "OOC: b", "[OOC] c"], ""),
        ("(OOC: late :) sorry)\n((OOC: unclosed", ["(OOC: late :) sorry)", "((OOC: unclosed"], ""),
        ("(OOC: brb) She swings. [ooc: ok?]", ["(OOC: brb)", "[ooc: ok?]"], "<p>She swings.</p>"),
        ("[quote]OOC: a[/quote] Go.", ["OOC: a"], "<p>Go.</p>"),
        ("He bows.((brb)) (( soon ))", ["((brb))", "(( soon ))"], "<p>He bows.</p>"),
        ("彼は笑う((すぐ戻る))", ["((すぐ戻る))"], "<p>彼は笑う</p>"),
        ("вот(( Он ушёл)) ну (( да!(( нет))", [], "<p>вот(( Он ушёл)) ну (( да!(( нет))</p>"),
        ("((a\n\nb))", [], "<p>((a</p><p>b))</p>"),
        ("[ooc]a[hr]b[/ooc]", ["a", "b"], ""),
        ("2 > 1", [], "<p>2 &gt; 1</p>"),
    ],
)
def test_out_of_character_is_set_apart_and_left_out_of_the_story(text, asides, story):
    assert texts(text, ".ooc") == asides
    assert brief(text, story_only=True) == story


@pytest.mark.parametrize(
    "aside", ["> brb", "  > brb", ">_< late", ">>> brb", "((one\n\ntwo))", "[quote]\n>a[/quote] b"]
)
def test_an_aside_in_the_first_marks_stays_out_of_the_story(aside):
    assert brief(f"_Go._\n{aside}", story_only=True, marks=FIRST_MARKS) == "<p><em>Go.</em></p>"
