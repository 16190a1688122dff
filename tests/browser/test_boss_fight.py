import pytest
from playwright.sync_api import expect

from tests.browser.site import PHONE, whose_move

pytestmark = pytest.mark.long

GORM = {"points": 60, "max_hp": 45, "turns": 3, "school": "earth"}
GORM |= {"strength": 14, "vitality": 8, "agility": 12, "magic": 14, "luck": 12}
GAP = """document.getElementById('text').getBoundingClientRect().top
    - [...document.querySelectorAll('.post .prose')].pop().getBoundingClientRect().bottom"""


def test_a_game_master_runs_a_boss_against_three_on_a_phone(person):
    gem, ada = person("Gem"), person("Ada of the Hill")
    ada.open_challenge("Freeform d100")
    gem.open_challenge("Freeform d100")
    gem.page.goto("/challenge/d100/?referee")
    gem.field("I also run fighters").check()
    gem.follow("Build a fighter of your own")
    gem.field("Fighter's name").fill("Gorm")
    for path, value in GORM.items():
        gem.set(path, value)
    gem.press("Save fighter")
    gem.sees("Maximum HP 45", "#boss")
    gem.field("Fighters against them").select_option("3")
    gem.settle()
    gem.page.get_by_text("Name the players").click()
    gem.page.locator("#places").get_by_label("Opponent 1").fill(ada.name)
    gem.settle()
    invite = gem.send_challenge()

    ada.page.goto("/")
    ada.follow("Gem invites you")
    ada.sees("Gorm 3, the others 1", "#boss")
    for _ in range(3):
        ada.join(invite)

    for _ in range(3):
        assert whose_move(gem, ada) == gem
        gem.set("action", "pass")
        gem.reach(gem.box)
        gem.post("Stone grinds on stone, and the whole cavern leans in to watch.")
    for _ in range(3):
        whose_move(gem, ada).set("attacks.0.fate", True)
        ada.reach(ada.box)
        ada.post("They go in low, one after another.")
    expect(whose_move(gem, ada).page.locator("#decisions .hit")).to_have_count(3)
    assert gem.page.evaluate(GAP) < PHONE["height"] / 4
    gem.post("He shakes them off.")
    gem.sees("This is turn 2 of your 3", "#brief")

    gem.open("Roll for the story…")
    gem.field("Dice").fill("d20+2")
    gem.page.locator("#roll-label").fill("the ledge")
    gem.press("Ask for the roll")
    ada.sees("The referee asks you for a roll", "#briefing")
    ada.press("Roll d20+2")
    gem.sees("the ledge", "#post-9")
    expect(ada.page.locator("#asked-rolls")).to_have_count(0)

    gem.choose("The referee")
    gem.reach(gem.box)
    gem.say("The ledge gives way.")
    ada.sees("The referee", "#post-10 h2")
    gem.sees("Your turn", "#briefing")
