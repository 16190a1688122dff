import pytest
from playwright.sync_api import expect

from rulesets.registry import RULESETS
from tests.browser.site import DESK, whose_move

ADAS_SHEET = RULESETS["ego"].guide.ready_made[0].sheet
SHEET = {
    **{"skill": 7, "physique": 1, "ego": 8},
    **{"moves.power": 1, "moves.defensive": 1, "moves.finisher": 1, "moves.other": 3, "moves.unique": 3},
    **{"unique.precision": 2, "names.unique": "Last Word", "names.finisher 1": "Full Stop"},
}


@pytest.mark.long
def test_a_built_fighter_changes_stance_chains_braces_and_wins_by_a_finisher(person, server):
    ada, ben = person("Ada", viewport=DESK), person("Ben")
    ben.page.goto(ada.challenge("Ego Duel", hp=30, first=1))
    ben.follow("Build a fighter of your own")
    ben.page.get_by_label("Your name").fill("Ben")
    ben.page.get_by_label("Fighter's name").fill("Quill")
    for path, value in SHEET.items():
        ben.set(path, value)
    expect(ben.page.locator("output")).to_have_text(["0 points left", "8 levels left"])
    ben.press("Save and join")
    bens_ep = ada.page.locator("#bar-1 [data-meter=ep]")

    def take_turn(action):
        player = whose_move(ben, ada)
        player.set("action", action)
        player.post("A pause.")

    def gather_ego():
        for action in ("self_assure", "wait") * 2:
            take_turn(action)
        whose_move(ben, ada)

    gather_ego()
    expect(bens_ep).to_have_text("EP 32")
    for path, value in {"stance": "aggressive", "brace": True, "action": "chain", "chain.0.move": "unique"}.items():
        ben.set(path, value)
    ben.page.locator("[name=add]").click()
    ben.settle()
    ben.sees("Power 1: 3 EP, 14 left", "#prompt")
    server.load_the_dice(ben.fight, (7, 7))
    ben.post("Two blows, and a raised guard.")
    ada.sees("Last Word", "#post-5")
    ada.sees("Last Word", "#brief")
    ada.sees("Aggressive", "#bar-1")
    expect(bens_ep).to_have_text("EP 14")

    take_turn("wait")
    gather_ego()
    for path, value in {"stance": "final", "action": "chain", "chain.0.move": "finisher"}.items():
        ben.set(path, value)
    server.load_the_dice(ben.fight, (7, 7), (ADAS_SHEET["skill"], 1))
    ben.post("Enough.")
    ada.sees("Full Stop", "#ending")
    expect(bens_ep).to_have_text("EP 0")
    ben.sees("The stage is yours", "#brief")
    ben.say("The page turns.")
    ada.sees("The page turns.", ".post.stage")
