"""The forms that begin a fight: their length, and their answers after a detour."""

from playwright.sync_api import expect

from rulesets.registry import RULESETS
from tests.browser.site import PHONE

PASSWORD = "a long walk by the river"


def half_fill(person, path="/challenge/pool/"):
    person.page.goto(path)
    person.field("Your name").fill(person.name)
    person.field("Title").fill("The weir")
    person.page.get_by_label("Scene", exact=True).fill("Rain.\n\nMore rain.")
    person.field("Time for each turn").select_option("3 days")
    person.choose("As written")


def is_as_it_was_left(person):
    expect(person.field("Title")).to_have_value("The weir")
    person.settle()
    expect(person.page.get_by_label("Scene", exact=True)).to_have_value("Rain.\n\nMore rain.")
    expect(person.page.locator("[name=pace]")).to_be_visible()
    expect(person.page.locator("[name=pace] :checked")).to_have_text("3 days")
    expect(person.page.get_by_role("radio", name="As written")).to_be_checked()


def test_a_strangers_challenge_fits_two_screens_in_every_ruleset(person):
    ada = person("Ada")
    for key in RULESETS:
        ada.page.goto(f"/challenge/{key}/")
        width, height = ada.page.evaluate("[document.documentElement.scrollWidth, document.body.scrollHeight]")
        assert width <= PHONE["width"]
        assert height <= 2 * PHONE["height"], key


def test_a_handicap_is_built_to_and_the_challenge_waits(person):
    ada, ben = person("Ada"), person("Ben")
    half_fill(ada)
    ada.page.get_by_text("Change the house rules").click()
    ada.page.get_by_text("Give someone a different number").click()
    ada.page.locator("[name='rules.points.0']").fill("8")
    ada.page.locator("#build").dispatch_event("click")  # before the page has caught up with the 8
    ada.sees("8 points left")
    expect(ada.field("Your name")).to_have_value("Ada")
    ada.follow("Go back without saving")
    expect(ada.page.locator("[name='rules.points.0']")).to_be_visible()
    ada.follow("Build a fighter of your own")
    ada.field("Fighter's name").fill("Goliath")
    for raise_it in ada.page.locator(".allocation [data-step='1']").all()[:4] * 2:
        raise_it.click()
    ada.settle()
    ada.follow("Dice Pool")
    ada.follow("Back to your form")
    ada.sees("0 points left")
    ada.press("Save fighter")

    expect(ada.page.get_by_role("radio", name="Goliath")).to_be_checked()
    expect(ada.page.locator("[name='rules.points.0']")).to_have_value("8")
    ada.press("Make the invite link")
    ben.page.goto(ada.page.get_by_label("The invite link").input_value())
    for words in ("The weir", "More rain.", "Goliath 8, The opponent 5", "3 days"):
        ben.sees(words)
    ada.page.goto("/challenge/pool/")
    expect(ada.page.locator("#form-restored")).to_be_hidden()


def test_a_challenge_that_did_not_get_through_is_still_there(person):
    ada = person("Ada")
    half_fill(ada)
    ada.page.route("**/challenge/pool/", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    ada.press("Make the invite link")
    ada.sees("Bad gateway", "body")
    ada.page.goto("/challenge/pool/")
    is_as_it_was_left(ada)


def test_a_lobby_challenge_outlasts_the_rules_another_ruleset_signing_up_and_logging_in(person):
    ada = person("Ada")
    half_fill(ada, "/challenge/pool/?lobby")
    ada.follow("Read the rules")
    ada.page.go_back()
    is_as_it_was_left(ada)
    ada.follow("Ego Duel")
    expect(ada.field("Title")).to_have_value("The weir")
    expect(ada.page.get_by_role("radio", name="Brisk")).to_be_checked()
    ada.follow("Dice Pool")
    ada.follow("Log in")
    ada.follow("Make an account")
    ada.field("Username").fill("ada-of-the-weir")
    ada.field("Password").fill(PASSWORD)
    ada.press("Make the account")
    is_as_it_was_left(ada)
    ada.context.clear_cookies()
    ada.page.reload()
    ada.follow("Log in")
    ada.page.locator("[name=login]").fill("ada-of-the-weir")
    ada.field("Password").fill(PASSWORD)
    ada.press("Log in")
    is_as_it_was_left(ada)
    expect(ada.page.get_by_role("button", name="Post it in the lobby")).to_be_visible()
    ada.press("Start afresh")
    expect(ada.field("Title")).to_have_value("")


def test_an_invites_answers_go_to_the_builder_and_back(person):
    ada, ben = person("Ada"), person("Ben")
    ben.page.goto(ada.challenge("Opposed d20"))
    ben.choose("Tor Hallam")
    ben.field("Your name").fill("Ben")
    ben.field("Let anyone watch").check()
    for link in ("Build a fighter of your own", "Go back without saving"):
        ben.follow(link)
        expect(ben.field("Your name")).to_have_value("Ben")
        expect(ben.field("Let anyone watch")).to_be_checked()
    expect(ben.page.get_by_role("radio", name="Tor Hallam")).to_be_checked()


def test_the_sparring_and_lab_forms_come_back(person):
    ada = person("Ada")
    for path in ("/spar/d20/", "/lab/d20/"):
        ada.page.goto(path)
        ada.set("round_limit", 9)
        ada.follow("Rules")
        ada.page.go_back()
        expect(ada.page.locator("[name='rules.round_limit']")).to_have_value("9")
        expect(ada.page.locator("[name='rules.round_limit']")).to_be_visible()


def test_without_javascript_the_builder_opens_beside_the_form(person):
    ada = person("Ada", java_script_enabled=False)
    ada.page.goto("/challenge/")
    ada.page.get_by_label("Title").fill("The weir")
    with ada.context.expect_page():
        ada.follow("Build a fighter of your own")
    expect(ada.page.get_by_label("Title")).to_have_value("The weir")
