from playwright.sync_api import expect

from tests.browser.site import whose_move


def test_a_ruleset_that_no_page_has_heard_of_plays_in_the_browser(person):
    ada, ben = person("Ada"), person("Ben")
    ben.join(ada.challenge("Snowballs"))
    whose_move(ada, ben).box.fill("Catch!")

    ada.press("Add snowball")
    ada.set("balls.1.size", "large")
    ada.set("balls.1.lobbed", True)
    ada.sees("No more: you are out of snow.")
    ada.press("Remove Snowball 1")
    expect(ada.page.get_by_role("radio", name="Large")).to_be_checked()
    expect(ada.page.get_by_label("Lobbed")).to_be_checked()
    ada.press("Add snowball")
    expect(ada.page.get_by_role("radio", name="Large needs 3 snow, you have 1")).to_be_disabled()
    expect(ada.box).to_have_value("Catch!")
    ada.post("Catch!")
    expect(ben.page.locator("#post-1 .account .die")).to_have_count(2)

    whose_move(ada, ben).set("action", "hide")
    expect(ben.page.get_by_role("group", name="Snowballs", include_hidden=True)).to_have_count(0)
    ben.post("Behind the hedge.")

    for _ in range(200):
        if not (player := whose_move(ada, ben)):
            break
        player.set("balls.0.size", "large")
        player.post()
    ada.sees("by knockout", "#ending")
