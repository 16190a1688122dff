import pytest

from accounts.models import SiteSettings
from fights.community.notices.models import Notice
from fights.core import rematches
from fights.core.changes import Refused
from fights.models import Fight
from tests import cast
from tests.fights.community.lobby.visits import complaint, listed, offer, public, send_challenge, take_up, watchable
from tests.fights.exports.logs import fetch

MATURE = {"title": "Veiled title", "scene": "Veiled scene.", "is_mature": True, "content_note": "Deep water"}
PAGES = ["", "export/", "recap/", "posts/1/copy/"]
FILES = ["export/record.json", "export/story.md", "export/fight.html", "export/fight.txt"]


@pytest.fixture
def mature(ada, ben):
    fight = public(ada, ben, **MATURE)
    cast.post(fight, 0, {"action": "concede"}, "Veiled words.")
    return cast.fresh(fight)


def pass_notice(client, path, **more):
    form = cast.soup(client.get(path)).select_one("main form")
    return client.post(form["action"], cast.inputs(form) | more, follow=True)


def turn_mature_off():
    SiteSettings.objects.create(allows_mature=False)


def test_the_note_and_the_mark_come_from_the_form_and_pass_to_a_rematch(ada, ben):
    send_challenge(ada, is_mature="on", content_note=" Deep\nwater ")
    fight = take_up(Fight.objects.get(), ben)
    cast.post(fight, 0, {"action": "concede"})
    again = rematches.rematch(fight_id=fight.pk, player=ada)
    assert cast.soup(ben.client.get(again.get_absolute_url())).select_one(".content-note").text.split() == [
        *("mature", "Content", "note:", "Deep", "water")
    ]


def test_lists_leave_them_out_until_a_reader_asks(mature, ada, client):
    offer(ada, **MATURE)
    assert listed(client) == watchable(client) == []
    client.post("/mature/", {"show": "1", "player_name": "Rae"})
    assert listed(client) == watchable(client) == ["Veiled title"]
    assert "Veiled words" in client.get(mature.watch_path).text
    client.post("/mature/", {"hide": "1"})
    assert listed(client) == watchable(client) == []


def test_the_notice_stands_before_every_way_to_read(mature, client):
    for way in PAGES + FILES:
        reply = client.get(mature.watch_path + way)
        assert reply.status_code == (200 if way in PAGES else 403)
        assert "For adults only" in reply.text
        assert "Deep water" in reply.text
        assert not any(word in reply.text for word in ("Veiled", *mature.names))
    assert client.get(mature.watch_path, headers={"HX-Request": "true"}).status_code == 403
    assert "Veiled words" in pass_notice(client, mature.watch_path).text
    assert all("Veiled" in client.get(mature.watch_path + way).text for way in PAGES)
    assert all("Veiled" in fetch(client, mature.watch_path + way) for way in FILES)


@pytest.mark.parametrize("link", ["{0.invite_path}", "{0.invite_path}build/", "{0.referee_path}"])
def test_the_notice_stands_before_every_way_to_join(ada, ben, link):
    fight = offer(ada, referee_name="Anyone", **MATURE)
    path = link.format(fight)
    for reply in (ben.client.get(path), ben.client.post(path, {"fighter": cast.fighter(ben).pk})):
        assert "For adults only" in reply.text
        assert "Veiled" not in reply.text
    assert not cast.fresh(fight).admits(ben)
    assert "Veiled title" in pass_notice(ben.client, path).text


def test_passing_one_notice_opens_one_fight_unless_the_reader_says_always(mature, ada, ben, outsider):
    second, third = (public(ada, ben, **MATURE) for _ in range(2))
    pass_notice(outsider.client, mature.watch_path)
    assert "Veiled" not in outsider.client.get(second.watch_path).text
    pass_notice(outsider.client, second.watch_path, always="on")
    assert "Veiled" in outsider.client.get(third.watch_path).text


def test_a_link_preview_names_nothing(mature, ada, client):
    for page in (client.get(mature.watch_path), ada.client.get(mature.get_absolute_url())):
        preview = " ".join(each.get("content", "") for each in cast.soup(page).select("meta"))
        assert "A mature fight" in preview
        assert not any(word in preview for word in ("Veiled", "Deep water", *mature.names))


def test_a_mature_challenge_by_name_keeps_its_title_back(ada, ben):
    send_challenge(ada, is_mature="on", audience="player", opponent_name="Ben")
    assert "a mature fight" in Notice.objects.get().text
    assert not any("The bridge" in ben.client.get(path).text for path in ("/", "/notices/"))


def test_once_the_host_turns_them_off_only_their_players_can_open_them(mature, ada, outsider):
    waiting = offer(ada, **MATURE)
    outsider.client.post("/mature/", {"show": "1"})
    turn_mature_off()
    assert listed(outsider.client) == watchable(outsider.client) == []
    for path in (waiting.invite_path, *(mature.watch_path + way for way in PAGES + FILES)):
        reply = outsider.client.get(path)
        assert (reply.status_code, "turned mature fights off" in reply.text) == (404, True)
    assert "Veiled words" in ada.client.get(mature.get_absolute_url()).text


def test_once_the_host_turns_them_off_none_can_start(mature, ada, ben):
    waiting = offer(ada, **MATURE)
    turn_mature_off()
    assert not cast.soup(ada.client.get("/challenge/")).select("[name=is_mature]")
    assert "turned mature fights off" in complaint(send_challenge(ada, is_mature="on"))
    with pytest.raises(Refused, match="turned mature fights off"):
        take_up(waiting, ben)
    with pytest.raises(Refused, match="turned mature fights off"):
        rematches.rematch(fight_id=mature.pk, player=ada)
