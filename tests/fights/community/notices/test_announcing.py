"""The site's own Discord channels, against a stand-in."""

import json

import pytest
from allauth.socialaccount.models import SocialAccount

from accounts.models import SiteSettings
from fights.community.mirrors import sending as mirroring
from fights.community.mirrors.models import Mirror
from fights.community.moderation import hiding, words
from fights.community.notices.announcing import messages, outbox
from fights.community.notices.models import Announcement, Purpose, Webhook
from fights.core import challenges, listing
from fights.core.rulings.stopping import stop
from tests import cast
from tests.cast import inputs, soup
from tests.fights.community.lobby.visits import offer, public
from tests.fights.community.mirrors.conftest import page_of, press, propose
from tests.fights.community.notices.standins import discord_error
from tests.fights.community.tournaments.cups import Cup

PAGE = "/staff/discord/"
BENS_ID = "123456789012345678"


def connect(host, key="hush-hush", **changes):
    form = inputs(soup(host.client.get(PAGE)).select_one("#new-channel form"))
    form |= {"do": "save", "address": f"https://discord.com/api/webhooks/1/{key}", "name": "#arena"}
    return host.client.post(PAGE, form | changes, follow=True)


def change(host, **changes):
    form = inputs(soup(host.client.get(PAGE)).select_one(".panel details form"))
    return host.client.post(PAGE, form | {"do": "save"} | changes, follow=True)


def standing(host):
    return soup(host.client.get(PAGE)).select_one(".panel strong").text


def titles(sent):
    return [each["embeds"][0]["title"] for each in sent]


def ask_for_pings(player, **more):
    return player.client.post("/notices/settings/", {"pings": 1, "ping-is_on": "on", **more})


@pytest.fixture
def sent(service, after):
    """Moves the clock on, runs the jobs, and gives the messages that have arrived since it was last called."""

    def sent(seconds=5):
        after(0), after(seconds), outbox.send_due(), mirroring.send_due()
        received, service.received = service.received, []
        return [json.loads(each.body) | {"to": each.path} for each in received]

    return sent


@pytest.fixture
def channel(host, sent):
    """One for everything, which has had its test."""
    connect(host)
    assert standing(host) == "Waiting for Discord’s answer."
    assert titles(sent()) == ["This channel is connected"]
    assert standing(host) == "Working."


def test_a_new_challenge_goes_once_as_an_embed_that_leads_to_it(channel, ada, sent, settings, host):
    settings.PUBLIC_URL = "https://fights.example.org"
    SiteSettings.change(name="Ink", accent="1f5c9e")
    fight = offer(ada, title="@everyone **look**", content_note="[Rain](https://example.org)")
    [message] = sent()
    [card] = message["embeds"]
    assert message["allowed_mentions"] == {"parse": [], "users": []}
    assert (card["url"], card["color"]) == (f"https://fights.example.org{fight.invite_path}", 0x1F5C9E)
    assert (r"\*\*look" in card["title"], r"\[Rain\]" in card["description"]) == (True, True)
    assert ("played by Ada" in card["description"], card["footer"]) == (True, {"text": "Ink"})
    for shown in (False, True):
        challenges.set_in_lobby(fight_id=fight.pk, player=ada, shown=shown)
    assert sent() == []
    assert "hush" not in host.client.get(PAGE).text + host.client.get("/staff/log/").text


def test_nothing_private_mature_withdrawn_or_stopped_is_announced(channel, ada, ben, sent, after):
    cast.post(cast.begun(ada, ben), 0, {"action": "concede"})
    offer(ada, is_mature=True), offer(ada, challenged=ben)
    cast.post(public(ada, ben, is_mature=True), 0, {"action": "concede"})
    stop(fight_id=public(ada, ben).pk, player=ada)
    withdrawn, unlisted = offer(ada), public(ada, ben)
    cast.post(unlisted, 0, {"action": "concede"})
    after(0)
    challenges.call_off(fight_id=withdrawn.pk, player=ada)
    listing.set_consent(fight_id=unlisted.pk, player=ben, agrees=False)
    assert sent() == []


def test_a_result_is_a_spoiler_and_goes_when_a_finished_fight_is_listed_but_no_old_one(host, fight, ada, ben, sent):
    old = public(ada, ben)
    for each in (old, fight):
        cast.post(each, 0, {"action": "concede"})
    sent(), connect(host), sent()
    cast.post(old, 0, text="An epilogue.")
    for player in (ada, ben):
        listing.set_consent(fight_id=fight.pk, player=player, agrees=True)
    [card] = [each["embeds"][0] for each in sent()]
    _, result, link = card["description"].splitlines()
    assert result.startswith("||")
    assert ("url" not in card, link) == (True, f"<http://testserver{cast.fresh(fight).watch_path}>")


