"""The site's icons, drawn from its logo or else in its accent. They are opaque, and so show on any background."""

from hashlib import sha256
from io import BytesIO
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageDraw, ImageOps

from accounts.models import USUAL_ACCENT, Icon, SiteSettings
from characters import portraits
from fights.community.hosting.accent import Colour, contrast

SIDE, SMALL_SIDE = 512, 192
MASKED_SIDE = 340  # a phone may cut a maskable icon to a circle, of four fifths of its width
PAPER, INK = (0xFA, 0xF6, 0xEE), (0x19, 0x17, 0x14)
SWORDS = ((25, 7, 7, 25), (8, 18, 14, 24), (7, 7, 25, 25), (24, 18, 18, 24))  # as in icon.svg, which is 32 wide


def read_logo(upload: "UploadedFile[Any]") -> Image.Image:
    return ImageOps.contain(Image.open(BytesIO(portraits.shrink(upload))), (SIDE, SIDE))


def draw(logo: Image.Image | None, accent: str) -> None:
    """Replaces the icons. With no logo, and the usual accent, the site has the usual ones."""
    Icon.objects.all().delete()
    if logo is None and accent == USUAL_ACCENT:
        SiteSettings.change(has_logo=False, icons_version="")
        return
    picture = logo or _swords(tuple(bytes.fromhex(accent)))
    sizes = {"small": (SMALL_SIDE, SMALL_SIDE), "large": (SIDE, SIDE), "maskable": (SIDE, MASKED_SIDE)}
    icons = Icon.objects.bulk_create(Icon(name=name, png=_square(picture, *size)) for name, size in sizes.items())
    SiteSettings.change(has_logo=bool(logo), icons_version=sha256(icons[0].png).hexdigest()[:16])


def _square(picture: Image.Image, side: int, inner_side: int) -> bytes:
    """The whole picture, since a logo must not be cropped, on the colour of its corner."""
    square, inner = Image.new("RGB", (side, side), picture.getpixel((0, 0))), picture.copy()
    inner.thumbnail((inner_side, inner_side))
    square.paste(inner, ((side - inner.width) // 2, (side - inner.height) // 2))
    file = BytesIO()
    square.save(file, "PNG")
    return file.getvalue()


def _swords(accent: Colour) -> Image.Image:
    scale = 64  # drawn large and then shrunk, which smooths the lines
    picture = Image.new("RGB", (32 * scale, 32 * scale), accent)
    steel = max(PAPER, INK, key=lambda colour: contrast(accent, colour))
    for line in SWORDS:
        ImageDraw.Draw(picture).line([point * scale for point in line], steel, round(2.4 * scale))
    return picture.resize((SIDE, SIDE))
