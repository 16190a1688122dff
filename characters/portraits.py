"""Uploads become small WebP images, which carry nothing of the original file but its picture."""

import ctypes
import platform
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from math import ceil
from typing import Any, NamedTuple

import pillow_heif
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from PIL import ExifTags, Image, ImageCms, ImageOps, ImageStat

LARGEST_FILE = 20 * 1024 * 1024
LONGEST_SIDE = 65_535  # each row costs memory of its own, however narrow it is
SHRUNK_TO = 1600  # along its longer side
SIDE = 256  # of a face
BAND = 4  # rows of the shrunken picture that are made at a time
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "HEIF")
TOO_LARGE = "That file is over 20 MB. Choose a smaller one."
TOO_MANY_PIXELS = "That picture is over {} megapixels. Choose a smaller one."
TOO_LONG = f"That picture is over {LONGEST_SIDE:,} pixels long. Choose a smaller one."
UNREADABLE = "That file cannot be read as a picture. Use a JPEG, HEIC, PNG, WebP or GIF."

# What fits in about 360 MB while it is decoded. A camera's "50 megapixels" can be 50.3.
MOST_MEGAPIXELS = 50
FEWER_MEGAPIXELS = {"CMYK": 25, "WEBP": 16, "AVIF": 16, "HEIF": 16}
PIXELS_A_MEGAPIXEL = 1_020_000

PAPER, DARK_PAPER = "#faf6ee", "#191714"
PALE = 215  # of 255

pillow_heif.register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False, aux_images=False)
# The C library would keep smaller blocks once they were freed, and the next picture would come on top of them.
Image.core.set_block_size(64 * 1024 * 1024)  # type: ignore[attr-defined]

# One picture at a time. With a lock instead, each thread that had held one might keep that memory.
_decoder = ThreadPoolExecutor(1, "portrait")


class Crop(NamedTuple):
    """A square, in percent: of the picture's shorter side, and of the room that leaves. Heads are near the top."""

    size: float = 100
    across: float = 50
    down: float = 0

    def box(self, width: int, height: int) -> tuple[float, float, float, float]:
        side = min(width, height) * self.size / 100
        left, top = (width - side) * self.across / 100, (height - side) * self.down / 100
        return left, top, min(left + side, width), min(top + side, height)


def shrink(upload: "UploadedFile[Any]") -> bytes:
    """The whole picture, upright and opaque."""
    if (upload.size or 0) > LARGEST_FILE:
        raise ValidationError(TOO_LARGE)
    try:
        return _decoder.submit(_shrink, upload).result()
    except Image.DecompressionBombError as error:
        raise ValidationError(TOO_MANY_PIXELS.format(MOST_MEGAPIXELS)) from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise ValidationError(UNREADABLE) from error


def cut(webp: bytes, crop: Crop) -> bytes:
    """A face, from a picture that was stored."""
    return _decoder.submit(_cut, webp, crop).result()


def as_webp(image: Image.Image) -> bytes:
    image.save(output := BytesIO(), "WEBP", quality=85)
    return output.getvalue()


def _cut(webp: bytes, crop: Crop) -> bytes:
    with closing(Image.open(BytesIO(webp))) as image:
        return as_webp(image.resize((SIDE, SIDE), Image.Resampling.LANCZOS, crop.box(*image.size)))


def _shrink(upload: "UploadedFile[Any]") -> bytes:
    _give_back_free_memory()
    # Closing frees the pixels at once, even of a broken picture whose traceback lives on.
    with closing(Image.open(upload, formats=FORMATS)) as image:
        _check_size(image)
        scale = SHRUNK_TO / max(image.size)
        image.draft(None, (ceil(image.width * scale), ceil(image.height * scale)))  # a JPEG can be decoded small
        small = _reduced(image, upload)
        orientation, profile = image.getexif().get(ExifTags.Base.Orientation, 1), image.info.get("icc_profile")
    small.thumbnail((SHRUNK_TO, SHRUNK_TO), Image.Resampling.LANCZOS)
    small = _on_paper(small)
    if profile:  # as a phone's wide colours have. One that is broken, or is not for RGB, changes nothing
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(small, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    small.getexif()[ExifTags.Base.Orientation] = orientation
    return as_webp(ImageOps.exif_transpose(small))


def _give_back_free_memory() -> None:
    """glibc keeps about 90 MB of what earlier pictures freed, and the next would come on top of that."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _check_size(image: Image.Image) -> None:
    kind = "CMYK" if image.mode == "CMYK" else image.format or ""
    most = MOST_MEGAPIXELS if _is_a_phones_heic(image) else FEWER_MEGAPIXELS.get(kind, MOST_MEGAPIXELS)
    if image.width * image.height > most * PIXELS_A_MEGAPIXEL:
        raise ValidationError(TOO_MANY_PIXELS.format(most))
    if max(image.size) > LONGEST_SIDE:
        raise ValidationError(TOO_LONG)


def _is_a_phones_heic(image: Image.Image) -> bool:
    """Any other kind takes up to four times the memory."""
    is_plain = (image.info.get("bit_depth"), image.info.get("chroma")) == (8, 420)
    return image.format == "HEIF" and image.mode == "RGB" and (is_plain or "tiling" in image.info)


def _reduced(image: Image.Image, upload: "UploadedFile[Any]") -> Image.Image:
    """Shrinks it a band at a time, since to convert or resize it whole would each make a copy."""
    factor = max(1, max(image.size) // SHRUNK_TO)
    small = Image.new("RGBA", (ceil(image.width / factor), ceil(image.height / factor)))
    bands = _heic_bands(upload, BAND * factor) if image.format == "HEIF" else _bands(image, BAND * factor)
    for number, band in enumerate(bands):
        small.paste(band.convert("RGBA").reduce(factor), (0, number * BAND))
    return small


def _bands(image: Image.Image, rows: int) -> Iterator[Image.Image]:
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        yield band.point(lambda value: value / 257) if band.mode == "I;16" else band  # or it is clipped to white


def _heic_bands(upload: "UploadedFile[Any]", rows: int) -> Iterator[Image.Image]:
    """Straight from the decoder's pixels, which Pillow would first copy."""
    upload.seek(0)
    heic = pillow_heif.open_heif(upload)
    pixels, stride, (width, height) = heic.data, heic.stride, heic.size
    for top in range(0, height, rows):
        size = (width, min(rows, height - top))
        yield Image.frombytes(heic.mode, size, pixels[top * stride : (top + rows) * stride], "raw", heic.mode, stride)


def _on_paper(image: Image.Image) -> Image.Image:
    """Line art has no ground of its own, and would vanish in one of the two themes."""
    ink = image.getchannel("A")
    lightness = ImageStat.Stat(image.convert("L"), ink)
    paper = Image.new("RGB", image.size, DARK_PAPER if lightness.sum[0] > PALE * lightness.count[0] else PAPER)
    paper.paste(image, mask=ink)
    return paper
