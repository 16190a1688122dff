"""Spectators react, chat and follow, and find the fight again."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_reading import MEASURES
from tests.hosting.sites import wait_until


def react(reader, feeling):
    reader.page.get_by_label("Reactions to post 1").click()
    reader.page.get_by_role("button", name=feeling).click()


def chat(reader, text):
    reader.page.get_by_label("Add to the chat").fill(text)
    reader.page.get_by_role("button", name="Send").click()


@pytest.mark.long
def test_a_spectator_reacts_chats_and_follows(duel, person):
    (ada, ben), sam = duel, person("Sam")
    ada.post("Isolde lunges, and the rain goes with her. " * 5)
    sam.page.goto(ada.share())
    before = sam.page.locator("#posts").bounding_box()["height"]

    sam.page.get_by_label("Reactions to post 1").click()
    sam.page.locator("#reactions-panel").get_by_label("Your name").fill("Sam")
    sam.page.get_by_role("button", name="Fire").click()
    sam.sees("🔥 1", "#reactions-1")
    expect(sam.page.locator("#connection")).to_have_attribute("data-state", "live")
    loads = sam.loads
    react(sam, "Gasp")
    for reader in (sam, ben):
        reader.sees("🔥😮 2", "#reactions-1")
    react(sam, "Fire")
    ben.sees("😮 1", "#reactions-1")
    assert sam.page.locator("#posts").bounding_box()["height"] == before

    sam.press("Chat")
    chat(sam, "What a lunge!")
    sam.sees("What a lunge!", "#chat-log")
    expect(sam.page.get_by_label("Add to the chat")).to_have_value("")
    ben.press("Talk")
    ben.press("Spectators’ chat (1)")
    expect(ben.page.get_by_text("What a lunge!")).to_be_visible()
    ben.press("Close it to new lines")
    expect(sam.page.get_by_label("Add to the chat")).to_be_hidden()
    ben.open("Clear…")
    ben.press("Remove every line, for good")
    expect(sam.page.locator(".chat-line")).to_have_count(0)
    assert sam.loads == loads

    sam.page.keyboard.press("Escape")
    sam.page.get_by_role("button", name="Follow").first.click()
    sam.sees("You follow “The bridge at dusk”")
    assert sam.page.evaluate("document.querySelector('.sticky').offsetHeight") <= 72
    sam.page.goto("/lobby/")
    ben.page.keyboard.press("Escape")
    ben.post("Tor gives ground.")
    wait_until(lambda: sam.page.request.get("/notices/count/").json()["unread"])
    sam.page.goto("/notices/")
    sam.follow("New posts")
    expect(sam.page.locator("#post-2")).to_be_in_viewport()
    ada.sees("😮 1", "#reactions-1")
    assert ada.page.evaluate(MEASURES)["prose"] >= 0.5


@pytest.mark.long
def test_without_a_socket_or_scripts(duel, person):
    (ada, ben), plain = duel, person("Pat", java_script_enabled=False)
    ada.post("Isolde lunges.")
    plain.page.goto(ada.share())
    ben.block_sockets()
    react(ben, "Love")
    ben.sees("💖 1", "#reactions-1")

    plain.page.get_by_role("button", name="Chat", exact=True).click()
    plain.page.locator("#chat-panel").get_by_label("Your name").fill("Pat")
    chat(plain, "No scripts here.")
    ben.sees("No scripts here.", "#chat-log")
    react(plain, "Love")
    for reader in (plain, ben):
        reader.sees("💖 2", "#reactions-1")

    ada.page.goto("/")
    ada.follow("Search")
    ada.page.get_by_role("searchbox").fill("LUNGES")
    ada.press("Search")
    ada.follow("Isolde lunges.")
    expect(ada.page.locator("#post-1")).to_be_in_viewport()
