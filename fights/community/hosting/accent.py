"""A host's colour, made darker or lighter until it can be read in each theme."""

from colorsys import hls_to_rgb, rgb_to_hls

Colour = tuple[int, ...]

# The surfaces of base.css that are nearest to the text on them.
LIGHT_SURFACE, DARK_SURFACE = (0xF1, 0xEB, 0xDE), (0x29, 0x25, 0x20)
CONTRAST = 5.0  # WCAG asks for 4.5, and a chosen chip is tinted with the accent
STEP = 0.005


def stylesheet(colour: Colour) -> str:
    light, dark = (bytes(readable(colour, on=surface)).hex() for surface in (LIGHT_SURFACE, DARK_SURFACE))
    return f":root {{ --brand: #{light}; }}\n@media (prefers-color-scheme: dark) {{ :root {{ --brand: #{dark}; }} }}\n"


def readable(colour: Colour, *, on: Colour) -> Colour:
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in colour))
    step = -STEP if on == LIGHT_SURFACE else STEP
    while contrast(colour, on) < CONTRAST:
        lightness += step
        colour = tuple(round(255 * part) for part in hls_to_rgb(hue, lightness, saturation))
    return colour


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
