import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_accessibility import ONLY_FAULTS

PASSWORD = "correct horse battery"
NOTICE = "The host has hidden this post’s words."


def log_in_as_host(host, username="hana"):
    make = f"Player.objects.create_superuser('{username}', password='{PASSWORD}')"
    host.server.run("shell", "-c", make)
    host.page.goto("/staff/")
    host.page.get_by_label("Username").fill(username)
    host.page.get_by_label("Password").fill(PASSWORD)
    host.press("Log in")


def check_page(visitor):
    page = visitor.page
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth"), page.url
    faults = Axe().run(page, options=ONLY_FAULTS).response["violations"]
    serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == [], page.url


@pytest.mark.long
def test_a_report_from_filing_to_hiding_and_a_ban(duel, person):
    (ada, ben), watcher, host = duel, person("Wes"), person("Hana")
    ada.post("You absolute turnip.")
    watcher.page.goto(ben.share())

    watcher.follow("More for post 1")
    watcher.follow("Report it")
    watcher.choose("Harassment or hate")
    watcher.page.get_by_label("Anything to add").fill("Name-calling.")
    check_page(watcher)
    watcher.press("Send the report")
    watcher.sees("The host has your report")
    watcher.follow("Back to the fight")
    watcher.sees("turnip")

    log_in_as_host(host)
    host.sees("1 open")
    check_page(host)
    host.follow("Reports")
    check_page(host)
    host.follow("Harassment or hate")
    host.sees("Name-calling.")
    check_page(host)
    report, loads = host.page.url, [reader.loads for reader in (ada, ben, watcher)]
    host.press("Hide the post")
    host.sees("There are none.")
    for reader in (ada, ben, watcher):
        reader.sees(NOTICE, "#post-1")
        assert "turnip" not in reader.page.content()
    assert [reader.loads for reader in (ada, ben, watcher)] == loads
    check_page(watcher)

    host.page.goto(report)
    host.page.get_by_text("Ban its writer").click()
    check_page(host)
    host.press("Ban")
    expect(ada.page.locator("#connection")).to_have_attribute("data-state", "shut out")
    ben.sees("player has left the site")
    host.follow("Ada")
    check_page(host)
    host.page.goto("/admin/accounts/sitesettings/")
    check_page(host)


@pytest.mark.long
def test_table_talk_and_a_title_are_reported_and_leave_open_pages_and_a_block_ends_the_fight(duel, person):
    (ada, ben), host = duel, person("Hana")
    fight = ben.page.url
    title = ben.page.locator("h1").inner_text()
    ada.page.goto(f"{fight.partition('#')[0]}talk/")
    ada.page.locator("main [name=text]").fill("You turnip.")
    ada.press("Send")
    ben.page.goto(ada.page.url)
    ben.follow("Report line 1 of the table talk")
    ben.choose("Harassment or hate")
    check_page(ben)
    ben.press("Send the report")
    ben.page.goto(fight)
    ben.page.goto(ben.page.locator("#sheets a[href='report/']").evaluate("link => link.href"))
    ben.choose("The title, scene or note")
    ben.choose("Spam")
    check_page(ben)
    ben.press("Send the report")
    ben.page.goto(fight)
    expect(ben.page.locator("#remarks")).to_contain_text("turnip")

    log_in_as_host(host, "hilda")
    for reason, button in (("Harassment or hate", "Hide it"), ("Spam", "Hide all of these")):
        host.page.goto("/staff/reports/")
        host.follow(reason)
        check_page(host)
        host.press(button)
    expect(ben.page.locator("#remarks")).not_to_contain_text("turnip")
    expect(ben.page.locator("h1")).not_to_have_text(title)

    ben.reach(ben.page.locator("#at-the-table a"))
    ben.page.locator("#at-the-table a").click()
    ben.follow("Block")
    check_page(ben)
    ben.press("Block, and stop the fight")
    ada.page.goto(fight)
    ada.sees("You can no longer add to this fight.")
    expect(ada.box).to_be_hidden()
