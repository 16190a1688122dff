from playwright.sync_api import expect


def test_a_stranger_goes_from_the_home_page_to_a_finished_sparring_fight(person):
    ada = person("Ada")
    ada.page.goto("/")
    ada.press("Spar now")
    move, ending = ada.page.locator("#do-move"), ada.page.get_by_role("button", name="Spar again")
    expect(ada.page.locator("#lesson")).to_be_visible()
    expect(move).to_be_visible()
    while move.count():
        ada.settle()
        expect(ada.page.locator("#chance")).to_contain_text("%")
        expect(ada.page.locator("#odds[open] .histogram")).to_be_attached()
        ada.box.fill("I do my best.")
        move.click()
        expect(ada.box).to_have_value("")
        expect(move.or_(ending)).to_be_visible()
    expect(ada.posts.last.locator(".referee")).to_have_count(0)
    expect(ada.posts.last.locator("header .name")).to_have_text("Isolde Varr (bot)")
    ada.sees("Write the ending", "#lesson")
    ada.press("Spar again")
    expect(move).to_be_visible()


def test_the_lab_fills_in_its_heat_map(person):
    ada = person("Ada")
    ada.page.goto("/lab/d20/")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.page.get_by_label("Fights for each pair").select_option("20")
    ada.page.get_by_label("Played at level").select_option("easy")
    ada.press("Run the study")
    ada.sees("Finished: 120 of 120 fights")
    expect(ada.page.get_by_role("region", name="Win rates").locator("td b")).to_have_count(12)
