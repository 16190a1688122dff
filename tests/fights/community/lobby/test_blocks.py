import pytest
from django.urls import reverse

from fights.community.notices.models import Notice
from fights.community.notices.triggers import FOLLOWER
from fights.core import challenges, editing, listing, posting, rematches, talk
from fights.core.changes import Refused
from fights.models import Block, Fight, Phase
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.lobby.visits import complaint, listed, offer, public, send_challenge, take_up, watchable


def block(player, other):
    return player.client.post(reverse("block", kwargs={"pk": other.pk}), follow=True)


def test_a_block_hides_both_from_each_other_until_its_maker_lifts_it(ada, ben, outsider):
    for player in (ada, ben):
        offer(player, player.name), public(player, outsider, player.name)

    def seen_by(player):
        assert listed(player.client) == watchable(player.client)
        return listed(player.client)

    block(ada, ben)
    ben.client.post(f"/blocks/{ada.pk}/lift/")
    assert [seen_by(player) for player in (ada, ben, outsider)] == [["Ada"], ["Ben"], ["Ben", "Ada"]]
    assert "Ada" not in cast.soup(ben.client.get("/blocks/")).main.text
    ada.client.post(f"/blocks/{ben.pk}/lift/")
    assert seen_by(ada) == seen_by(ben) == ["Ben", "Ada"]


def test_neither_can_challenge_or_join_the_other(ada, ben, fight):
    block(ada, ben)
    for player, other in [(ada, ben), (ben, ada)]:
        page = send_challenge(player, audience="player", opponent_name=other.name, namesake=other.pk)
        assert "No player called" in complaint(page)
        with pytest.raises(Refused, match="cannot be challenged"):
            offer(player, challenged=other)
        fight = offer(player, referee_name="Anyone")
        for link in (fight.invite_path, f"{fight.invite_path}build/", fight.referee_path):
            assert complaint(other.client.get(link)) == "This fight is not open to you."
        with pytest.raises(Refused, match="not open to you"):
            take_up(fight, other)


def test_what_waited_between_them_is_called_off_and_their_fight_is_stopped_with_no_rematch(ada, ben, fight):
    waiting, for_others = offer(ben, challenged=ada), offer(ben)
    block(ada, ben)
    assert [cast.fresh(each).phase for each in (waiting, for_others, fight)] == ["called_off", "open", "over"]
    with pytest.raises(Refused, match="not open to you"):
        rematches.rematch(fight_id=fight.pk, player=ben)
    assert Fight.objects.filter(phase=Phase.OPEN).get() == for_others


def test_looking_at_the_page_blocks_nobody_and_blocking_twice_is_once(ada, ben, fight):
    page = cast.soup(ada.client.get(f"/blocks/{ben.pk}/"))
    assert (page.h1.text, page.select_one("#will-stop bdi").text) == ("Block Ben?", fight.title)
    assert "yourself" in complaint(block(ada, ada))
    assert not Block.objects.exists()
    block(ada, ben), block(ada, ben)
    assert Block.objects.get().blocked == ben


def test_neither_can_add_to_a_fight_that_they_share_until_the_block_is_lifted(ada, ben, fight):
    cast.post(fight, 1, text="First.")
    block(ada, ben)
    assert "no longer add" in cast.soup(ben.client.get(fight.get_absolute_url())).select_one("#brief").text
    attempts = [
        lambda: cast.post(fight, 1, text="Listen."),
        lambda: cast.post(fight, 0, text="The last word."),
        lambda: talk.say(fight_id=fight.pk, player=ben, key="k", text="Listen."),
        lambda: editing.rewrite(fight_id=fight.pk, player=ben, number=1, part="text", text="Listen."),
        lambda: listing.set_consent(fight_id=fight.pk, player=ben, agrees=True),
    ]
    for attempt in attempts:
        with pytest.raises(Refused, match="no longer add to this fight"):
            attempt()
    ada.client.post(f"/blocks/{ben.pk}/lift/")
    for attempt in attempts:
        attempt()


