"""Every way there is to lose a draft."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site import whose_move

WORDS = "Twenty minutes of work."


@pytest.fixture
def ada(duel):
    return duel[0]


def write(ada):
    ada.set("action", "push")
    ada.box.fill(WORDS)


def saved(person):
    person.sees("Draft saved", "#saved")


def has_it_back(person):
    expect(person.box).to_have_value(WORDS)
    expect(person.move_line).to_have_text("Push · Strength")


def cut_off_drafts(person):
    person.context.route("**/draft/", lambda route: route.abort())


def test_a_reload_back_and_a_closed_tab(ada):
    write(ada)
    ada.page.reload()
    has_it_back(ada)
    ada.follow("Rules")
    ada.page.go_back()
    has_it_back(ada)
    url = ada.page.url
    ada.page.close()
    ada.page = ada.new_tab()
    ada.page.goto(url)
    has_it_back(ada)


def test_a_dead_connection(ada):
    ada.context.set_offline(True)
    write(ada)
    ada.sees("Saved in this browser only", "#saved")
    ada.page.locator("#do-move").click()
    ada.sees("cannot be reached", "#trouble")
    url = ada.page.url
    ada.page.close()
    ada.context.set_offline(False)
    ada.page = ada.new_tab()
    ada.page.goto(url)
    has_it_back(ada)
    saved(ada)


@pytest.mark.long
def test_a_server_restart_and_another_device(ada, server, person):
    write(ada)
    saved(ada)
    url = ada.page.url
    ada.follow("You")
    resume = ada.page.get_by_label("Your resume link").input_value()
    server.stop()
    server.start()
    laptop = person("Ada")
    laptop.page.goto(resume)
    laptop.press("Carry on")
    laptop.page.goto(url)
    has_it_back(laptop)


def test_an_expired_login(ada):
    url = ada.page.url
    resume = ada.page.request.get("/account/").text().split('data-copy="')[1].split('"')[0]
    ada.context.clear_cookies(name="sessionid")
    write(ada)
    ada.page.locator("#do-move").click()
    ada.sees("no longer logged in", "#trouble")
    ada.page.goto(resume)
    ada.press("Carry on")
    ada.page.goto(url)
    has_it_back(ada)


def test_an_expired_csrf_token(duel):
    ada, ben = duel
    write(ada)
    saved(ada)
    for background in ("draft", "cue", "odds"):  # any of which would renew it first
        ada.context.route(f"**/{background}/", lambda route: route.abort())
    ada.settle()
    ada.context.clear_cookies(name="csrftoken")
    ada.page.locator("#do-move").click()
    ada.sees("now renewed", "#trouble")
    ada.page.locator("#do-move").click()
    ben.sees(WORDS)
    ben.sees("tries a push")


def test_a_refused_post_and_the_opponent_posting_meanwhile(duel):
    ada, ben = duel
    write(ada)
    ben.say("Any day now.")
    ada.sees("Any day now.")
    has_it_back(ada)
    ada.box.fill(WORDS * 1000)
    ada.page.locator("#do-move").click()
    ada.sees("the limit is 20,000", "#composer")
    saved(ada)
    ada.page.reload()
    expect(ada.box).to_have_value(WORDS * 1000)


@pytest.mark.long
def test_two_tabs_never_silently_overwrite_each_other(ada):
    first, second = ada.page, ada.new_tab()
    second.goto(first.url)
    write(ada)
    saved(ada)
    ada.page = second
    ada.box.fill("A different idea.")
    expect(second.get_by_label("Another tab or device")).to_have_value(WORDS)
    ada.press("Keep both")
    saved(ada)
    first.reload()
    expect(first.locator("#text")).to_have_value(f"{WORDS}\n\nA different idea.")


def test_two_tabs_that_were_both_cut_off_both_come_back(ada):
    cut_off_drafts(ada)
    first, second = ada.page, ada.new_tab()
    second.goto(first.url)
    first.locator("#text").fill("One.")
    second.locator("#text").fill("Two.")
    second.close()
    first.reload()
    ada.press("Keep both")
    assert sorted(ada.box.input_value().split()) == ["One.", "Two."]


def test_a_posted_draft_stays_gone(ada):
    write(ada)
    ada.post(WORDS)
    ada.page.reload()
    expect(ada.box).to_have_value("")
    expect(ada.page.locator("#other-draft")).to_be_hidden()


@pytest.mark.long
def test_an_outdated_page_warns_and_takes_up_the_other_move_with_no_socket(duel):
    ada, ben = duel
    ada.block_sockets()
    ada.context.route("**/news.json*", lambda route: route.abort())  # or a page could hear by asking
    ada.box.fill("The first idea.")
    saved(ada)
    phone, laptop = ada.page, ada.new_tab()
    ada.page = laptop
    laptop.goto(phone.url)
    write(ada)
    saved(ada)

    ada.page = phone
    phone.locator("#do-move").click()
    ada.sees("Not posted", "#refusal")
    ada.sees("Its move: Push", "#other-draft")
    ada.press("Use that one")
    has_it_back(ada)
    saved(ada)

    ada.page = laptop
    laptop.reload()
    ada.set("action", "grab")
    saved(ada)
    ada.page = phone
    ada.box.fill(f"{WORDS} And more.")
    ada.sees("Its move: Grab", "#other-draft")
    ada.press("Keep both")
    expect(ada.box).to_have_value(f"{WORDS} And more.")
    ada.post(f"{WORDS} And more.")
    ada.sees("And more.", "#post-1")
    ben.sees("grabs")

    whose_move(ben).post("Resisted.")
    ada.page = laptop
    ada.box.fill("On a page that has heard none of this.")
    laptop.locator("#do-move").click()
    ada.sees("Resisted.", "#post-2")
    expect(ada.box).to_have_value("On a page that has heard none of this.")


def test_what_is_typed_while_talk_or_a_roll_is_on_its_way_stays(duel):
    ada, ben = duel
    held = []
    ada.page.route(re.compile("/(talk|roll)/$"), lambda route: held.append(route))

    def send_and_type_on(box, first, more):
        box.fill(first)
        with ada.page.expect_request(re.compile("/(talk|roll)/$")):
            box.press("Enter")
        box.press_sequentially(more)
        held.pop().continue_()
        expect(box).to_have_value(more)

    ada.press("Talk")
    send_and_type_on(ada.page.get_by_label("Say something"), "One moment.", "The cat")
    ada.sees("One moment.", "#remarks")
    ada.page.keyboard.press("Escape")
    ada.open("Roll for the story…")
    for number in (1, 2):
        send_and_type_on(ada.page.get_by_label("Dice", exact=True), "2d6", "d20")
        expect(ben.page.locator(f"#post-{number} .account .die")).to_have_count(2)


def test_an_unsaved_edit_or_reason_comes_back_with_a_notice_and_can_be_discarded(ada):
    ada.post("A lunge.")
    fight, notice = f"/fights/{ada.fight}/", ada.page.locator("#unsent")
    for path, label, as_saved in (("ruling/", "Why", ""), ("posts/1/edit/", "Your words", "A lunge.")):
        box = ada.page.get_by_label(label)
        ada.page.goto(fight + path)
        box.fill(WORDS)
        ada.follow("Back to the fight")
        ada.page.goto(fight + path)
        expect(box).to_have_value(WORDS)
        ada.press("Discard it")
        expect(box).to_have_value(as_saved)
        ada.page.reload()
        expect(box).to_have_value(as_saved)
        expect(notice).to_be_hidden()


def test_a_page_opened_at_an_anchor_stays_where_the_writer_is(duel):
    ada, ben = duel
    for _ in range(2):
        ben.say("A long speech.\n\n" * 30)
    ada.page.goto(f"/fights/{ada.fight}/?post=1#post-1")
    ada.box.click()
    ben.say("And another thing.")
    expect(ada.posts).to_have_count(3)
    ada.settle()
    expect(ada.box).to_be_in_viewport()
    ada.set("action", "push")
    expect(ada.box).to_be_in_viewport()
    ada.sees("Tor Hallam is", "#presence")
