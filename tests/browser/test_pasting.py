import pytest
from playwright.sync_api import expect

SHEETS = {
    "pool": ("Attack 3, Defense 2, Weight 1, STR 1, Speed 2, Resistance 2. HP: 20", "attack", "3"),
    "d20": ("STR +2, TEC +1, END 0, PRE 0, AGI −1\nSkills: Fencing", "skills", "Fencing"),
    "ego": ("Skill 6 / Physique 5 / Ego 5\nUnique III: Last Word (Power 3, Combo 2)", "names.unique", "Last Word"),
    "d100": ("STR 8 / VIT 8 / AGI 5 / MAG 7 / LCK 10\nSchool: Time\nGuns: 2x Rifle", "school", "time"),
    "snowballs": ("4 Aim, 2 Coat", "aim", "4"),
}


def paste(player, text):
    box = player.page.get_by_label("The sheet, as text")
    if not box.is_visible():
        player.page.get_by_text("Paste a sheet").click()
    box.fill(text)
    player.press("Fill in the form")


@pytest.mark.parametrize("scripted", [True, False], ids=["with scripts", "without"])
@pytest.mark.parametrize("ruleset", SHEETS)
def test_a_sheet_is_pasted_saved_downloaded_and_loaded(person, ruleset, scripted):
    ada = person("Ada", java_script_enabled=scripted)
    text, path, value = SHEETS[ruleset]
    answer = ada.page.locator(f'[name="sheet.{path}"]').first
    ada.page.goto(f"/fighters/new/{ruleset}/")
    ada.page.get_by_label("Your name").fill("Ada")
    paste(ada, f"[b]灰[/b]\n{text}")
    expect(answer).to_have_value(value)
    ada.press("Save fighter")
    ada.page.get_by_text("More", exact=True).click()
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Download").click()

    ada.page.goto(f"/fighters/new/{ruleset}/")
    ada.page.get_by_text("Paste a sheet").click()
    ada.page.get_by_label("Or a downloaded fighter").set_input_files(download.value.path())
    ada.press("Fill in the form")
    expect(ada.page.get_by_label("Fighter's name")).to_have_value("灰")
    expect(answer).to_have_value(value)


def test_an_invited_stranger_corrects_a_paste_and_joins(person):
    ada, ben = person("Ada"), person("Ben")
    ben.page.goto(ada.challenge("Dice Pool", points=6))
    ben.follow("Build a fighter of your own")
    text = f"Ash\n{SHEETS['pool'][0]}"
    paste(ben, f"{text}, Luck 4")
    ben.sees("Luck 4", "#paste .error")
    paste(ben, text.replace("3", "5"))
    ben.sees("at most 12", "#sheet .error")
    ben.set("attack", 4)
    ben.page.get_by_label("Your name").fill("Ben")
    ben.press("Save and join")
    ada.sees("Ash", "#bar")