def test_after_a_block_the_desk_offers_nothing_that_would_be_refused(ada, ben, fight):
    def offered():
        page = cast.soup(ben.client.get(fight.get_absolute_url()))
        controls = ("#composer:not(.cut-off)", "#talk form", "a[href$='/rename/']", "a[href$='/awards/']")
        return [control for control in controls if page.select(control)]

    block(ada, ben)
    assert offered() == []
    ada.client.post(f"/blocks/{ben.pk}/lift/")
    assert len(offered()) == 4


def test_talk_from_a_page_that_was_open_is_refused_and_handed_back(ada, ben, fight):
    block(ada, ben)
    page = cast.soup(ben.client.post(f"/fights/{fight.pk}/talk/", {"text": "Listen.", "key": "k"}))
    assert "no longer add" in page.select_one(".error").text
    assert cast.inputs(page.select_one("main form"))["text"] == ["Listen."]
    assert not fight.remarks.exists()


def test_no_notice_crosses_a_block_even_one_that_was_waiting(ada, ben, fight):
    cast.post(fight, 0, cast.ATTACK), cast.post(fight, 1, cast.RESIST)
    FOLLOWER.catch_up(fight.pk)
    Notice.objects.update(read_at=None)
    assert ada.notices.unread().exists()
    block(ada, ben)
    ben.client.post(f"/fights/{fight.pk}/share/", {"listing": "agree"})
    FOLLOWER.catch_up(fight.pk)
    assert not ada.notices.unread().exists()
    assert not ben.notices.filter(kind="result").exists()


def test_a_new_name_is_no_way_to_send_a_message(ada, ben, fight):
    talk.say(fight_id=fight.pk, player=ben, key="k", text="Hello.")
    block(ada, ben)
    ben.rename("Answer me")
    paths = ["/", "/blocks/", f"/blocks/{ben.pk}/", f"/fights/{fight.pk}/", f"/fights/{fight.pk}/talk/"]
    assert [path for path in paths if "Answer me" in ada.client.get(path, follow=True).text] == []


def test_the_blocked_player_cannot_watch_their_record(ada, ben, outsider, fight):
    public(ada, outsider)
    paths = [f"/players/{ada.pk}/", f"/fighters/{fight.cast[0].character_id}/record/"]
    assert [ben.client.get(path).status_code for path in paths] == [200, 200]
    block(ada, ben)
    assert [ben.client.get(path).status_code for path in paths] == [404, 404]
    assert [outsider.client.get(path).status_code for path in paths[:1]] == [200]


def test_in_a_team_fight_the_others_can_still_write(ada, ben, outsider):
    fight = cast.begun(ada, ben, outsider, ruleset="d100", sides=(0, 1, 0))
    block(ada, ben)
    assert cast.post(fight, 2, text="Well, then.").number == 2
    with pytest.raises(Refused, match="no longer add"):
        cast.post(fight, 1, text="Listen.")


def test_a_blocked_referee_cannot_write_either(ada, ben, outsider, fight):
    Fight.objects.update(referee=outsider)
    block(ada, outsider)
    with pytest.raises(Refused, match="no longer add"):
        posting.submit(fight_id=fight.pk, player=outsider, seat=None, key="k", text="Listen.")


def test_an_id_alone_gives_no_name(ada, outsider, fight):
    ada.client.post("/members/", {"list": "leave"})
    client, api = outsider.client, Caller(outsider)
    pages = [client.get(f"/challenge/{path}?opponent={ada.pk}") for path in ("", "d20/")]
    pages += [
        client.get(f"/blocks/{ada.pk}/"),
        block(outsider, ada),
        client.post(f"/blocks/{ada.pk}/lift/", follow=True),
    ]
    body = {"character": cast.fighter(outsider).pk, "title": "Who are you?", "opponent": ada.pk}
    made = api.post("/fights", 201, **body)["id"]
    pages += [client.get(f"/fights/{made}/"), client.get("/"), client.get(f"/blocks/{ada.pk}/")]
    assert [page.request["PATH_INFO"] for page in pages if "Ada" in page.text] == []


def test_whoever_sent_an_invite_can_be_blocked_from_it(ada, ben):
    invite = challenges.create_challenge(character=cast.fighter(ben), title="The bridge").invite_path
    form = cast.soup(ada.client.get(invite)).select_one("a[href^='/blocks/']")["href"]
    ada.client.post(form)
    assert Block.objects.get().blocked == ben
