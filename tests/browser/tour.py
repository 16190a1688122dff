"""Every page, then what only playing shows. Run it, with a folder's name, to save screenshots there."""

import json
import sys
import tempfile
from functools import partial
from itertools import chain
from pathlib import Path

from django.utils.text import slugify
from playwright.sync_api import sync_playwright

from tests.browser.site import DESK, PHONE, Person, launch_chromium, whose_move
from tests.browser.test_tournaments import enter, hold
from tests.server import Server

THEMES = ("light", "dark")
SCENE = "The only bridge for nine miles, in the rain, with room for one."
LUNGE = (
    "Isolde lets the rain run off the brim of her hat. “You are standing on *my* bridge,” she says, "
    "and the point of her foil is already on its way to his sleeve."
)
REPLY = "Tor looks at the sleeve. It was his good shirt.\n\nHe drops a shoulder and comes on like a runaway cart."


def new_site(folder):
    return Server(folder, [sys.executable, "manage.py"], RIPOSTE_RATE_LIMITS="off")


def collect(server):
    """Fills the site, and returns its pages by name."""
    file = server.folder / "pages.json"
    command = f"from tests.browser.every_page import Collector; Collector().save({str(file)!r})"
    server.run("shell", "--no-imports", "--command", command)
    return json.loads(file.read_text())


def show(visitor, page):
    visitor.context.clear_cookies()
    if page["session"]:
        visitor.context.add_cookies([{"name": "sessionid", "value": page["session"], "url": visitor.server.url}])
    address = visitor.server.url + page["path"]
    reply = {"body": page["html"], "content_type": "text/html; charset=utf-8"}
    visitor.page.route(lambda asked: asked == address, lambda route: route.fulfill(**reply), times=1)
    visitor.page.goto(address)
    if visitor.page.locator("#swagger-ui").count():  # the API's page draws itself after it has loaded
        visitor.page.locator(".opblock").first.wait_for()
    visitor.settle()


def every_page(visitor, pages):
    """Yields each page's name, and the person who is looking at it."""
    for name, page in pages.items():
        show(visitor, page)
        yield name, visitor


def in_play(person, server):
    """The same, for open panels, live updates, and pages with a story in them."""
    ada, ben, cy = person("Ada"), person("Ben"), person("Cy")

    def visit(visitor, **paths):
        for name, path in paths.items():
            visitor.page.goto(path)
            yield name, visitor

    ada.open_challenge("Opposed d20")
    ada.set("first", 0)
    ada.field("Time for each turn").select_option("3 days")
    yield "challenge", ada
    invite = ada.send_challenge(scene=SCENE)
    yield "waiting", ada
    yield from visit(ben, invite=invite)
    ben.join(invite)
    whose_move(ada, ben).post(LUNGE)
    server.load_the_dice(ada.fight, (20, 14), (20, 9))
    whose_move(ada, ben).post()
    ben.set("strong", True)
    ben.box.fill(REPLY)
    yield "thread", ben
    ben.post(REPLY)
    whose_move(ada, ben)
    ada.press("Query that stat")
    ben.sees("Agree", "#proposal")
    yield "proposal", ben
    yield from visit(cy, watching=ada.share())
    cy.page.get_by_label("Reactions to post 1").click()
    yield "reacting", cy
    cy.page.keyboard.press("Escape")
    cy.press("Chat")
    yield "chat", cy
    ada.press("Talk")
    ada.page.get_by_label("Say something").fill("Only joking. Carry on!")
    ada.press("Send")
    yield "talk", ada
    for panel in ("Share", "Sheets"):
        ada.page.keyboard.press("Escape")
        ada.press(panel)
        yield panel.lower(), ada
    ada.open("Fair dice")
    yield "fair-dice", ada

    fight = f"/fights/{ada.fight}/"
    yield from visit(ada, home="/")
    ben.open("Concede…")
    ben.press("Concede the fight")
    yield from visit(ada, ending=fight, recap=f"{fight}recap/")

    for player in (ada, ben):
        player.page.goto(fight)
        player.press("Share")
        player.press("Agree to list it")
    ada.page.goto(fight)
    ada.reach(ada.page.locator("#at-the-table a"))
    yield "menu", ada
    ada.page.locator("#at-the-table a").click()
    yield "player", ada

    yield from visit(ada, notices="/notices/", lab="/lab/")
    ada.page.get_by_label("Fights for each pair").select_option("20")
    ada.page.get_by_label("Played at level").select_option("easy")
    ada.press("Run the study")
    ada.sees("Finished")
    yield "study", ada
    ada.page.goto("/")
    ada.press("Spar now")
    ada.sees("%", "#chance")
    yield "sparring", ada
    ada.reach(ada.page.locator("#odds .histogram"))
    yield "choices", ada

    for key, ruleset in (("ego", "Ego Duel"), ("d100", "Freeform d100")):
        ada.page.goto(f"/challenge/{key}/")
        ada.field("Referee").fill("Cy")
        ben.join(ada.send_challenge(ruleset))
        yield from visit(cy, **{f"referee-invite-{key}": ada.page.get_by_label("The referee's link").input_value()})
        if key == "ego":
            cy.page.get_by_label("Your name").fill("Cy")
        cy.press("Join as referee")
        whose_move(ada, ben, cy).post("A first, careful swing.")
        yield f"thread-{key}", whose_move(ada, ben, cy)
    yield "refereeing", cy

    link = hold(ada, "The Spring Cup", "Double elimination")
    for player in (ada, ben, cy):
        enter(player, link)
    ada.follow("Start it")
    ada.press("Start the tournament")
    ada.follow("Replay or award")
    ada.page.get_by_role("button", name="Award it").first.click()
    yield from visit(ben, bracket=link, bracket_hidden=f"{link}?read=0")

    ada.page.goto("/challenge/?lobby")
    ada.page.get_by_label("Title").fill("Low tide")
    ada.field("Content note").fill("Deep water")
    ada.press("Post it in the lobby")
    yield from visit(ben, lobby="/lobby/", to_watch="/lobby/watch/")


def save_screenshots(folder):
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        browser, server = launch_chromium(playwright), new_site(data).start()
        person = partial(Person, browser, server)
        try:
            for name, visitor in chain(every_page(person("Reader"), collect(server)), in_play(person, server)):
                for size in (DESK, PHONE):
                    visitor.page.set_viewport_size(size)
                    visitor.page.evaluate("scrollTo(0, 0)")
                    for theme in THEMES:
                        visitor.page.emulate_media(color_scheme=theme)
                        path = folder / f"{slugify(name.replace('/', ' ')) or 'front'}-{size['width']}-{theme}.png"
                        whole = not visitor.page.locator(":popover-open").count()
                        visitor.page.screenshot(path=path, full_page=whole, animations="disabled")
        finally:
            server.stop()


if __name__ == "__main__":
    save_screenshots(Path(sys.argv[1]))
