import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.test_profiles import looks_right

COLOUR_IN_THE_MIDDLE = """async (image) => {
    await image.decode();
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(image, -128, -128);
    const [red, , blue] = canvas.getImageData(0, 0, 1, 1).data;
    return red > blue ? "red" : "blue";
}"""


def figure(path):
    """Red above, and blue below."""
    picture = Image.new("RGB", (400, 1000), "navy")
    picture.paste("firebrick", (0, 0, 400, 500))
    for top in (60, 660):
        ImageDraw.Draw(picture).ellipse((70, top, 330, top + 280), outline="white", width=14)
    picture.save(path)
    return path


def colour_of(image):
    return image.evaluate(COLOUR_IN_THE_MIDDLE)


@pytest.mark.long
def test_one_character_goes_through_two_rulesets_with_a_changed_icon(duel, tmp_path):
    ada, ben = duel
    first_fight = ada.page.url
    ada.follow("Fighters")
    ada.follow("Faces")
    ada.page.get_by_label("New icons").set_input_files(figure(tmp_path / "Cold.heic"))
    ada.press("Add them")
    ada.page.locator(".cropper-face").hover()
    ada.page.mouse.down()
    ada.page.mouse.move(180, 735, steps=3)
    ada.page.mouse.up()
    expect(ada.page.get_by_label("Top to bottom")).to_have_value("100")
    looks_right(ada)
    ada.press("Save the crop")
    ada.page.get_by_label("New icons").set_input_files(figure(tmp_path / "Furious.jpg"))
    ada.press("Add them")
    ada.press("Save the crop")
    looks_right(ada)

    ada.page.goto(first_fight)
    ada.page.locator("#icons > summary").click()
    looks_right(ada)
    ada.page.get_by_label("Cold").click()
    expect(ada.page.get_by_label("Cold")).to_be_hidden()
    ada.box.fill("She does not blink.")
    ada.sees("Draft saved", "#saved")
    ada.page.reload()
    ada.sees("Icon: Cold", "#icons")
    looks_right(ada)
    ada.post("She does not blink.")
    assert colour_of(ben.page.locator("#post-1 img")) == "blue"
    ada.sees("Icon: the usual portrait", "#icons")

    ben.open("Concede…")
    ben.press("Concede the fight")
    ben.follow("Award a scar or an honour")
    ben.page.get_by_label("Kind").select_option("title")
    ben.page.get_by_label("In words").fill("Warden of the Bridge")
    ben.press("Propose it")
    looks_right(ben)
    ada.press("Agree")
    ada.sees("Warden of the Bridge", "#ending")
    looks_right(ada)

    ben.page.goto("/challenge/pool/")
    ada.page.goto(ben.send_challenge("The return"))
    ada.follow("Build a fighter of your own")
    ada.page.get_by_text("Bring a character").click()
    ada.follow("Isolde Varr")
    expect(ada.page.get_by_label("Fighter's name")).to_have_count(0)
    looks_right(ada)
    ada.press("Save and join")
    ada.page.locator("#icons > summary").click()
    ada.page.get_by_label("Furious").click()
    ada.say("She remembers the bridge.")
    ben.sees("Isolde Varr", "#post-1")
    assert colour_of(ben.page.locator("#post-1 img")) == "red"

    ada.follow("Fighters")
    looks_right(ada)
    ada.follow("Biography")
    ada.page.get_by_label("Biography").fill("Born *inland*, and never forgiven.")
    ada.press("Save the biography")
    ben.page.goto(ada.page.url)
    for words in ("Dice Pool · Opposed d20", "Born inland", "Warden of the Bridge", "Won1"):
        ben.sees(words)
    looks_right(ben)


@pytest.mark.long
def test_an_icon_is_cropped_and_worn_without_javascript(person, tmp_path):
    ada = person("Ada", java_script_enabled=False)
    ada.challenge("Opposed d20")
    fight = ada.page.url
    ada.follow("Fighters")
    ada.follow("Faces")
    ada.page.get_by_label("New icons").set_input_files(figure(tmp_path / "Cold.png"))
    ada.press("Add them")
    ada.page.get_by_label("Top to bottom").press("End")
    ada.press("Save, and look")
    expect(ada.page.get_by_label("Top to bottom")).to_have_value("100")
    cropped = ada.page.locator("#crop .portrait").get_attribute("src")
    ada.page.goto(fight)
    ada.box.fill("She waits.")
    ada.page.locator("#icons > summary").click()
    ada.page.get_by_label("Cold").check()
    ada.press("Post")
    expect(ada.page.locator("#post-1 img")).to_have_attribute("src", cropped)
