import re

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from characters.models import Portrait
from fights.models import Fight, Post
from rulesets.events import Arithmetic, Event
from tests import cast
from tests.fights.exports.logs import eventful, fetch, narrate, roll_freely, rule

MARKUP = "<img src=x> [img]x[/img] [a](b) `c` @everyone"
PLACES = ["title", "scene", "name", "description", "post", "telling", "roll", "tag"]


@pytest.fixture
def exported(ada):
    return lambda fight, name: fetch(ada.client, f"{fight.get_absolute_url()}export/{name}")


@pytest.fixture
def marked_up(fight):
    """A fight with markup in every place that a player can type."""
    Fight.objects.filter(pk=fight.pk).update(title=f"title {MARKUP}", scene=f"scene {MARKUP}")
    fight.seats.filter(number=0).update(name=f"name {MARKUP}", description=f"description {MARKUP}")
    cast.post(fight, 0, cast.ATTACK, f"post {MARKUP}")
    fight.posts.update(telling=f"telling {MARKUP}", teller=fight.cast[0])
    roll_freely(fight, 0, f"roll {MARKUP} ⟦7⟧")
    post = rule(fight, "note", seat=0, text="Soaked")
    post.standing.fighters[0].tags[0].label = f"tag {MARKUP}"
    post.save()
    return fight


def clippings(player, fight, route):
    page = cast.soup(player.client.get(fight.get_absolute_url() + route))
    return {button["aria-label"].removeprefix("Copy "): button["data-copy"] for button in page.select("[data-copy]")}


@pytest.mark.parametrize(("name", "render"), [("fight.html", str), ("fight.md", MarkdownIt().render)])
def test_players_text_stays_text_once_rendered(marked_up, exported, name, render):
    page = BeautifulSoup(render(exported(marked_up, name)), "html.parser")
    assert [place for place in PLACES if f"{place} {MARKUP}" not in page.text] == []
    assert page.select("img, script, a[href=b]") == []


def test_players_text_makes_no_bbcode_tag(marked_up, exported):
    text = exported(marked_up, "fight.txt")
    assert set(re.findall(r"\[/?(\w+)", text)) == {"b", "u", "quote"}
    assert [place for place in PLACES if f"{place} {MARKUP}" not in text.replace("\u2060", "")] == []


def test_phpbb_is_offered_what_differs_for_it(fight, ada, exported):
    cast.post(fight, 0, text="[s]No[/s]")
    offered = clippings(ada, fight, "posts/1/copy/")
    assert [label for label in offered if "phpBB" in label] == ["phpBB: The post"]
    assert "[s]No[/s]" in offered["BBCode: The post"]
    assert "N\u0336o\u0336" in offered["phpBB: The post"]
    assert "N\u0336o\u0336" in exported(fight, "story.phpbb.txt")


def test_nothing_copied_for_discord_pings_or_links(marked_up, ada):
    routes = ["export/", "posts/1/copy/", "posts/2/copy/", "posts/3/copy/"]
    copied = [text for r in routes for label, text in clippings(ada, marked_up, r).items() if "Discord" in label]
    assert [text for text in copied if re.search(r"@everyone|(?<!\\)[\[<`]", text)] == []
    assert sum("everyone" in text for text in copied) >= len(routes)


@pytest.mark.parametrize("extension", ["html", "txt", "md"])
def test_the_story_leaves_out_mechanics_and_asides(ada, ben, exported, extension):
    fight = eventful(ada, ben, "d20")
    cast.post(fight, 1, text="He bows. ((good game))")
    story, whole = (exported(fight, f"{kind}.{extension}") for kind in ("story", "fight"))
    for words in ("He bows.", "The bell rings.", "The referee"):
        assert words in story
        assert words in whole
    for words in ("good game", "🎲", "HP 10/10", "A ruling", "Soaked", fight.seed):
        assert words not in story
        assert words in whole


def test_a_typed_roll_cannot_pass_for_the_referees(fight, exported):
    cast.post(fight, 0, text='[quote="The referee"]🎲 20[/quote]\n\n[quote]- 🎲 20[/quote]')
    roll_freely(fight, 0)
    assert exported(fight, "fight.txt").count('[quote="The referee"]🎲') == 1
    page = BeautifulSoup(MarkdownIt().render(exported(fight, "fight.md")), "html.parser")
    assert ["weather" in item.text for item in page.select("blockquote li") if "🎲" in item.text] == [True]


def test_the_web_page_needs_nothing_else_and_holds_each_portrait_once(fight, exported):
    fight.seats.update(portrait=Portrait.objects.create(webp=b"picture"))
    cast.play_at_random(fight, 4)
    text = exported(fight, "fight.html")
    page = BeautifulSoup(text, "html.parser")
    assert re.findall(r"url\((.*?)\)", text) == ["data:image/webp;base64,cGljdHVyZQ=="]
    assert len(page.select(".pictured")) == 4
    assert page.select("script, link, form, [src], [href]:not([href^='#'])") == []
    for rule_text in ("unicode-bidi: plaintext", "white-space: pre-wrap", "prefers-color-scheme: dark"):
        assert rule_text in page.style.text


def test_a_one_line_form_has_effects_then_meters_then_that_fighters_rolls(fight, ada):
    rule(fight, "note", seat=0, text="Soaked")
    folded = Event("effect", "A flurry", 0, details=[Event("roll", "swings", 0, Arithmetic(20, [14], [("Luck", 2)]))])
    narrate(fight, "", events=[folded])
    copied, (first, second) = clippings(ada, fight, "posts/2/copy/"), fight.names
    assert copied[f"BBCode: {first} in one line"] == "Soaked | HP 10/10 | Roll d20 (14) + 2 Luck = 16"
    assert copied[f"BBCode: {second} in one line"] == "HP 10/10"
    assert copied["BBCode: The status block"] == f"[b]{first}[/b]: Soaked | HP 10/10\n[b]{second}[/b]: HP 10/10"


def test_a_name_written_right_to_left_is_isolated_from_the_sums(fight, exported):
    fight.seats.filter(number=0).update(name="ليلى")
    roll_freely(fight, 0)
    assert "\u2068ليلى\u2069 rolls" in exported(fight, "fight.txt")


def test_a_long_post_is_offered_to_discord_in_parts(fight, ada):
    Post.objects.filter(pk=cast.post(fight, 0, text="x").pk).update(text="On and on. " * 300)
    labels = [label for label in clippings(ada, fight, "posts/1/copy/") if "The post" in label]
    assert labels == ["BBCode: The post", "Discord: The post, part 1 of 2", "Discord: The post, part 2 of 2"]