def test_a_public_tournaments_rounds_and_champion_each_go_once(channel, host, sent):
    def said():
        return [each["embeds"][0]["description"].splitlines()[:-1] for each in sent()]

    change(host, purposes=["rounds"])
    Cup(2, audience="private").start(), Cup(2, is_mature=True).start()
    cup = Cup(4).start()
    one, two, three, four = cup.board.entrants
    assert said() == [["A new round: Semi-finals", f"{one} against {four}", f"{two} against {three}"]]
    cup.win(1, 4), cup.win(2, 3)
    assert said() == [["A new round: Final", f"{one} against {two}"]]
    cup.win(2, 1)
    assert [lines[-1] for lines in said()] == [f"||{two} is the champion.||"]


def test_each_purpose_can_have_its_own_channel(channel, host, ada, ben, sent):
    connect(host, "results", purposes=["results"]), sent()
    offer(ada), cast.post(public(ada, ben), 0, {"action": "concede"})
    assert sorted(each["to"] for each in sent()) == [f"/webhooks/1/{key}?wait=true" for key in ("hush-hush", "results")]


def test_one_player_cannot_fill_the_channel(channel, ada, ben, sent):
    for player in [ada] * 7 + [ben]:
        offer(player)
    assert len(sent()) == 6


@pytest.mark.parametrize("character", ["*", "🗡", "x"])
def test_an_embed_keeps_to_discords_limits(channel, character):
    news = messages.News(character * 500, "/", [character * 3000] * 64, character * 3000)
    card = messages.embed(Webhook.objects.get(), news, for_strangers=news).embed
    title, description = (len(card[part].encode("utf-16-le")) // 2 for part in ("title", "description"))
    assert (200 < title <= 256, 2000 < description <= 4096) == (True, True)


@pytest.mark.parametrize("address", ["https://example.org/api/webhooks/1/a", "https://discord.com.example.org/", ""])
def test_only_a_discord_webhook_is_taken(host, address):
    assert soup(connect(host, address=address)).select_one("p.error")
    assert not Webhook.objects.exists()


def test_a_refusal_halts_it_tells_the_host_and_loses_nothing(channel, host, ada, service, sent):
    service.replies = [discord_error(400, 200000)] * 2
    first, _, _ = (offer(ada, title=title) for title in ("One", "Two", "Three"))
    assert (titles(sent()), sent(9000), standing(host)) == (["One"], [], "Halted.")
    assert "AutoMod" in host.notices.unread().get().text
    host.client.post(PAGE, {"channel": Webhook.objects.get().pk, "do": "try"})
    assert standing(host) != "Working."
    hiding.hide_words(words.in_setup(first)[0])
    assert "hidden" in titles(sent())[0]
    skip = soup(host.client.get(PAGE)).select_one("[value^=skip]")["value"]
    for _ in range(2):
        host.client.post(PAGE, {"channel": Webhook.objects.get().pk, "do": skip})
    assert (titles(sent()), standing(host)) == (["Two", "Three"], "Working.")


def test_what_waited_for_a_deleted_webhook_goes_to_the_next(channel, host, ada, service, sent):
    service.replies = [discord_error(404, 10015)]
    offer(ada, title="One"), sent()
    change(host, name="#renamed")
    assert (sent(), standing(host)) == ([], "Halted.")
    change(host, address="https://discord.com/api/webhooks/2/next")
    assert [(each["to"], *titles([each])) for each in sent()] == [("/webhooks/2/next?wait=true", "One")]


def test_an_outage_and_a_pause_keep_the_order(channel, host, ada, service, sent):
    service.replies = [(500, {}), (429, {"Retry-After": "60"})]
    offer(ada, title="One"), offer(ada, title="Two")
    assert (titles(sent()), sent(), standing(host)) == (["One"], [], "Delayed.")
    assert (titles(sent(30)), sent(50)) == (["One"], [])
    assert (titles(sent(15)), standing(host)) == (["One", "Two"], "Working.")


def test_a_second_process_sends_nothing_meanwhile_and_takes_over_from_one_that_died(channel, ada, sent, monkeypatch):
    def die(*message, **how):
        outbox.send_due()
        raise KeyboardInterrupt

    offer(ada, title="One")
    with monkeypatch.context() as dying:
        dying.setattr(outbox.discord, "say", die)
        with pytest.raises(KeyboardInterrupt):
            sent()
    assert (sent(), titles(sent(300)), sent(300)) == ([], ["One"], [])


def test_what_has_no_channel_is_not_kept_for_ever(channel, host, ada, after):
    offer(ada), after(0), change(host, do="remove"), after(2 * 24 * 60 * 60), outbox.forget_old()
    assert not Announcement.objects.filter(purpose=Purpose.CHALLENGES).exists()


def test_a_private_fights_ping_names_nothing_and_a_public_ones_names_it(channel, fight, ada, ben, sent):
    assert "Paste your ID" in ask_for_pings(ben).text
    ask_for_pings(ben, **{"ping-discord_id": f" {BENS_ID} "})
    ben.notices.mark_read(), cast.post(fight, 0, cast.ATTACK)
    [ping] = sent()
    assert ping["content"] == f"<@{BENS_ID}> It is your turn.\n<http://testserver/>"
    assert ping["allowed_mentions"] == {"parse": [], "users": [BENS_ID]}
    listed = public(ben, ada, title="Low *tide*", options={"first": 0})
    assert [each["content"].partition("\n")[0] for each in sent()] == [
        rf"<@{BENS_ID}> It is your turn in **Low \*tide\***."
    ]
    cast.post(listed, 0, {"action": "concede"})
    assert not [each for each in sent() if "content" in each]


def test_one_box_is_enough_after_a_discord_sign_in_and_unticking_it_stops_what_waits(channel, fight, ben, sent, after):
    SocialAccount.objects.create(user=ben, provider="discord", uid=BENS_ID)
    assert len(soup(ben.client.get("/notices/settings/")).select("#pings input:not([type=hidden])")) == 1
    ask_for_pings(ben), ben.notices.mark_read(), ben.client.post("/notices/test/")
    assert sent()[0]["content"].startswith(f"<@{BENS_ID}> This is a test.")
    cast.post(fight, 0, cast.ATTACK), after(0), after(5)
    assert Webhook.objects.get().waiting.count() == 1
    ben.client.post("/notices/settings/", {"pings": 1})
    assert sent() == []


def test_a_member_is_told_that_pings_have_halted_and_gets_theirs_later(channel, host, fight, ben, service, sent):
    ask_for_pings(ben, **{"ping-discord_id": BENS_ID}), ben.notices.mark_read()
    service.replies = [discord_error(403, 160005)]
    cast.post(fight, 0, cast.ATTACK), sent()
    assert "Halted." in soup(ben.client.get("/notices/settings/")).select_one("#pings").text
    assert "No need to keep checking" in ben.client.get("/notices/").text
    host.client.post(PAGE, {"channel": Webhook.objects.get().pk, "do": "try"})
    assert len(sent()) == 1
    assert "Ben" in host.client.get(f"/staff/players/?q={BENS_ID}").text


def test_for_members_only_nothing_is_named_unless_the_channel_is_theirs_alone(channel, host, ada, ben, webhook, sent):
    def all_kinds():
        offer(ada, title="Low tide"), public(ben, ada, title="Low tide", options={"first": 0})
        cast.post(public(ada, ben, title="Low tide", options={"first": 0}), 0, {"action": "concede"})

    ask_for_pings(ben, **{"ping-discord_id": BENS_ID}), all_kinds()
    SiteSettings.change(is_members_only=True)
    said = json.dumps(sent())
    for told in ("waits in the lobby", "has finished", "It is your turn.", "You have a new notice."):
        assert told in said
    assert [word for word in ("Low tide", "Ada", "/invite/", "testserver/watch/", "/fights/") if word in said] == []
    change(host, is_private="on"), all_kinds()
    assert json.dumps(sent()).count("Low tide") == 3


def test_a_mirror_to_the_sites_channel_needs_the_same_consent_and_follows_it_to_no_other(
    channel, host, fight, ada, ben, sent
):
    assert "hush" not in press(fight, ada, "Propose that channel").text
    cast.post(fight, 0, text="One.")
    assert sent() == []
    press(fight, ben, "Agree")
    assert [each["content"].splitlines()[0] for each in sent()] == ["-# The bridge"] * 2
    change(host, address="https://discord.com/api/webhooks/2/next"), sent()
    cast.post(fight, 0, text="Two.")
    assert (sent(), "no longer offers" in ada.client.get(page_of(fight)).text) == ([], True)
    press(fight, ada, "Propose that channel"), press(fight, ben, "Agree")
    assert "Two." in sent()[-1]["content"]


def test_a_mirrors_refusal_shows_on_the_hosts_page_and_a_mature_fight_is_not_offered(
    channel, host, fight, ada, ben, service, sent
):
    service.replies = [discord_error(404, 10015)]
    press(fight, ada, "Propose that channel"), press(fight, ben, "Agree"), sent()
    assert standing(host) == "A mirror is not getting through."
    mature = public(ada, ben, is_mature=True)
    ada.client.post(page_of(mature), {"do": "propose-site"})
    assert not Mirror.objects.filter(fight=mature).exists()


def test_members_only_halts_a_mirror_to_strangers(channel, host, fight, ada, ben, sent):
    propose(fight, ada), press(fight, ben, "Agree"), sent()
    SiteSettings.change(is_members_only=True)
    cast.post(fight, 0, text="One.")
    assert (sent(), Mirror.objects.get().is_halted) == ([], True)
    assert "members only" in soup(propose(fight, ada)).select_one(".error").text
    assert "offers no channel" in ada.client.get(page_of(fight)).text
    change(host, is_private="on")
    press(fight, ada, "Propose that channel"), press(fight, ben, "Agree")
    assert "One." in sent()[-1]["content"]
