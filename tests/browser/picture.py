"""Takes the README's picture, of one turn on a phone: `python -m tests.browser.picture`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright

from tests.browser.site import Person, launch_chromium, whose_move
from tests.server import ROOT, Server

SCALE, GAP, CORNER = 2, 48, 40
TO_THE_FOOT = "part => scrollBy(0, part.getBoundingClientRect().bottom + 4 - innerHeight)"
OPENING = (
    "Isolde lets the rain run off the brim of her hat. “You are standing on *my* bridge,” she says, and lunges. "
    "The point of her foil is on its way to his sleeve before he has finished frowning."
)
REPLY = "Tor looks at the sleeve. It was his good shirt, the one for weddings. He steps in, and grabs her collar."


def screens(ada, ben):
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


def side_by_side(shots):
    phones = [Image.open(BytesIO(shot)) for shot in shots]
    width, height = phones[0].size
    picture, mask = Image.new("RGBA", (len(phones) * (width + GAP) - GAP, height)), Image.new("L", (width, height))
    outline = (0, 0, width - 1, height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(outline, CORNER, fill=255)
    for number, phone in enumerate(phones):
        ImageDraw.Draw(phone).rounded_rectangle(outline, CORNER, outline="gray", width=2 * SCALE)
        picture.paste(phone, (number * (width + GAP), 0), mask)
    return picture


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(Path(folder)).start(), launch_chromium(playwright)
        how = {"device_scale_factor": SCALE, "reduced_motion": "reduce"}
        try:
            ada, ben = Person(browser, server, "Ada", color_scheme="dark", **how), Person(browser, server, "Ben", **how)
            side_by_side(screens(ada, ben)).quantize().save(ROOT / "docs/pictures/thread.png", optimize=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
