import json

import pytest
from asgiref.sync import sync_to_async
from django.test import Client

from fights.community.moderation import hiding
from fights.community.moderation.models import HiddenPost
from fights.core import challenges, editing
from fights.core.changes import Refused
from fights.core.rolling import free_roll
from fights.models import Post
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.exports.logs import fetch
from tests.fights.exports.test_downloads import TRANSCRIPTS
from tests.fights.live.test_rooms import connect, frame_where, next_posts
from tests.fights.practice.test_sparring import answered, spar

NOTICE = "The host has hidden this post’s words."


@pytest.fixture
def turnips(rude, ada, ben):
    """The word is in a post's text and its history, and in a free roll's label. The fight is over."""
    fight = rude.fight
    Post.objects.filter(pk=rude.pk).update(teller=fight.cast[1])
    for player, part, text in ((ada, "text", "Turnip two"), (ada, "text", "Turnip three"), (ben, "telling", "Ow!")):
        editing.rewrite(fight_id=fight.pk, player=player, number=1, part=part, text=text)
    roll = free_roll(fight_id=fight.pk, player=ada, seat=0, key="roll", notation="d6+d4", label="a, “turnip”")
    cast.post(fight, 0, {"action": "concede"}, "Farewell.")
    return [rude, roll]


def everything_readable(fight, player):
    """By address. Link previews are in the pages' heads."""
    shared = ["", "?before=3", "posts/1/copy/", "posts/2/copy/", "posts/1/report/", "export/", "recap/"]
    pages = [fight.get_absolute_url() + route for route in [*shared, "posts/1/edit/"]]
    pages += [fight.watch_path + route for route in shared]
    found = {path: player.client.get(path).text for path in [*pages, "/", "/notices/"]}
    for route in [*TRANSCRIPTS, "export/record.json"]:
        found[route] = fetch(Client(), fight.watch_path + route)
    api = Caller(player)
    found["api posts"] = json.dumps(api.get(f"/fights/{fight.pk}/posts"))
    found["api record"] = fetch(api.client, f"/api/v1/fights/{fight.pk}/record")
    return found


def test_a_hidden_posts_words_are_nowhere_and_the_record_still_verifies(turnips, ada, verify):
    fight = turnips[0].fight
    before = {place for place, text in everything_readable(fight, ada).items() if "turnip" in text.lower()}
    assert before >= {*TRANSCRIPTS, "api posts", "api record", fight.watch_path, f"/fights/{fight.pk}/posts/1/edit/"}
    dice = list(fight.posts.values("move", "rolls", "state"))

    for post in turnips:
        hiding.hide(post)
    after = everything_readable(fight, ada)
    assert [place for place, text in after.items() if "turnip" in text.lower()] == []
    assert [after[place].count(NOTICE) for place in (*TRANSCRIPTS, fight.watch_path)] == [2] * 7
    assert [post["hidden"] for post in json.loads(after["export/record.json"])["posts"]] == [True, True, False]
    assert list(fight.posts.values("move", "rolls", "state")) == dice
    assert verify(fight) == 0


def test_showing_it_again_brings_everything_back_even_after_a_double_click(turnips, host):
    fight = turnips[0].fight

    def contents():
        return [
            (post.text, post.telling, post.events, post.is_hidden, [*post.edits.values("part", "text", "replaced_at")])
            for post in fight.posts.all()
        ]

    before = contents()
    for post in turnips * 2:
        hiding.hide(post)
    for hidden in HiddenPost.objects.all():
        page = f"/admin/moderation/hiddenpost/{hidden.pk}/change/"
        assert "turnip" in host.client.get(page).text
        host.client.post(page, {"do": "restore"})
        assert host.client.post(page, {"do": "restore"}, follow=True).status_code == 200
    hiding.restore(turnips[0])
    assert contents() == before


def test_its_writer_cannot_write_it_back_but_keeps_what_they_typed(rude, ada):
    hiding.hide(rude)
    page = cast.soup(ada.client.post(f"{rude.fight.get_absolute_url()}posts/1/edit/", {"text": "Parsnip."}))
    assert "cannot be changed" in page.select_one(".notice").text
    assert page.select_one("#rescued").text.strip() == "Parsnip."
    with pytest.raises(Refused, match="hidden"):
        editing.rewrite(fight_id=rude.fight_id, player=ada, number=1, part="text", text="Parsnip.")
    assert Post.objects.get().text == ""


def test_nobody_is_asked_to_tell_a_hidden_roll(rude, ben):
    Post.objects.update(teller=rude.fight.cast[1])
    ben.seats.update(last_place=rude.number)
    assert "part=telling" in ben.client.get(rude.fight.get_absolute_url()).text
    hiding.hide(rude)
    assert "part=telling" not in ben.client.get(rude.fight.get_absolute_url()).text


def test_the_sparring_partner_plays_on_past_a_hidden_place(ada):
    fight = spar(ada, first=0)
    post = cast.post(fight, 0, cast.ATTACK, "Turnip.")
    Post.objects.update(teller=fight.cast[1])
    hiding.hide(post)
    assert answered(fight).moves > 1


@pytest.mark.django_db(transaction=True)
async def test_connected_readers_lose_it_and_get_it_back(fight, ben):
    shared = await sync_to_async(challenges.set_watch_link)(fight_id=fight.pk, shared=True)
    post = await sync_to_async(cast.post)(fight, 0, text="Turnip.")
    sockets = [await connect(fight.get_absolute_url(), ben), await connect(shared.watch_path)]
    assert [await next_posts(socket) for socket in sockets] == [["Turnip."]] * 2

    await sync_to_async(hiding.hide)(post)
    for socket in sockets:
        frame = await frame_where(socket, lambda frame: frame.get("posts"))
        assert NOTICE in frame["posts"][0]["html"]
        assert "Turnip" not in json.dumps(frame)

    await sync_to_async(hiding.restore)(post)
    for socket in sockets:
        assert await next_posts(socket) == ["Turnip."]
        await socket.disconnect()
