import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def looks_right(visitor):
    assert not visitor.page.evaluate("document.documentElement.scrollWidth > innerWidth")
    faults = Axe().run(visitor.page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []


def make_public(*players):
    for each in players:
        each.press("Share")
        each.press("Agree to list it")
        expect(each.page.get_by_role("button", name="Withdraw my consent")).to_be_visible()
        each.page.keyboard.press("Escape")


@pytest.mark.long
def test_a_fight_is_stopped_and_continued_and_a_stranger_follows_the_story_from_a_players_page(duel, person):
    ada, ben = duel
    ada.box.fill("Half a sentence")
    ben.open("Stop the fight…")
    ben.press("Stop it now")
    ada.sees("Stopped, with no winner", "#ending")
    ada.sees("Tor Hallam's player stopped the fight", "#post-1")
    expect(ada.box).to_have_value("Half a sentence")
    make_public(ada, ben)

    ada.press("Continue the story")
    ada.sees("Chapter 2 of 2", "#chapters")
    ben.follow("The next chapter is on offer")
    ben.press("Continue the story")
    ada.follow("Ben")
    ada.sees("Chose to stop1", ".record")

    stranger = person("Sam")
    stranger.page.goto(ada.page.url)
    looks_right(stranger)
    stranger.follow("Tor Hallam")
    stranger.sees("The sheet, as last seen")
    looks_right(stranger)
    stranger.follow("The bridge at dusk")
    stranger.sees("Stopped, with no winner", "#ending")
    expect(stranger.page.locator("#chapters")).to_have_count(0)

    ada.page.goto(ben.page.url)
    make_public(ada, ben)
    stranger.page.reload()
    stranger.follow("On to chapter 2")
    stranger.page.get_by_text("Chapter 2 of 2").click()
    looks_right(stranger)

    ben.follow("Link chapters")
    ben.press("Take this fight out of the story")
    ben.page.get_by_label("Another of your fights").select_option(index=1)
    ben.press("Link the two")
    expect(ben.page.locator("#story li")).to_have_count(2)
    looks_right(ben)
