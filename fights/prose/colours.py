"""Colours as forums spell them, and the shades that stand for them on a page. prose.css has those for each theme."""

import colorsys
import re
from functools import lru_cache

from PIL import ImageColor

BARE_HEX = re.compile(r"[0-9a-f]{3}|[0-9a-f]{6}")
SPELLING = re.compile(r"[a-z]{3,20}|#[0-9a-f]{3,8}|(?:rgb|hsl)a?\([0-9,.% ]{5,30}\)")
OPACITY = re.compile(r"a(\([^,]*,[^,]*,[^,]*),.*")
# Each shade reaches up to this hue, in degrees.
HUES = {
    **{"red": 14, "orange": 42, "yellow": 68, "lime": 100, "green": 160, "teal": 188},
    **{"sky": 215, "blue": 255, "violet": 285, "magenta": 318, "pink": 352},
}


@lru_cache(maxsize=256)
def read_colour(typed: str) -> str | None:
    """A name or `#rrggbb`, which every forum takes. Empty for a word that names no colour, which forums pass over."""
    typed = f"#{typed.lower()}" if BARE_HEX.fullmatch(typed.lower()) else typed.lower().replace(" ", "")
    if not SPELLING.fullmatch(typed):
        return None
    try:
        channels = ImageColor.getrgb(OPACITY.sub(r"\1)", typed))[:3]
    except ValueError:
        return "" if typed.isalpha() else None
    return typed if typed.isalpha() else "#" + "".join(f"{min(max(channel, 0), 255):02x}" for channel in channels)


def shade(colour: str) -> str:
    """Black and white are both the page's own ink, since each was chosen to stand out from some forum's ground."""
    red, green, blue = (channel / 255 for channel in ImageColor.getrgb(colour)[:3])
    hue, saturation, brightness = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < 0.23 or brightness < 0.15:
        return "grey" if 0.25 < brightness < 0.85 else "ink"
    name = next((name for name, limit in HUES.items() if hue * 360 < limit), "red")
    if name == "orange" and brightness < 0.7:
        return "brown"
    if name in ("red", "pink"):
        return "pink" if saturation < 0.35 else "red" if hue * 360 > 342 else name
    return name
