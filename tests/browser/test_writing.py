from playwright.sync_api import expect

from tests.browser.site import whose_move
from tests.fights.prose.writing import WORD_COUNTS


def test_the_toolbar_preview_word_count_and_ctrl_enter(duel):
    ada, ben = duel
    ada.box.fill("She lunges now")
    ada.box.evaluate("box => box.setSelectionRange(3, 11)")
    ada.press("Italic")
    expect(ada.box).to_have_value("She *lunges* now")
    ada.press("Preview")
    ada.sees("lunges", "#preview em")
    ada.sees("3 words", "#words")
    ada.box.press("Control+Enter")
    ben.sees("lunges", "#post-1 em")
    ben.sees("Roll to resist")


def test_the_page_counts_words_as_the_server_does(duel):
    ada, _ = duel
    count = "async texts => texts.map((await import('/static/js/words.js')).countWords)"
    assert ada.page.evaluate(count, list(WORD_COUNTS)) == list(WORD_COUNTS.values())
    ada.box.fill("[b]Hold[/b] the [i]line[/i]")
    ada.sees("3 words", "#words")


def test_an_edit_reaches_everyone_live(duel):
    ada, ben = duel
    ada.post("A lnuge.")
    ada.follow("Edit your last post")
    ada.page.get_by_label("Your words").fill("A lunge.")
    ada.page.reload()
    ada.press("Save")
    ben.sees("A lunge.", "#post-1")
    ben.sees("edited", "#post-1 header")
    ben.follow("More for post 1")
    ben.follow("Its history")
    ben.sees("A lnuge.", ".earlier")


def test_table_talk_and_seeing_the_other_write(duel):
    ada, ben = duel
    ben.sees("Isolde Varr is here", "#presence")
    ada.box.press_sequentially("Hm")
    ben.sees("Isolde Varr is writing", "#presence")
    ada.press("Talk")
    ada.page.get_by_label("Say something").fill("Back in five")
    ada.press("Send")
    expect(ada.page.get_by_label("Say something")).to_have_value("")
    ben.press("Talk (1)")
    ben.sees("Back in five", "#remarks")
    ada.page.close()
    expect(ben.page.locator("#presence")).to_be_empty()


def test_a_free_roll_and_the_story_only_view(duel):
    ada, ben = duel
    ada.post("A lunge. ((sorry, phone))")
    ada.open("Roll for the story…")
    ada.page.get_by_label("Dice", exact=True).fill("2d6 1")
    ada.press("Roll")
    ada.sees("cannot be read as dice", "#roll")
    ada.page.get_by_label("Dice", exact=True).fill("2d6+1")
    ada.press("Roll")
    expect(ben.page.locator("#post-2 .account .die")).to_have_count(2)

    ada.page.goto(f"/fights/{ada.fight}/ruling/")
    ada.set("ruling", "draw")
    ada.page.get_by_label("Why").fill("I miscounted")
    ada.page.locator("main form .actions button").first.click()
    ben.sees("I miscounted", "#posts")

    ben.page.get_by_label("Story only").check()
    story = ben.page.locator("#posts").inner_text()
    assert "A lunge." in story
    assert not any(aside in story for aside in ("phone", "attacks", "HP", "rolls", "miscounted"))


def test_times_are_in_the_readers_zone(duel, person):
    ada, _ = duel
    ada.post("A lunge.")
    reader = person("Cy", timezone_id="Asia/Kathmandu", locale="en-GB")
    reader.page.goto(ada.share())
    time = reader.page.locator("#post-1 time")
    minute = int(time.get_attribute("datetime")[14:16])
    expect(time).to_contain_text(f":{(minute + 45) % 60:02}")


def test_a_post_that_pushes_the_end_out_of_sight_lights_the_link_to_it(duel):
    ada, ben = duel
    ben.page.evaluate("scrollTo(0, 0)")
    expect(ben.page.locator("#latest")).to_be_in_viewport()
    ada.post("A lunge.\n\n" * 20)
    assert whose_move(ada, ben) == ben
    expect(ben.page.locator(".to-latest.fresh")).to_be_visible()
    ben.box.evaluate("box => box.scrollIntoView()")
    expect(ben.page.locator(".to-latest.fresh")).to_have_count(0)


def tab_to(page, selector):
    for _ in range(120):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_whole_duel_by_keyboard_with_each_post_announced(person):
    ada, ben = person("Ada"), person("Ben")

    def fill_in(player, selector, text, then="Enter"):
        tab_to(player.page, selector)
        player.page.keyboard.type(text)
        player.page.keyboard.press(then)

    ada.page.goto("/")
    fill_in(ada, "#id_player_name", "Ada")
    ada.sees("New challenge")
    tab_to(ada.page, "#house-rules summary")
    ada.page.keyboard.press("Enter")
    fill_in(ada, "#rules-round_limit", "1", "Tab")
    ada.settle()
    fill_in(ada, "#id_title", "No mouse")
    ben.page.goto(ada.page.get_by_label("The invite link").input_value())
    fill_in(ben, "#id_player_name", "Ben")
    ben.sees("No mouse", ".title")

    for number in range(1, 5):
        player = whose_move(ada, ben)
        tab_to(player.page, "#move > summary")
        player.page.keyboard.press("Enter")
        tab_to(player.page, "#prompt [type=radio][name$='.attribute']")
        player.page.keyboard.press("ArrowRight")
        player.settle()
        player.page.keyboard.press("Escape")
        expect(player.page.locator("#move:not([open]) > summary")).to_be_focused()
        fill_in(player, "#text", f"Post {number}.", "Control+Enter")
        for each in (ada, ben):
            each.sees(f"Post {number}.", "#announcer[aria-live=polite]")
    ada.sees("round limit", "#ending")
