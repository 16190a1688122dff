"""Retakes the manual's pictures, on phones and from a real server: `python -m tests.browser.picture`."""

import sys
from functools import partial
from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright

from tests.browser.site import Person, launch_chromium, whose_move
from tests.browser.test_tournaments import fight, hold, name_oneself
from tests.server import ROOT, Server

SCALE, GAP, CORNER = 1.5, 36, 30
COLOURS = 32  # few enough to keep each file under 100 kB
TO_THE_TOP = "part => scrollBy(0, part.getBoundingClientRect().top - 16)"
TO_THE_FOOT = "part => scrollBy(0, part.getBoundingClientRect().bottom + 4 - innerHeight)"
OPENING = (
    "Isolde lets the rain run off the brim of her hat. “You are standing on *my* bridge,” she says, and lunges. "
    "The point of her foil is on its way to his sleeve before he has finished frowning."
)
REPLY = "Tor looks at the sleeve. It was his good shirt, the one for weddings. He steps in, and grabs her collar."
BIOGRAPHY = "She taught fencing to a duke’s children, until they began to win. She has not paid a toll since."
CHALLENGES = {
    "Low tide": ("ego", "The causeway is dry for one more hour."),
    "A matter of geese": ("pool", "Market day. Somebody left the gate open."),
    "The last ferry": ("d20", "One seat is left on the last ferry, and the boatman will not wait."),
}
ENTRANTS = {"Ada": "Isolde Varr", "Ben": "Tor Hallam", "Cy": "Juniper", "Dee": "Captain Mireau"}


def screen_from(person, part):
    part.first.evaluate(TO_THE_TOP)
    return person.page.screenshot()


def challenge(person):
    ada = person("Ada")
    ada.open_challenge("Opposed d20")
    yield ada.page.screenshot()
    ada.page.get_by_label("Title").fill("The bridge at dusk")
    ada.page.get_by_label("Scene", exact=True).fill("Rain, a narrow bridge, and no room to pass.")
    ada.page.get_by_label("Scene", exact=True).blur()
    ada.page.get_by_role("button", name="Make the invite link").evaluate(TO_THE_FOOT)
    yield ada.page.screenshot()


def thread(person):
    ada, ben = person("Ada", color_scheme="dark"), person("Ben")
    ben.join(ada.challenge("Opposed d20", first=0), "Tor Hallam")
    ada.server.load_the_dice(ada.fight, (20, 14), (20, 9))
    ada.post(OPENING)
    whose_move(ada, ben).post()
    ben.box.fill(REPLY)
    expect(ben.move_line).to_contain_text("Grab")
    ben.sees("%", "#chance")
    expect(ben.page.locator("#do-move")).to_be_enabled()
    ben.page.locator("#toolbar").evaluate(TO_THE_FOOT)
    yield ben.page.screenshot()
    ben.reach(ben.page.locator("#done"))
    yield ben.page.screenshot()
    ben.post(REPLY)
    whose_move(ada, ben).sees("%", "#chance")
    ada.page.locator("#send").evaluate(TO_THE_FOOT)
    yield ada.page.screenshot()


def character(person):
    ada, ben = person("Ada"), person("Ben")
    ada.page.goto("/fighters/new/d20/?from=0")
    yield screen_from(ada, ada.page.get_by_role("heading", name="The sheet"))
    name_oneself(ada)
    ada.press("Save fighter")
    ada.page.goto("/challenge/d20/")
    ben.join(ada.send_challenge(), "Tor Hallam")
    ben.open("Concede…")
    ben.press("Concede the fight")
    ada.page.goto("/fighters/")
    ada.follow("Biography")
    ada.page.get_by_role("textbox", name="Biography").fill(BIOGRAPHY)
    ada.press("Save the biography")
    ada.page.goto("/fighters/")
    ada.page.get_by_role("link", name="Record", exact=True).click()
    ben.page.goto(ada.page.url)
    yield ben.page.screenshot()


def lobby(person):
    for name, (title, (ruleset, scene)) in zip(("Cy", "Dee", "Eli"), CHALLENGES.items(), strict=True):
        challenger = person(name)
        challenger.page.goto(f"/challenge/{ruleset}/?lobby")
        name_oneself(challenger)
        challenger.page.get_by_label("Title").fill(title)
        challenger.page.get_by_label("Scene", exact=True).fill(scene)
        challenger.press("Post it in the lobby")
    ben = person("Ben")
    ben.page.goto("/lobby/")
    yield ben.page.screenshot()
    ben.follow("The last ferry")
    yield ben.page.screenshot()


def bracket(person):
    players = {name: person(name) for name in ENTRANTS}
    ada, reader = players["Ada"], person("Reader")
    link = hold(ada, "The Spring Cup")
    for name, player in players.items():
        player.page.goto(link)
        player.follow("Enter a fighter")
        player.choose(ENTRANTS[name])
        if player is ada:
            yield ada.page.screenshot()
        name_oneself(player)
        player.press("Enter")
    ada.follow("Start it")
    ada.press("Start the tournament")
    reader.page.goto(link)
    fight(*(players[name] for name in reader.page.locator("#match-1 small bdi").all_inner_texts()))
    expect(reader.page.locator(".won")).to_have_count(1)
    yield reader.page.screenshot()


def workshop(person):
    kit = person("Kit")
    kit.page.goto("/workshop/")
    kit.page.get_by_label("What is your system called?").fill("Tavern Brawl")
    yield kit.page.screenshot()
    name_oneself(kit)
    kit.press("Make my rules")
    kit.follow("Edit")
    yield kit.page.screenshot()
    kit.page.goto(f"{kit.page.url}?at=actions.attack")
    yield screen_from(kit, kit.page.locator('[data-place="actions.attack.steps"]'))


def side_by_side(shots):
    phones = [Image.open(BytesIO(shot)) for shot in shots]
    width, height = phones[0].size
    picture, mask = Image.new("RGBA", (len(phones) * (width + GAP) - GAP, height)), Image.new("L", (width, height))
    outline = (0, 0, width - 1, height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(outline, CORNER, fill=255)
    for number, phone in enumerate(phones):
        ImageDraw.Draw(phone).rounded_rectangle(outline, CORNER, outline="gray", width=3)
        picture.paste(phone, (number * (width + GAP), 0), mask)
    return picture


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(folder, [sys.executable, "manage.py"]).start(), launch_chromium(playwright)
        person = partial(Person, browser, server, device_scale_factor=SCALE, reduced_motion="reduce")
        try:
            for screens in (challenge, thread, character, lobby, bracket, workshop):
                picture = side_by_side(screens(person)).quantize(COLOURS)
                picture.save(ROOT / f"docs/pictures/{screens.__name__}.png", optimize=True)
                for context in browser.contexts:
                    context.close()
        finally:
            server.stop()


if __name__ == "__main__":
    main()
