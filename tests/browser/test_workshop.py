from playwright.sync_api import expect

from tests.browser.site import DESK, whose_move


def quick_start(person, name="Hill Brawl"):
    person.page.goto("/")
    person.follow("bring your own system")
    person.page.get_by_label("What is your system called?").fill(name)
    person.page.get_by_label("Your name").fill(person.name)


def test_from_the_home_page_through_the_quick_start_to_a_friends_first_post(person):
    ada, ben = person("Ada"), person("Ben")
    quick_start(ada)
    ada.choose("Only the attacker")
    expect(ada.page.get_by_text("What does a tie do?")).to_be_hidden()
    ada.page.get_by_label("Which dice?").fill("2d6")
    ada.page.get_by_label("What does a hit need?").fill("2")
    ada.page.get_by_label("How much?").fill("3")
    ada.press("Make my rules")
    ada.sees("loses 3 HP", "#view-sample")
    ada.follow("Publish, and fight a friend")
    ada.press("Publish")
    ada.follow("Challenge a friend")
    ben.join(ada.send_challenge())
    if whose_move(ada, ben) is ada:
        ada.post("I come down the slope at a run.")
        ben.sees("Your turn")
    ben.post("I swing my crook at her knees.")
    expect(ada.posts.last).to_contain_text("I swing my crook")
    expect(ada.posts.last.locator(".account")).to_contain_text("loses 3 HP, and has 17/20")


def test_a_formula_completes_explains_and_saves_through_an_outage_and_a_second_tab(person):
    ada = person("Ada", viewport=DESK)
    quick_start(ada)
    ada.page.get_by_text("Do fighters have stats?").click()
    ada.page.get_by_label("One that adds to damage").fill("Strength")
    ada.press("Make my rules")
    for link in ("Edit", "Actions", "Attack"):
        ada.follow(link)
    page, other = ada.page, ada.new_tab()
    other.goto(page.url)
    dice = page.get_by_label("Dice", exact=True).first
    dice.fill("2d8 + stren")
    ada.sees('Did you mean "strength"?', "#problem")
    dice.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(dice).to_have_value("2d8 + strength")
    expect(dice).to_be_focused()
    ada.sees("on average, for Ash against Briar", ".formula-helper")
    ada.sees("2d8 + Strength", "#beside #view-rules")

    other.get_by_label("Dice", exact=True).first.fill("d4")
    other.get_by_role("link", name="Take the other tab’s").click()
    expect(other.get_by_label("Dice", exact=True).first).to_have_value("2d8 + strength")

    ada.context.set_offline(True)
    dice.fill("3d6")
    ada.sees("Not saved yet", "#state")
    ada.context.set_offline(False)
    ada.press("Try it")
    ada.sees("This is a trial of your draft")
    expect(page.locator("#do-move")).to_be_visible()
    ada.follow("Back to the editor")
    ada.sees("3d6", "#beside #view-rules")
