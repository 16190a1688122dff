from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageChops, ImageOps, ImageStat

from characters.portraits import LONGEST_SIDE, SIDE, reencode


def saved(image, kind, **how):
    image.save(content := BytesIO(), kind, **how)
    return SimpleUploadedFile("face", content.getvalue())


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(("kind", "size"), [("JPEG", (2101, 1100)), ("PNG", (1100, 2101)), ("WEBP", (90, 40))])
def test_shrinking_early_gives_the_same_upright_square_as_fitting_the_whole(orientation, kind, size):
    down = Image.linear_gradient("L")
    picture = Image.merge("RGB", (down, down.rotate(90), Image.radial_gradient("L"))).resize(size)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    upload = saved(picture, kind, exif=exif)
    portrait = Image.open(BytesIO(reencode(upload)))
    whole = ImageOps.fit(ImageOps.exif_transpose(Image.open(upload)), (SIDE, SIDE), centering=(0.5, 0.3))
    assert max(ImageStat.Stat(ImageChops.difference(portrait, whole)).mean) < 3
    assert not portrait.getexif()


def test_a_palettes_transparency_is_kept():
    portrait = reencode(saved(Image.new("P", (1200, 1200)), "PNG", transparency=0))
    assert Image.open(BytesIO(portrait)).getchannel("A").getextrema() == (0, 0)


def test_a_picture_of_countless_rows_is_refused():
    with pytest.raises(ValidationError, match="pixels long"):
        reencode(saved(Image.new("1", (1, LONGEST_SIDE + 1)), "PNG"))
