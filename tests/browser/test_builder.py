from PIL import Image
from playwright.sync_api import expect


def test_a_stranger_builds_a_fighter_and_is_posting_on_their_third_screen(person, tmp_path):
    ada, ben = person("Ada"), person("Ben")
    Image.new("RGB", (300, 500), "teal").save(tmp_path / "face.jpg")
    ben.page.goto(ada.challenge("Dice Pool", points=6, first=1))
    ben.follow("Build a fighter of your own")
    ben.sees("6 points left")
    ben.page.get_by_label("Your name").fill("Ben")
    ben.page.get_by_label("Fighter's name").fill("ليلى")
    ben.page.get_by_label("Portrait").set_input_files(tmp_path / "face.jpg")

    ben.set("resistance", 8)
    ben.sees("1 point over")
    ben.page.get_by_label("Lower Resistance").click()
    ben.sees("0 points left")
    ben.sees("70", ".figures")
    ben.sees("leans on Resistance")

    ben.press("Save and join")
    ben.set("stat", "resistance")
    ben.post("She waits.")
    assert ben.loads == 3
    ada.sees("ليلى", "#post-1")
    expect(ada.page.locator("#post-1 img")).to_have_js_property("naturalWidth", 256)
    ada.press("Sheets")
    ada.sees("leans on Resistance", "#sheets")


def test_typing_in_the_sheet_is_never_overwritten_by_an_update(person):
    ada = person("Ada")
    ada.page.goto("/fighters/new/d20/")
    second_skill = ada.page.get_by_label("Skills 2")
    second_skill.press_sequentially("Sword and dagger", delay=60)
    ada.set("strength", 2)
    ada.set("technique", 2)
    ada.sees("+2 is dealt too often")
    expect(second_skill).to_have_value("Sword and dagger")
    expect(ada.page.get_by_label("Skills 1")).to_have_value("")


def test_lowering_a_level_and_raising_it_again_keeps_the_moves_name(person):
    ada = person("Ada")
    ada.page.goto("/fighters/new/ego/?from=1")
    name = ada.page.locator("#sheet-names-combo-5")
    ada.page.get_by_label("Lower Combo").click()
    expect(name).to_have_count(0)
    ada.page.get_by_label("Raise Combo").click()
    expect(name).to_have_value("Hailstorm")


def test_a_stepper_that_starts_empty_can_be_emptied_and_steps_from_what_empty_stands_for(person):
    ada = person("Ada")
    ada.page.goto("/challenge/d20/")
    stepper = ada.page.locator(".stepper:has([name='rules.round_limit'])")
    values = stepper.evaluate("""(stepper) => {
        const [lower, input, raise] = stepper.children;
        const after = (...buttons) => buttons.map((button) => (button.click(), input.value));
        input.value = "";
        const plain = after(raise, lower, lower);
        input.placeholder = "25";
        return [plain, after(raise, lower, lower)];
    }""")
    assert values == [["1", "", ""], ["26", "", "24"]]
