import pytest
from asgiref.sync import sync_to_async
from django.test import Client

from accounts.models import Player
from fights.community.moderation import bans
from fights.community.moderation.models import Ban
from fights.core.rulings import consent
from fights.core.rulings.proposals import PAUSE
from fights.models import Ending, Fight, Outcome, Phase
from fights.practice.sparring.starting import partner
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.lobby.visits import offer, public
from tests.fights.live.test_rooms import close_code, connect, frame_where


def decide(host, player, decision, **more):
    return host.client.post(f"/admin/accounts/player/{player.pk}/change/", {"do": decision, **more}, follow=True)


def is_in(client):
    return client.get("/account/").status_code == 200


def test_a_ban_ends_a_guests_login_tokens_and_resume_link(fight, ada, ben, host):
    api, elsewhere = Caller(ada), Client()
    api.get("/fights")
    decide(host, ada, "ban", text="Spam, twice.")
    assert not is_in(ada.client)
    assert ada.client.post(fight.get_absolute_url(), {"do": "say", "text": "Hm.", "key": "k"}).status_code == 404
    api.get("/fights", 401)
    assert "This account is closed" in elsewhere.post(ada.resume_path, follow=True).text
    assert not is_in(elsewhere)
    assert Ban.objects.get().reason == "Spam, twice."
    assert ben.client.get(fight.get_absolute_url()).status_code == 200

    decide(host, ada, "lift")
    elsewhere.post(ada.resume_path)
    assert is_in(elsewhere)
    api.get("/fights", 401)


def test_a_banned_account_cannot_log_in_until_the_ban_is_lifted(host):
    player, client = Player.objects.create_user("tom", password="a long password"), Client()
    form = {"login": "tom", "password": "a long password"}
    decide(host, player, "ban")
    assert "This account is closed" in client.post("/account/login/", form, follow=True).text
    assert not is_in(client)
    decide(host, player, "lift")
    client.post("/account/login/", form)
    assert is_in(client)


def test_the_form_that_made_a_guest_does_not_bring_them_back(db):
    form = {"player_name": "Tom", "csrfmiddlewaretoken": "the same page"}
    Client().post("/start/", form)
    bans.ban(player=(tom := Player.objects.get()))
    again = Client()
    again.post("/start/", form)
    assert again.session["_auth_user_id"] != str(tom.pk)


def test_neither_a_host_nor_the_program_can_be_banned(host):
    assert cast.soup(decide(host, host, "ban")).select_one(".error").text == "A host cannot be banned."
    decide(host, partner(), "ban")
    assert not Player.objects.filter(is_active=False).exists()


def test_lifting_opens_no_account_that_a_ban_did_not_close(ada, host):
    Player.objects.filter(pk=ada.pk).update(is_active=False)
    decide(host, ada, "lift")
    assert not is_in(ada.client)


def test_a_reason_that_is_too_long_is_handed_back(ada, host):
    page = cast.soup(decide(host, ada, "ban", text="x" * 2001))
    assert "the limit is 2,000" in page.select_one(".error").text
    assert page.textarea.text.strip() == "x" * 2001
    assert is_in(ada.client)


def test_a_deleted_players_name_leaves_the_log(ada, ben, host):
    for player in (ada, ben):
        decide(host, player, "ban")
    ada.delete()
    lines = [line.text.split() for line in cast.soup(host.client.get("/staff/log/")).select("main li")]
    assert [" ".join(words[: words.index("Banned.")]) for words in lines] == ["Ben (banned)", "A player who has left"]


def test_a_ban_in_a_live_public_fight_leaves_nobody_waiting_and_says_nothing_false(ada, ben, host, verify):
    fight, waiting = public(ada, ben), offer(ben, challenged=ada)
    consent.propose(fight_id=fight.pk, player=ben, ruling={"ruling": "draw"}, seen=0)
    assert "the fights to watch" in ben.client.get(fight.get_absolute_url()).text
    decide(host, ada, "ban")
    fight = cast.fresh(fight)
    assert (fight.phase, fight.awaited, fight.is_listed, fight.watch_secret) == (Phase.OVER, set(), False, None)
    assert [seat.ending for seat in fight.cast] == [Ending.STOPPED] * 2
    assert (fight.proposals.get().outcome, cast.fresh(waiting).phase) == (Outcome.LAPSED, Phase.CALLED_OFF)
    page = ben.client.get(fight.get_absolute_url()).text
    assert "player has left the site" in page
    assert [words for words in ("the fights to watch", "stopped the fight", "/rematch/") if words in page] == []
    assert verify(fight) == 0


def test_a_fight_goes_on_without_its_banned_referee_who_had_paused_it(fight, outsider, host):
    Fight.objects.update(referee=outsider)
    consent.propose(fight_id=fight.pk, player=outsider, ruling=PAUSE, seen=0)
    decide(host, outsider, "ban")
    assert cast.post(fight, 0, cast.ATTACK).moves == 1


def test_a_ban_from_an_older_release_is_cleared_up_after(fight, ada):
    Player.objects.filter(pk=ada.pk).update(is_active=False)
    Ban.objects.create(player=ada)
    bans.clear_up_after_bans()
    assert cast.fresh(fight).phase == Phase.OVER


@pytest.mark.django_db(transaction=True)
async def test_a_ban_closes_their_sockets_at_once_and_nobody_elses(fight, ada, ben, host):
    hers, his = [await connect(fight.get_absolute_url(), player) for player in (ada, ben)]
    await frame_where(hers, lambda frame: frame["type"] == "beat")
    await sync_to_async(decide)(host, ada, "ban")
    assert await close_code(hers) == 4404
    assert await connect(fight.get_absolute_url(), ada) is None
    await sync_to_async(cast.post)(fight, 1, text="Peace.")
    await frame_where(his, lambda frame: "Peace." in [post["text"] for post in frame.get("posts", [])])
    for socket in (hers, his):
        await socket.disconnect()
