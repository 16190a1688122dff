"""A walk through every page. Run it, with a folder's name, to save screenshots there."""

import sys
import tempfile
from pathlib import Path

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


def tour(person, server):
    """Yields each page's name, and the person who is looking at it."""
    ada, ben, cy = person("Ada"), person("Ben"), person("Cy")

    def visit(visitor, **paths):
        for name, path in paths.items():
            visitor.page.goto(path)
            yield name, visitor

    yield from visit(cy, welcome="/", start="/start/", missing="/fights/0/", login="/account/login/")
    yield from visit(cy, signup="/account/signup/", forgotten="/account/password/reset/")
    for key in ("d20", "pool", "ego", "d100"):
        yield from visit(cy, **{f"rules-{key}": f"/rules/{key}/", f"builder-{key}": f"/fighters/new/{key}/?from=0"})
    keeper = person("Kit")
    yield from visit(keeper, library="/rulebooks/", quick_start="/workshop/", copying="/workshop/copy/roll-and-table/")
    keeper.page.get_by_label("Your name").fill(keeper.name)
    keeper.press("Make my own copy")
    draft = keeper.page.url
    yield from visit(keeper, draft_action=f"{draft}?at=actions.attack", draft_preview=f"{draft}preview/")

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
    yield from visit(ada, home="/", fighters="/fighters/", you="/account/", logout="/account/logout/")
    yield from visit(cy, resume=ada.page.request.get("/account/").text().split('data-copy="')[1].split('"')[0])
    yield from visit(ada, ruling=f"{fight}ruling/", edit=f"{fight}posts/1/edit/", copy=f"{fight}posts/2/copy/")
    ben.open("Concede…")
    ben.press("Concede the fight")
    yield from visit(ada, ending=fight, recap=f"{fight}recap/", export=f"{fight}export/", all_talk=f"{fight}talk/")

    yield from visit(ada, chapters=f"{fight}chapters/", mirror=f"{fight}mirror/", report=f"{fight}posts/2/report/")
    yield from visit(ada, search="/search/?q=bridge", following="/following/", all_chat=f"{fight}chat/")
    yield from visit(ada, tokens="/account/tokens/", your_data="/account/data/", farewell="/account/delete/")
    for player in (ada, ben):
        player.page.goto(fight)
        player.press("Share")
        player.press("Agree to list it")
    ada.page.goto(fight)
    ada.reach(ada.page.locator("#at-the-table a"))
    yield "menu", ada
    ada.page.locator("#at-the-table a").click()
    yield "player", ada
    ada.follow("Block")
    yield "block", ada

    yield from visit(ada, notices="/notices/", notice_settings="/notices/settings/", spar="/spar/", lab="/lab/")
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
        yield f"challenge-{key}", ada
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
    yield from visit(ben, tournaments="/lobby/tournaments/", hold="/tournaments/new/", enter=f"{link}enter/")
    for player in (ada, ben, cy):
        enter(player, link)
    ada.follow("Start it")
    yield "organise", ada
    ada.press("Start the tournament")
    ada.follow("Replay or award")
    yield "correct-match", ada
    ada.page.get_by_role("button", name="Award it").first.click()
    yield from visit(ben, bracket=link, bracket_hidden=f"{link}?read=0", share_bracket=f"{link}share/")

    ada.page.goto("/challenge/?lobby")
    ada.page.get_by_label("Title").fill("Low tide")
    ada.field("Content note").fill("Deep water")
    ada.press("Post it in the lobby")
    yield from visit(ben, lobby="/lobby/", to_watch="/lobby/watch/", mature="/mature/", blocks="/blocks/")
    ada.page.goto("/challenge/")
    ada.field("Mature").check()
    yield from visit(ben, adults_only=ada.send_challenge())


def save_screenshots(folder):
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        browser, server = launch_chromium(playwright), Server(data, [sys.executable, "manage.py"]).start()
        try:
            for name, visitor in tour(lambda name: Person(browser, server, name), server):
                for size in (DESK, PHONE):
                    visitor.page.set_viewport_size(size)
                    visitor.page.evaluate("scrollTo(0, 0)")
                    for theme in THEMES:
                        visitor.page.emulate_media(color_scheme=theme)
                        path = folder / f"{name}-{size['width']}-{theme}.png"
                        whole = not visitor.page.locator(":popover-open").count()
                        visitor.page.screenshot(path=path, full_page=whole, animations="disabled")
        finally:
            server.stop()


if __name__ == "__main__":
    save_screenshots(Path(sys.argv[1]))
