from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.models import Character, picture_url
from rulesets import engine
from rulesets.registry import RULESETS
from tests.cast import fighter, inputs, soup

NEW = "/fighters/new/pool/"


def form_at(player, url, **changes):
    return inputs(soup(player.client.get(url)).select_one("main form")) | changes


def picture(size=(600, 400), kind="JPEG", mode="RGB", **saving):
    content = BytesIO()
    Image.new(mode, size).save(content, kind, **saving)
    return content.getvalue()


def upload(content):
    return SimpleUploadedFile("face.png", content)


@pytest.mark.parametrize(
    ("ruleset", "index"), [(key, n) for key, each in RULESETS.items() for n in range(len(each.guide.ready_made))]
)
def test_every_ready_made_sheet_comes_through_the_form_unchanged(ada, ruleset, index):
    url = f"/fighters/new/{ruleset}/?from={index}"
    ada.client.post(url, form_at(ada, url))
    rules = RULESETS[ruleset]
    options = engine.read_options(rules, {}, 2).clean()
    sheets = (ada.characters.get().sheet, rules.guide.ready_made[index].sheet)
    saved, original = (engine.read_sheet(rules, sheet, options, 0).clean() for sheet in sheets)
    assert saved == original


def test_an_update_shows_points_left_figures_and_errors_and_saves_nothing(ada):
    form = form_at(ada, NEW, name="Ash", update="1", **{"sheet.resistance": "4"})
    page = soup(ada.client.post(NEW, form))
    assert (page.output.text, page.select_one(".figures dd").text) == ("2 points left", "40")
    assert "leans on Resistance" in page.text
    page = soup(ada.client.post(NEW, form | {"sheet.speed": "4"}))
    assert page.output.text == "1 point over"
    assert "at most 11" in page.select_one("#sheet .error").text
    assert not Character.objects.exists()


def test_a_sheet_can_be_built_for_more_points_and_edited_later(ada):
    ada.client.post(NEW, form_at(ada, NEW, name="Boss", **{"rules.points": "9", "sheet.attack": "10"}))
    edit = f"/fighters/{ada.characters.get().pk}/"
    ada.client.post(edit, form_at(ada, edit, name="Bigger boss"))
    assert (ada.characters.get().name, ada.characters.get().sheet["attack"]) == ("Bigger boss", 10)


def test_copying_and_retiring(ada):
    original = fighter(ada, "pool")
    copy = f"/fighters/{original.pk}/copy/"
    ada.client.post(copy, form_at(ada, copy, name="The twin"))
    ada.client.post(f"/fighters/{original.pk}/retire/")
    assert list(ada.characters.filter(retired=False).values_list("name", "sheet")) == [("The twin", original.sheet)]
    assert not soup(ada.client.get("/challenge/pool/")).select(f"#fighter-{original.pk}")
    ada.client.post(f"/fighters/{original.pk}/retire/", {"return": ""})
    assert soup(ada.client.get("/challenge/pool/")).select(f"#fighter-{original.pk}")


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "I;16"), ("GIF", "L")])
def test_a_portrait_is_re_encoded_with_nothing_of_the_original_file(ada, kind, mode):
    content = picture(kind=kind, mode=mode) + b"hidden cargo"
    ada.client.post(NEW, form_at(ada, NEW, name="Ash", upload=upload(content)))
    served = ada.client.get(picture_url(ada.characters.get().portrait_id)).content
    assert (Image.open(BytesIO(served)).format, Image.open(BytesIO(served)).size) == ("WEBP", (256, 256))
    assert b"hidden cargo" not in served


def test_a_portrait_survives_a_mistake_in_another_field(ada):
    page = soup(ada.client.post(NEW, form_at(ada, NEW, upload=upload(picture()))))
    ada.client.post(NEW, inputs(page.select_one("main form")) | {"name": "Ash"})
    assert ada.characters.get().portrait_id


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "cannot be read"),
        (picture()[:700], "cannot be read"),
        (picture() + bytes(20 * 1024 * 1024), "over 20 MB"),
        (picture((8000, 6400), "PNG", "1"), "over 50 megapixels"),
    ],
    ids=["svg", "cut short", "heavy", "vast"],
)
def test_a_portrait_that_cannot_be_used_says_why_and_keeps_the_rest(ada, content, complaint):
    page = soup(ada.client.post(NEW, form_at(ada, NEW, name="Ash", upload=upload(content))))
    assert complaint in page.select_one("#id_upload_error").text
    assert inputs(page.select_one("main form"))["name"] == ["Ash"]
