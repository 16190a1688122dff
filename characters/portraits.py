"""Uploads become small, square WebP images, which carry nothing of the original file but its picture."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from PIL import ExifTags, Image, ImageOps

LARGEST_FILE = 5 * 1024 * 1024
MOST_PIXELS = 25_000_000
LONGEST_SIDE = 65_535  # each row costs memory of its own, however narrow it is
SIDE = 256
BAND = 32  # rows of the shrunken picture that are made at a time
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
TOO_LARGE = "That file is over 5 MB. Choose a smaller one."
TOO_MANY_PIXELS = "That picture is over 25 megapixels. Choose a smaller one."
TOO_LONG = f"That picture is over {LONGEST_SIDE:,} pixels long. Choose a smaller one."

# Faces are usually above the middle. Where that is, across and down, depends on the file's EXIF orientation.
UPRIGHT_FACE = (0.5, 0.3)
TURNED_FACES = {3: (0.5, 0.7), 4: (0.5, 0.7), 5: (0.3, 0.5), 6: (0.3, 0.5), 7: (0.7, 0.5), 8: (0.7, 0.5)}

# A decoded picture takes up to 100 MB. With a lock instead, each thread that had held one might keep that memory.
_decoder = ThreadPoolExecutor(1, "portrait")


def reencode(upload: "UploadedFile[Any]") -> bytes:
    if (upload.size or 0) > LARGEST_FILE:
        raise ValidationError(TOO_LARGE)
    try:
        square = _decoder.submit(_decode, upload).result()
    except Image.DecompressionBombError as error:
        raise ValidationError(TOO_MANY_PIXELS) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise ValidationError("That file cannot be read as a picture. Use a JPEG, PNG, WebP or GIF.") from error
    output = BytesIO()
    square.save(output, "WEBP", quality=85)
    return output.getvalue()


def _decode(upload: "UploadedFile[Any]") -> Image.Image:
    # Closing frees the pixels at once, even of a broken picture whose traceback lives on.
    with closing(Image.open(BytesIO(upload.read()), formats=FORMATS)) as image:
        if image.width * image.height > MOST_PIXELS:
            raise ValidationError(TOO_MANY_PIXELS)
        if max(image.size) > LONGEST_SIDE:
            raise ValidationError(TOO_LONG)
        image.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG can be decoded small
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        square = _small_square(image, *TURNED_FACES.get(orientation, UPRIGHT_FACE))
    square.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(square)


def _small_square(image: Image.Image, across: float, down: float) -> Image.Image:
    """Shrinks it a band at a time, since to crop, convert or resize it whole would each make a copy."""
    factor = max(1, min(image.size) // (2 * SIDE))
    side = min(image.size) // factor
    left, top = round((image.width - side * factor) * across), round((image.height - side * factor) * down)
    square = Image.new("RGBA", (side, side))
    for row in range(0, side, BAND):
        band = image.crop((left, top + row * factor, left + side * factor, top + min(row + BAND, side) * factor))
        square.paste(band.convert("RGBA").reduce(factor), (0, row))
    return square.resize((SIDE, SIDE))
