import json
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from rulesets import engine
from rulesets.registry import RULESETS
from tests.cast import challenge, fighter, inputs, soup

NEW = "/fighters/new/pool/"
TEXT = "Ash\nAttack 3, Defence 2, Weight 1, Strength 1, Speed 2, Resistance 2"
BOSS = json.dumps(
    {
        "name": "Boss",
        "built_for": {"points": 9},
        "sheet": {"attack": 10, "defence": 1, "weight": 1, "strength": 1, "speed": 1, "resistance": 1},
    }
)


def form_on(page):
    return inputs(page.select_one("main form"))


def fill(player, url, text="", file=None, **changes):
    sent = {"paste-text": text, "fill": "1"} | ({"paste-file": SimpleUploadedFile("a.json", file)} if file else {})
    return soup(player.client.post(url, form_on(soup(player.client.get(url))) | sent | changes))


def test_pasting_fills_the_form_in_and_saving_keeps_later_changes(ada):
    form = form_on(fill(ada, NEW, TEXT, description="Quick."))
    assert (form["name"], form["description"], form["sheet.attack"]) == (["Ash"], ["Quick."], ["3"])
    assert not Character.objects.exists()
    ada.client.post(NEW, form | {"sheet.attack": "2"})
    assert ada.characters.get().sheet["attack"] == 2


def test_the_page_shows_what_each_line_gave(ada):
    rows = fill(ada, NEW, f"{TEXT}\nLikes: <script>").select("#lines-read[open] tbody tr")
    cells = [[cell.get_text(" ", strip=True) for cell in row.select("td")] for row in rows]
    assert cells[0::2] == [["Ash", "Name: Ash"], ["Likes: <script>", "Left out"]]
    assert cells[1][1].startswith("Attack: 3 Defence: 2")


def test_saving_reads_a_paste_that_was_never_read(ada):
    form = form_on(soup(ada.client.get(NEW))) | {"name": "Ash", "paste-text": TEXT}
    assert form_on(soup(ada.client.post(NEW, form)))["sheet.attack"] == ["3"]
    assert not Character.objects.exists()


def test_an_unreadable_sheet_changes_nothing_and_is_the_only_error(ada):
    page = fill(ada, NEW, f"{TEXT}, Luck 4", **{"sheet.speed": "4"})
    (error,) = page.select(".error:not(:empty)")
    assert "Luck 4" in error.text
    assert (form_on(page)["paste-text"], form_on(page)["sheet.speed"]) == ([f"{TEXT}, Luck 4"], ["4"])


@pytest.mark.parametrize(("old", "new", "error"), [("3", "9", "at most 11"), ("Attack 3,", "", "Attack is required")])
def test_a_sheet_that_breaks_a_rule_is_filled_in_with_the_forms_own_error(ada, old, new, error):
    page = fill(ada, NEW, TEXT.replace(old, new))
    assert error in page.select_one("#sheet .error").text
    assert (form_on(page)["sheet.attack"], form_on(page)["sheet.speed"]) == ([new], ["2"])


@pytest.mark.parametrize(
    ("file", "cause"), [(b"\xff\xd8", "UTF-8"), (b" " * 100_001, "100 kB")], ids=["binary", "large"]
)
def test_a_file_that_cannot_be_used_says_why(ada, file, cause):
    assert cause in fill(ada, NEW, file=file).select_one("#paste[open] .error").text


@pytest.mark.parametrize("odd", [[[1]], [{"a": 1}], {"a": [1]}, "text", 1.5, True])
@pytest.mark.parametrize(
    ("ruleset", "key"),
    [
        ("d100", "custom"),
        ("d100", "firearms"),
        ("d100", "school"),
        ("ego", "moves"),
        ("d20", "skills"),
        ("pool", "speed"),
    ],
)
def test_json_of_the_wrong_shape_shows_an_error(ada, ruleset, key, odd):
    sheet = {**RULESETS[ruleset].guide.ready_made[0].sheet, key: odd}
    page = fill(ada, f"/fighters/new/{ruleset}/", json.dumps(sheet))
    assert page.select(".error:not(:empty)")


def test_a_file_brings_its_house_rules_but_an_invite_keeps_its_own(ada, ben):
    ada.client.post(NEW, form_on(fill(ada, NEW, BOSS)))
    assert ada.characters.get().built_for == {"points": 9}
    url = soup(ben.client.get(challenge(ada, "pool").invite_path)).find("a", string="Build a fighter of your own")[
        "href"
    ]
    assert "at most 11" in fill(ben, url, BOSS).select_one("#sheet .error").text
    ben.client.post(url, form_on(fill(ben, url, TEXT)))
    assert ben.characters.get().name == "Ash"


@pytest.mark.parametrize(
    ("ruleset", "index"), [(key, n) for key, each in RULESETS.items() for n in range(len(each.guide.ready_made))]
)
def test_every_ready_made_fighter_survives_a_download_and_a_load(ada, ben, ruleset, index):
    original, url = fighter(ada, ruleset, index), f"/fighters/new/{ruleset}/"
    ben.client.post(url, form_on(fill(ben, url, file=ada.client.get(f"/fighters/{original.pk}/download/").content)))
    rules = RULESETS[ruleset]
    options = engine.read_options(rules, {}, 2).clean()
    before, after = (
        (each.name, each.description, each.colour, engine.read_sheet(rules, each.sheet, options, 0).clean())
        for each in (original, ben.characters.get())
    )
    assert after == before


def test_a_download_is_named_in_any_script_and_is_only_its_owners(ada, ben):
    own = fighter(ada)
    Character.objects.update(name='ليلى/"🌙"')
    response = ada.client.get(f"/fighters/{own.pk}/download/")
    assert response["Content-Disposition"] == f"attachment; filename*=utf-8''{quote('ليلى 🌙.json')}"
    assert list(response.json()) == ["format", "ruleset", "name", "description", "colour", "sheet", "built_for"]
    assert ben.client.get(f"/fighters/{own.pk}/download/").status_code == 404
