"""A book's cover and its cast's faces, in formats that every e-reader shows."""

import re
from io import BytesIO

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

from characters.emblems import initial
from characters.models import Portrait
from fights.models import Seat

WIDTH, HEIGHT, MARGIN = 1200, 1800, 130
TITLE_SIZES, TITLE_TOP, TITLE_HEIGHT = (140, 110, 84, 60, 44), 190, 620
FACES_MIDDLE, MOST_FACES = 1230, 6
FINENESS = 3  # a face is drawn this much larger and then shrunk, which smooths its edge
FONT = "vendor/literata/literata-latin-600-normal.woff2"
IN_THE_FONT = re.compile(r"[ -~\xa0-\xffŒœ–—‘’“”…]+")
COLOUR = re.compile(r"--(\w+): (#[0-9a-f]{6})")


def face(portrait: Portrait) -> bytes:
    return _saved(Image.open(BytesIO(portrait.webp)), "PNG")


def cover(title: str, cast: list[Seat]) -> bytes:
    """Words in a script that the site's typeface lacks are left to the title page."""
    colours = dict(COLOUR.findall(_static("css/base.css").decode()))  # the dark theme's come last
    picture = Image.new("RGB", (WIDTH, HEIGHT), colours["paper"])
    pen = ImageDraw.Draw(picture)
    for inset, thickness in ((50, 6), (68, 2)):
        pen.rectangle((inset, inset, WIDTH - inset, HEIGHT - inset), outline=colours["edge"], width=thickness)
    has_title = bool(IN_THE_FONT.fullmatch(title))
    if has_title:
        _write_title(pen, title, colours["ink"])
    _draw_cast(picture, cast[:MOST_FACES], FACES_MIDDLE if has_title else HEIGHT // 2, colours)
    return _saved(picture, "JPEG")


def _write_title(pen: ImageDraw.ImageDraw, title: str, colour: str) -> None:
    for size in TITLE_SIZES:
        font, lines = _font(size), [""]
        for word in title.split():
            if lines[-1] and font.getlength(f"{lines[-1]} {word}") > WIDTH - 2 * MARGIN:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        if len(lines) * size * 1.35 <= TITLE_HEIGHT and max(map(font.getlength, lines)) <= WIDTH - 2 * MARGIN:
            break
    middle = WIDTH // 2, TITLE_TOP + TITLE_HEIGHT // 2
    pen.multiline_text(middle, "\n".join(lines), colour, font, anchor="mm", align="center", spacing=size // 6)


def _draw_cast(picture: Image.Image, cast: list[Seat], middle: int, colours: dict[str, str]) -> None:
    across = 3 if len(cast) in (3, 5, 6) else 2
    rows = [cast[first : first + across] for first in range(0, len(cast), across)]
    step = (WIDTH - 2 * MARGIN) // (2 if len(cast) <= 2 else 3)
    side = step - 50
    for down, row in enumerate(rows):
        for along, seat in enumerate(row):
            drawn = _medallion(seat, side * FINENESS, colours).reduce(FINENESS)
            left = WIDTH // 2 + step * (2 * along - len(row) + 1) // 2 - side // 2
            top = middle + step * (2 * down - len(rows) + 1) // 2 - side // 2
            picture.paste(drawn, (left, top), drawn)


def _medallion(seat: Seat, side: int, colours: dict[str, str]) -> Image.Image:
    drawn, colour = Image.new("RGBA", (side, side), colours["sunken"]), colours[seat.colour]
    pen = ImageDraw.Draw(drawn)
    if seat.portrait:
        drawn.alpha_composite(Image.open(BytesIO(seat.portrait.webp)).convert("RGBA").resize(drawn.size))
    else:
        letter = initial(seat.name)
        pen.text(
            (side // 2, side // 2), letter if IN_THE_FONT.fullmatch(letter) else "§", colour, _font(side // 2), "mm"
        )
    pen.ellipse((0, 0, side, side), outline=colour, width=side // 40)
    disc = Image.new("L", drawn.size)
    ImageDraw.Draw(disc).ellipse((0, 0, side, side), fill=255)
    drawn.putalpha(disc)
    return drawn


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_static(FONT)), size)


def _static(name: str) -> bytes:
    return bytes((settings.ASSETS / "static" / name).read_bytes())


def _saved(picture: Image.Image, kind: str) -> bytes:
    output = BytesIO()
    picture.save(output, kind, quality=88)
    return output.getvalue()
