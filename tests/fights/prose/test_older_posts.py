"""Prose that was stored in the first marks, where a line that starts with > is out of character."""

import json

import pytest

from fights.community.moderation import hiding
from fights.core import editing, rematches, talk
from fights.models import Fight
from fights.prose import FIRST_MARKS, LATEST_MARKS
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.exports.logs import fetch

FORMATS = ["html", "txt", "phpbb.txt", "md"]


@pytest.fixture
def old(fight, ada):
    """A fight whose scene, first post, telling and first remark are old, and whose second post is new."""
    Fight.objects.filter(pk=fight.pk).update(scene="Rain.\n> old scene", scene_marks=FIRST_MARKS)
    cast.post(fight, 0, text="She bows.\n> old post")
    fight.posts.update(text_marks=FIRST_MARKS, telling_marks=FIRST_MARKS, telling="> old telling", teller=fight.cast[0])
    talk.say(fight_id=fight.pk, player=ada, key="k", text="> old remark")
    fight.remarks.update(text_marks=FIRST_MARKS)
    cast.post(fight, 1, text="> new post")
    return cast.fresh(fight)


def texts(response, selector):
    return sorted(each.text for each in cast.soup(response).select(selector))


def test_the_thread_shows_each_in_its_own_marks(old, ada):
    page = ada.client.get(old.get_absolute_url())
    assert texts(page, ".ooc") == ["> old post", "> old remark", "> old scene", "> old telling"]
    assert texts(page, ".prose blockquote") == ["new post"]


@pytest.mark.parametrize("extension", FORMATS)
def test_no_old_aside_enters_a_story(old, ada, extension):
    story, whole = (fetch(ada.client, f"{old.get_absolute_url()}export/{n}.{extension}") for n in ("story", "fight"))
    asides = ["old scene", "old post", "old telling"]
    assert [words for words in [*asides, "new post"] if words in story] == ["new post"]
    assert all(words in whole for words in asides)


def test_an_edit_keeps_the_marks_and_its_preview_shows_them(old, ada):
    address = f"{old.get_absolute_url()}posts/1/edit/"
    ada.client.post(address, {"text": "> mended"})
    page = ada.client.get(address)
    assert texts(page, ".ooc") == ["> mended", "> old post", "> old telling"]
    assert "was out of character, and here it still is" in page.text
    form = cast.soup(page)
    draft = {"text": "> brb", "marks": form.select_one("[data-prose]")["data-marks"]}
    preview = form.select_one("[data-preview]")["data-preview"]
    assert texts(ada.client.post(preview, draft), ".ooc") == ["> brb"]
    assert texts(ada.client.post(preview, draft | {"marks": ""}), "blockquote") == ["brb"]


def test_a_place_that_is_filled_today_takes_todays_marks(old, ada):
    old.posts.update(telling="")
    editing.rewrite(fight_id=old.pk, player=ada, number=1, part="telling", text="> told")
    assert old.posts.values_list("text_marks", "telling_marks").get(number=1) == (FIRST_MARKS, LATEST_MARKS)


def test_a_post_that_was_hidden_comes_back_in_its_marks(old, ada):
    hiding.hide(old.posts.get(number=1))
    hiding.restore(old.posts.get(number=1))
    assert texts(ada.client.get(old.get_absolute_url()), "#post-1 .ooc") == ["> old post", "> old telling"]


def test_a_rematch_takes_the_scene_with_its_marks(old, ada):
    cast.play_at_random(old)
    assert rematches.rematch(fight_id=old.pk, player=ada).scene_marks == FIRST_MARKS


def test_the_record_and_the_api_say_which_marks(old, ada):
    record, api = json.loads(fetch(ada.client, f"{old.get_absolute_url()}export/record.json")), Caller(ada)
    posts = api.get(f"/fights/{old.pk}/posts")["posts"]
    assert (record["scene_marks"], api.get(f"/fights/{old.pk}")["scene_marks"]) == (1, 1)
    assert [post["text_marks"] for post in record["posts"]] == [post["text_marks"] for post in posts] == [1, 2]
    assert [post["words"] for post in posts] == [4, 2]
    assert 'class="ooc"' in api.post("/preview", text="> brb", marks=1)["html"]
    assert "<blockquote>" in api.post("/preview", text="> brb")["html"]
