"""A fight's page tells the truth however it was reached, and whatever becomes of its socket."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import whose_move
from tests.browser.stories import WORDS

WATCH_FOR_MOTION = (
    "addEventListener('animationstart', ({ animationName }) => (window.moved ??= []).push(animationName))"
)
AN_OLD_BROWSER = """
  delete Intl.Segmenter;
  for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync("[class*=':popover-open'] { display: block }"); // undoes Chromium's own
  const matches = Element.prototype.matches;
  Element.prototype.matches = function (selector) {
    if (/(?<!\\\\):popover-open/.test(selector)) throw new SyntaxError("not a valid selector");
    return matches.call(this, selector);
  };
"""


def state_of(person):
    return expect(person.page.locator("#connection"))


def test_news_moves_dice_but_never_the_page_whatever_anchor_it_was_opened_at(duel, server):
    ada, ben = duel
    for _ in range(3):
        ada.say(WORDS * 3)
    for anchor in ("?post=1#post-1", "#latest"):
        ben.page.goto("about:blank")
        ben.page.goto(f"/fights/{ada.fight}/{anchor}")
        state_of(ben).to_have_attribute("data-state", "live")
        ben.box.fill("Half a thought")
        ben.box.evaluate("box => box.scrollIntoView({ block: 'center' })")
        top = ben.box.bounding_box()["y"]
        ada.say(WORDS)
        whose_move(ada, ben)
        assert ben.box.bounding_box()["y"] == pytest.approx(top, abs=2)

    ada.page.emulate_media(reduced_motion="reduce")
    for each in duel:
        each.page.evaluate(WATCH_FOR_MOTION)
    ada.post("A lunge.")
    server.load_the_dice(ada.fight, (20, 20), (20, 3))
    whose_move(ada, ben).post()
    ben.page.wait_for_function("() => ['land', 'strike'].every((name) => window.moved?.includes(name))")
    ada.sees("Natural 20", ".big")
    assert ada.page.evaluate("window.moved") is None


@pytest.mark.long
def test_an_old_browser_with_no_socket_keeps_up_and_a_revoked_link_is_noticed_on_return(duel, person):
    ada, ben = duel
    ben.context.add_init_script(AN_OLD_BROWSER)
    ben.block_sockets()
    cy = person("Cy")
    cy.page.goto(ada.share())
    ada.post("A lunge.")
    cy.sees("A lunge.")
    cy.context.set_offline(True)
    cy.sees("Offline", "#connection")

    ben.sees("A lunge.")
    assert whose_move(ada, ben) is ben
    state_of(ben).to_be_empty()
    ben.box.fill("Three more words")
    ben.sees("3 words", "#words")
    ada.press("Talk")
    ada.page.get_by_label("Say something").fill("Psst.")
    ada.press("Send")
    ada.page.keyboard.press("Escape")
    ben.press("Talk (1)")
    expect(ben.page.get_by_text("Psst.")).to_be_visible()

    ada.press("Share")
    ada.press("Revoke the link")
    cy.context.set_offline(False)
    cy.sees("no longer live", "#connection")


def test_with_no_news_at_all_a_reply_brings_the_thread_up_to_date(duel):
    ada, ben = duel
    ada.context.route("**/news.json*", lambda route: route.abort())
    ada.block_sockets()
    ada.post("A lunge.")
    ada.sees("A lunge.", "#post-1")
    whose_move(ben, ada).post("He gives ground.")
    whose_move(ben).post("And swings.")
    ada.box.fill("She waits.")
    ada.reach(ada.page.locator("#do-say"))
    ada.page.locator("#do-say").click()
    ada.sees("And swings.", "#post-3")
    ada.sees("Roll to resist")

    ben.open("Concede…")
    ben.press("Concede the fight")
    ada.box.fill("Too late.")
    ada.page.locator("#do-move").click()
    ada.sees("wins by concession", "#ending")
    expect(ada.box).to_have_value("Too late.")


@pytest.mark.long
def test_a_page_comes_back_after_a_new_login_and_after_a_restart(duel, server):
    ada, ben = duel
    other = ben.new_tab()
    other.goto("/account/")
    resume = other.get_by_label("Your resume link").input_value()
    other.goto("/account/logout/")
    other.locator("[data-logout] button").click()
    ben.sees("no longer live", "#connection")
    ada.say("While you were out.")
    other.goto(resume)
    other.get_by_role("button", name="Carry on").click()
    ben.sees("While you were out.")
    state_of(ben).to_have_attribute("data-state", "live")

    server.stop()
    try:
        ada.box.fill("Into the dark.")
        ada.page.locator("#do-move").click()
        ada.sees("cannot be reached")
    finally:
        server.start()
    ada.sees("the site is back")
    expect(ada.page.locator("main")).not_to_contain_text("cannot be reached")
    state_of(ada).to_be_empty()
    ada.post("Into the dark.")
