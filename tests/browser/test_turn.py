"""A turn on a phone: their words, my words, and the move in one line."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import DESK, PHONE, whose_move

FORTY_WORDS = (
    "The rain comes harder now, and the old planks shine under the lantern. Somewhere below, the river is loud "
    "with the whole of the spring thaw. It has been a long road to this bridge, for both of us tonight."
)
KEYBOARD_UP = {"width": 360, "height": 400}
MEASURES = """() => {
  const [box, line] = ["text", "send"].map((id) => document.getElementById(id));
  return {
    prose: [...document.querySelectorAll("#posts .prose")].at(-1).getBoundingClientRect().bottom,
    box: box.getBoundingClientRect().top,
    lines: box.clientHeight / parseFloat(getComputedStyle(box).lineHeight),
    line: line.getBoundingClientRect().bottom,
    width: document.documentElement.scrollWidth,
  };
}"""


def take_a_default_turn(player):
    """It is to write, and to tap once."""
    if player.posts.count():
        at = player.page.evaluate(MEASURES)
        assert at["box"] - at["prose"] <= 200
        assert at["width"] <= PHONE["width"]

        player.page.set_viewport_size(KEYBOARD_UP)
        player.box.fill(FORTY_WORDS)
        player.page.wait_for_function(f"() => Math.abs(({MEASURES})().line - innerHeight) < 2")
        at = player.page.evaluate(MEASURES)
        assert at["prose"] >= 40, "the end of their post is in view"
        assert at["lines"] >= 4
        player.page.set_viewport_size(PHONE)
    expect(player.page.locator("#move:not([open])")).to_be_visible()
    player.post(FORTY_WORDS)


@pytest.mark.long
def test_the_box_comes_first_in_every_ruleset(person, server):
    ada, ben = person("Ada"), person("Ben")
    ada.open_challenge("Opposed d20")
    for key, turns in {"d20": 3, "pool": 3, "ego": 2, "d100": 3, "both-roll": 3}.items():
        ada.page.goto(f"/challenge/{key}/")
        ben.join(ada.send_challenge())
        if key == "d100":
            server.load_the_dice(ada.fight, (100, 1), (100, 1))  # criticals, which leave the most to read and decide
        for _ in range(turns):
            take_a_default_turn(whose_move(ada, ben))


def test_the_box_comes_first_in_two_against_two_and_a_second_enter_plays_nothing(person, server):
    ada = person("Ada")
    ada.open_challenge("Freeform d100")
    for label in ("Fighters on the challenger's side", "Fighters against them"):
        ada.field(label).select_option("2")
        ada.settle()
    invite = ada.send_challenge()
    for _ in range(3):
        ada.join(invite)
    server.load_the_dice(ada.fight, (100, 1), (100, 2))
    for _ in range(2):
        take_a_default_turn(whose_move(ada))
    expect(ada.page.locator("#decisions .hit")).to_have_count(2)
    take_a_default_turn(whose_move(ada))

    for number, (control, keys) in enumerate([(ada.box, "Control+Enter"), (ada.page.locator("#do-move"), "Enter")], 4):
        ada.box.fill("Once.")
        control.press(keys)
        expect(ada.posts).to_have_count(number)
        expect(ada.page.locator("#do-move")).to_be_enabled()
        ada.page.keyboard.press(keys)
        ada.settle()
        expect(ada.posts).to_have_count(number)


def test_the_words_choose_the_move_until_the_writer_does_and_never_under_their_finger(duel):
    ada, ben = duel
    ada.sees("%", "#chance")
    # This taps as the line changes, sooner than anyone could have read it.
    ada.page.evaluate("""() => new MutationObserver((_, observer) => {
      if (!document.getElementById("move-words").textContent.includes("Grab")) return;
      observer.disconnect();
      document.getElementById("do-move").click();
    }).observe(document.getElementById("desk"), { subtree: true, characterData: true, childList: true })""")
    ada.box.fill("I grab your collar.")
    expect(ada.move_line).to_have_text("Grab · Strength")
    ada.settle()
    expect(ada.posts).to_have_count(0)
    ada.box.fill("I seize your collar.")
    ada.sees("“seize” suggests Grab", "#suggestion")

    ada.find("radio", name="Grab").click()  # which is selected already
    ada.page.reload()
    with ada.page.expect_response(lambda reply: "cue" in reply.url and "flee" in reply.request.post_data):
        ada.box.fill("I flee.")
    ada.post("I flee.")
    ben.sees("grabs")


def test_a_turn_that_arrives_moves_neither_the_box_nor_what_its_button_does(duel):
    ada, ben = duel
    ben.say("A long speech.\n\n" * 20)
    ben.box.fill("Half a thought")
    ben.page.locator("#do-say").scroll_into_view_if_needed()
    box, button = ben.box.bounding_box(), ben.page.locator("#do-say").bounding_box()
    ada.post(FORTY_WORDS)
    ben.sees("Roll to resist", "#new-task")
    assert ben.box.bounding_box()["y"] == pytest.approx(box["y"], abs=2)
    ben.page.mouse.click(button["x"] + button["width"] / 2, button["y"] + button["height"] / 2)
    ada.sees("Half a thought", "#post-3")
    ada.sees("to resist", "#brief")


def test_quoting_and_the_choices_beside_the_box_on_a_wide_screen(duel):
    ada, ben = duel
    ada.post("Stand aside.\n\nI will not ask twice.")
    ben.page.set_viewport_size(DESK)
    whose_move(ada, ben).page.get_by_text("I will not ask twice.").first.click(click_count=3)
    ben.press("Quote this")
    quoted = "[quote=Isolde Varr]I will not ask twice.[/quote]\n"
    expect(ben.box).to_have_value(quoted)
    box, choices = ben.box.bounding_box(), ben.page.locator("#prompt").bounding_box()
    assert choices["x"] > box["x"] + box["width"]
    assert choices["y"] < box["y"] + box["height"]

    ben.follow("More for post 1")
    ben.follow("Quote it in your reply")
    both = f"{quoted}\n[quote=Isolde Varr]Stand aside.\n\nI will not ask twice.[/quote]\n"
    expect(ben.box).to_have_value(both)
    ben.page.reload()
    expect(ben.box).to_have_value(both)
