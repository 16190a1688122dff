"""Coming in by Discord, agreeing to a mirror, and leaving with one's data."""

import json
import sys
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.accounts.standins import CLIENT_ID, SECRET, SignInService
from tests.browser.site import whose_move
from tests.server import Server


@pytest.fixture
def site_with_discord(tmp_path):
    discord, command = SignInService(), (sys.executable, "-m", "tests.browser.riposte_with_discord")
    settings = {"DISCORD_CLIENT_ID": CLIENT_ID, "DISCORD_CLIENT_SECRET": SECRET, "STAND_IN": discord.url}
    server = Server(tmp_path, command, **settings).start()
    yield server
    server.stop()
    discord.stop()


@pytest.mark.long
def test_a_guest_signs_up_by_discord_and_finds_their_fight_in_another_browser(person, site_with_discord):
    phone, laptop = (person("Ada", site_with_discord) for _ in range(2))
    phone.challenge("Opposed d20")
    phone.follow("You")
    phone.press("Use Discord instead")
    phone.follow("Authorize")
    phone.sees("You have an account now")

    laptop.page.goto("/account/login/")
    laptop.press("Log in with Discord")
    laptop.follow("Authorize")
    laptop.sees("The bridge at dusk")


def test_a_proposed_mirror_appears_on_the_other_desk_and_can_be_declined(duel):
    ada, ben = duel
    ada.follow("Mirror to Discord")
    ada.page.get_by_label("Webhook URL").fill("https://discord.com/api/webhooks/123456789012345678/" + "x" * 68)
    ada.page.get_by_label("Which channel is that?").fill("#arena")
    ada.press("Ask the others")
    ada.sees("Yet to answer: Ben")

    ben.follow("May this be mirrored to Discord?")
    ben.sees("#arena")
    assert "xxxx" not in ben.page.content()
    ben.press("Decline")
    ben.sees("the webhook is forgotten")


def test_a_player_takes_their_data_and_leaves_and_the_opponent_keeps_the_thread(duel):
    ada, ben = duel
    whose_move(ada, ben).post("She lunges.")
    ada.page.goto("/account/data/")
    with ada.page.expect_download() as download:
        ada.follow("Download my data")
    with ZipFile(download.value.path()) as archive:
        assert [post["text"] for post in json.loads(archive.read("data.json"))["posts"]] == ["She lunges."]

    ada.follow("Delete my account")
    ada.page.get_by_label("to confirm").fill("Delete ")
    ada.press("Delete my account")
    ada.sees("Your account is deleted")
    expect(ben.page.locator("#ending .result")).to_be_visible()
    ben.sees("She lunges.", "#post-1")
