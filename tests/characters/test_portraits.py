from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageDraw, ImageOps, ImageStat

from characters.portraits import LONGEST_SIDE, SHRUNK_TO, SIDE, Crop, cut, shrink


def saved(image, kind, **how):
    image.save(content := BytesIO(), kind, **how)
    return SimpleUploadedFile("face", content.getvalue())


def opened(webp):
    return Image.open(BytesIO(webp))


def gradients(size):
    down = Image.linear_gradient("L")
    return Image.merge("RGB", (down, down.rotate(90), Image.radial_gradient("L"))).resize(size)


def looks_like(picture, expected):
    return picture.size == expected.size and max(ImageStat.Stat(ImageChops.difference(picture, expected)).mean) < 3


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_picture_is_turned_upright_and_keeps_no_exif(orientation, kind):
    picture = gradients((192, 128))
    exif = picture.getexif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = opened(shrink(saved(picture, kind, exif=exif.tobytes())))
    assert looks_like(stored, ImageOps.exif_transpose(picture))
    assert not stored.getexif()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF"])
def test_shrinking_early_gives_the_same_as_shrinking_the_whole(kind):
    stored = opened(shrink(saved(gradients((3301, 413)), kind)))
    assert looks_like(stored, gradients((SHRUNK_TO, stored.height)))
    assert stored.height in (200, 201)


def test_a_face_is_the_square_that_was_asked_for_and_a_standing_figure_keeps_its_head():
    figure = gradients((200, 600))
    whole = shrink(saved(figure, "PNG"))
    for crop, box in ((Crop(), (0, 0, 200, 200)), (Crop(50, 100, 20), (100, 100, 200, 200))):
        assert looks_like(opened(cut(whole, crop)), figure.crop(box).resize((SIDE, SIDE)))


@pytest.mark.parametrize("ink", ["black", "white"])
@pytest.mark.parametrize("mode", ["RGBA", "P", "LA"])
def test_line_art_gets_a_ground_that_shows_it(ink, mode):
    drawing = Image.new("RGBA", (64, 64))
    ImageDraw.Draw(drawing).line((0, 32, 64, 32), ink, width=9)
    stored = opened(shrink(saved(drawing.convert(mode), "PNG")))
    assert stored.mode == "RGB"
    assert abs(stored.getpixel((32, 32))[1] - stored.getpixel((32, 5))[1]) > 200


@pytest.mark.parametrize("how", [{}, {"transparency": 65_535}])
def test_a_16_bit_png_keeps_its_greys(how):
    stored = opened(shrink(saved(Image.new("I;16", (64, 64), 0x8000), "PNG", **how)))
    assert stored.getpixel((9, 9)) == pytest.approx((128, 128, 128), abs=2)


@pytest.mark.parametrize("profile", [b"broken", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()])
def test_a_colour_profile_is_not_kept(profile):
    stored = opened(shrink(saved(gradients((128, 128)), "PNG", icc_profile=profile)))
    assert looks_like(stored, gradients((128, 128)))
    assert "icc_profile" not in stored.info


@pytest.mark.parametrize("size", [(1, 1), (1, 9000), (9000, 1)])
def test_a_picture_of_any_shape_gives_a_face(size):
    assert opened(cut(shrink(saved(Image.new("L", size), "PNG")), Crop(5, 100, 100))).size == (SIDE, SIDE)


def test_a_picture_of_countless_rows_is_refused():
    with pytest.raises(ValidationError, match="pixels long"):
        shrink(saved(Image.new("1", (1, LONGEST_SIDE + 1)), "PNG"))


def test_a_heic_that_is_cut_short_is_refused():
    with pytest.raises(ValidationError, match="cannot be read"):
        shrink(SimpleUploadedFile("face", saved(gradients((128, 128)), "HEIF").read()[:-200]))


def test_only_a_phones_kind_of_heic_may_be_of_the_full_size(monkeypatch):
    monkeypatch.setattr("characters.portraits.PIXELS_A_MEGAPIXEL", 400)
    picture = gradients((128, 128))
    assert shrink(saved(picture, "HEIF"))
    for heavy in (saved(picture.convert("RGBA"), "HEIF"), saved(picture, "HEIF", chroma=444)):
        with pytest.raises(ValidationError, match="over 16 megapixels"):
            shrink(heavy)
