"""Promises that hold whatever is typed."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fights.exports.dialects import Markdown, Row
from fights.prose import to_bbcode, to_discord, to_html, to_markdown
from fights.prose.bbcode import PHPBB
from fights.prose.characters import typed_lines
from tests.fights.prose.writing import any_text, page, styled_characters, visible

ALLOWED_TAG = re.compile(
    r'<(?:p dir="auto"|em|strong|u|s|sub|sup|small|blockquote|cite|summary|details class="spoiler"'
    r'|hr|div class="centred"|bdi class="host"|span class="(?:in|size)-[a-z]+"'
    r'|span class="ooc"|span class="spoiler" tabindex="0"'
    r'|a href="(?i:https?)://[^"<>\s]+" rel="nofollow ugc noopener"|/[a-z]+)>'
)
TAG_NAME = re.compile(
    r"\[/?(?:b|i|u|s|su[bp]|quote|spoiler|hider|ooc|center|hr|color|size|url)\]"
    r"|\[(?:spoiler|quote)=|\[(?:color|size|url)=[^][]*\]",
    re.IGNORECASE | re.ASCII,
)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKDOWN.normalizeLinkText = lambda address: address

thorough = settings(max_examples=300, deadline=None)


def assert_well_nested(tags):
    still_open = []
    for slash, name in tags:
        if slash:
            assert still_open.pop() == name
        else:
            still_open.append(name)
    assert not still_open


def letters(text):
    return [character for character in text if character.isalnum()]


@thorough
@given(any_text, st.booleans())
def test_html_has_only_the_allowed_tags_well_nested(text, story_only):
    html = to_html(text, story_only=story_only)
    assert not set('<>"') & set(ALLOWED_TAG.sub("", html))
    assert_well_nested(re.findall(r"<(/?)(?!hr)(\w+)", html))
    assert not page(html).select("p p, p blockquote, p details, p div, p hr, a a")


@thorough
@given(any_text)
def test_no_letter_is_lost_but_the_names_of_tags(text):
    shown = iter(letters(visible(to_html(text))))
    typed = letters(TAG_NAME.sub("", "\n".join(typed_lines(text))))
    assert all(letter in shown for letter in typed)  # `in` moves the iterator on, so the order is checked too


@thorough
@given(any_text)
def test_bbcode_has_only_our_own_tags_well_nested(text):
    bbcode = to_bbcode(text)
    ours = re.findall(r"\[(/?)(b|i|u|s|su[bp]|color|size|center|hr|quote|url|spoiler)(?:=[^][\"']+)?\]", bbcode)
    assert len(ours) == len(re.findall("\\[(?!\u2060)", bbcode))
    assert_well_nested([tag for tag in ours if tag[1] != "hr"])
    assert "[quote=" not in bbcode  # which is how the referee speaks


@thorough
@given(any_text)
def test_phpbb_gets_only_the_tags_that_it_has_and_spoilers(text):
    used = set(re.findall(r"\[/?(\w+)", to_bbcode(text, forum=PHPBB)))
    assert used <= {"b", "i", "u", "color", "size", "quote", "url", "spoiler"}


@thorough
@given(any_text)
def test_markdown_reads_back_as_the_page_does(text):
    text = re.sub(r"(?i)ooc|www|\||=Tor", "", text)  # these are spelled differently in an export
    read_back, html = MARKDOWN.render(to_markdown(text)), to_html(text)
    assert styled_characters(read_back) == styled_characters(html)
    assert read_back.count("<br />") == html.count("\n")
    assert read_back.count("<p>") == html.count("<p ")


@thorough
@given(any_text)
def test_an_escaped_name_reads_back_from_markdown_as_text(text):
    read_back = MARKDOWN.render(Markdown().line(Row(text=text)))
    assert set(re.findall(r"<(\w+)", read_back)) <= {"p", "br"}
    assert visible(read_back).split() == " ".join(typed_lines(text)).split()


@thorough
@given(any_text)
def test_discord_gets_no_mention_list_or_heading(text):
    assert not re.search(r"@(everyone|here)|<[@#]|^(> )? *(-(?!# )|#|>>>|[0-9]+\.)", to_discord(text), re.MULTILINE)
