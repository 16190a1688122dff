"""The thread on a phone and on a wide screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import DESK, PHONE
from tests.browser.stories import stock

DUELS = ("d20", "pool", "ego", "d100", "first-to-three")
MEASURES = """() => {
  const box = (each) => (each.getBoundingClientRect ? each : document.querySelector(each)).getBoundingClientRect();
  const prose = [...document.querySelectorAll("#posts .prose")].map(box);
  const stage = document.querySelector("#posts .post:last-of-type .big strong");
  return {
    prose: prose.reduce((sum, each) => sum + each.height, 0) / box("#posts").height,
    bar: box(".sticky").height,
    gap: box("#composer").top - prose.at(-1).bottom - (stage ? box(stage).height : 0),
    width: document.documentElement.scrollWidth,
  };
}"""


@pytest.fixture(scope="module")
def fights(server):
    duels = {key: (key, (0, 1), 5) for key in DUELS}
    crowds = {"teams": ("d100", (0, 0, 1, 1), 6), "eight": ("roll-and-table", tuple(range(8)), 5)}
    return stock(server, **duels, **crowds, finished=("d20", (0, 1), 400))


@pytest.fixture
def reader(person, server, fights):
    def reader(**how):
        ada = person("Ada", **how)
        ada.context.add_cookies([{"name": "sessionid", "value": fights["session"], "url": server.url}])
        return ada.page

    return reader


def test_on_a_phone_the_thread_is_mostly_prose_under_a_slim_bar(reader, fights):
    page = reader()
    for name in (*DUELS, "teams", "eight"):
        page.goto(f"{fights[name]}#latest")
        page.evaluate("document.fonts.ready")
        found = page.evaluate(MEASURES)
        assert found["prose"] >= 0.5, name
        assert found["bar"] <= (72 if name in DUELS else 140), name
        assert found["gap"] <= 80, name
        assert found["width"] == PHONE["width"], name
        for each in page.locator("#bar :is(.portrait, .name, .life)").all():
            expect(each).to_be_in_viewport(ratio=0.99)


def test_a_line_opens_without_javascript_and_a_wide_screen_has_the_rest_in_the_margin(reader, fights):
    page = reader(java_script_enabled=False)
    page.goto(fights["d20"])
    first, second = page.locator("#post-2 .account"), page.locator("#post-4 .account")
    expect(first).to_be_hidden()
    page.locator("#post-2 .exchange summary").click()
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    page.get_by_label("Every roll in full").check()
    expect(second).to_be_visible()
    page.get_by_label("Every roll in full").uncheck()

    page.set_viewport_size(DESK)
    prose, margin = page.locator("#post-4 .prose").bounding_box(), second.bounding_box()
    assert prose["x"] + prose["width"] < margin["x"] < margin["x"] + margin["width"] <= DESK["width"]

    page.get_by_label("Story only").check()
    for size in (DESK, PHONE):
        page.set_viewport_size(size)
        expect(first).to_be_hidden()
        expect(page.locator("#post-1 .exchange")).to_be_hidden()
        expect(page.locator("#post-2 .deed")).to_be_visible()
        expect(page.locator("#post-2 .totals")).to_be_hidden()


def test_the_bar_of_a_finished_fight_follows_its_reader(reader, fights):
    page = reader()
    page.goto(f"{fights['finished']}?post=1")
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    lives, headline = page.locator("#bar .life"), page.locator(".headline")
    expect(lives).to_have_text(["HP 10/10"] * 2)
    expect(headline).to_be_hidden()

    blow = page.locator(".post:has(.change.loss:has-text('HP'))").first
    blow.evaluate("post => scrollBy(0, post.getBoundingClientRect().bottom - innerHeight / 2)")
    expect(page.locator("#reached")).to_have_text(f"After post {blow.get_attribute('data-number')}")
    expect(lives.filter(has_text="10/10")).to_have_count(1)

    page.locator(".to-latest").click()
    expect(headline).to_be_visible()
    expect(lives.filter(has_text="HP 0/10")).to_have_count(1)
    page.evaluate("scrollTo(0, 0)")
    expect(headline).to_be_hidden()
