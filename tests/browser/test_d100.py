import pytest
from playwright.sync_api import expect

from tests.browser.site import DESK, whose_move


def cast(player, ability):
    player.set("action", "cast")
    player.set("ability", ability)


@pytest.mark.long
def test_a_duel_with_a_critical_fate_upkeep_and_a_summon(person, server):
    ada, ben = person("Ada"), person("Ben", viewport=DESK)
    ada.open_challenge("Freeform d100")
    ada.choose("Vesper Quill")
    ben.join(ada.send_challenge(), "Moss Tanaka")

    cast(whose_move(ada, ben), "haste")
    ada.post("The second hand slows.")
    cast(whose_move(ada, ben), "spirit")
    ben.post("Something stirs in the stones.")
    ada.sees("Spirit", "#bar-1 .companion")

    whose_move(ada, ben).set("attacks.0.target", 1)
    server.load_the_dice(ada.fight, (100, 3))
    ada.post("She is simply there.")
    ben.sees("Haste", "#post-3 .referee")
    expect(ben.page.locator("#bar-1 .tag").first).to_be_visible()

    whose_move(ada, ben).sees("critical", "#prompt")
    hp = ada.page.locator("#bar-1 [data-meter=hp]").inner_text()
    ben.set("answers.0.critical", "knockdown")
    ben.set("answers.0.fate", True)
    ben.sees("you cannot attack", "#prompt .error")
    ben.set("action", "pass")
    ben.post("He goes down, and luck breaks his fall.")
    expect(ada.page.locator("#bar-1 [data-meter=fate]")).to_have_text("Fate 1/3")
    expect(ada.page.locator("#bar-1 [data-meter=hp]")).to_have_text(hp, use_inner_text=True)

    whose_move(ada, ben).set("drop", "haste")
    ada.set("action", "pass")
    ada.post("She lets time go.")
    expect(ben.page.locator("#bar-0")).not_to_contain_text("Haste")

    ben.open("Concede…")
    ben.press("Concede the fight")
    ada.press("Continue the story")
    ben.follow("The next chapter is on offer")
    ben.press("Continue the story")
    expect(ada.page.locator("#bar-1 [data-meter=fate]")).to_have_text("Fate 1/3")


@pytest.mark.long
def test_two_against_two_with_one_player_running_a_whole_side(person):
    ada, ben, cy = person("Ada"), person("Ben"), person("Cy", viewport=DESK)
    ada.open_challenge("Freeform d100")
    ada.choose("Vesper Quill")
    for label in ("Fighters on the challenger's side", "Fighters against them"):
        ada.field(label).select_option("2")
        ada.settle()
    ada.set("round_limit", 1)
    invite = ada.send_challenge()
    ben.join(invite, "Dame Aurelie")
    cy.join(invite, "Moss Tanaka")
    ada.sees("Waiting for 1 more fighter", ".turn")
    cy.join(invite, "Brannoch Ember")

    whose_move(ada, ben, cy)
    cy.sees("Vesper Quill and Dame Aurelie to", ".turn")
    ben.page.route(lambda url: url == ben.page.url, lambda route: held.append(route), times=1)
    held = []
    ben.page.locator("#do-move").click()
    ada.post("Left!")
    cy.sees("Dame Aurelie to", ".turn")
    held[0].continue_()
    expect(cy.posts).to_have_count(2)

    for _ in range(2):
        assert whose_move(ada, ben, cy) == cy
        cy.post("We answer.")
    assert cy.page.locator(".post h2").all_text_contents()[2:] == ["Moss Tanaka", "Brannoch Ember"]
    ben.sees("round limit", "#ending")


def test_a_phone_shows_the_hp_of_all_eight_fighters_and_a_hit_to_answer(person):
    ada = person("Ada")
    ada.open_challenge("Freeform d100")
    for label in ("Fighters on the challenger's side", "Fighters against them"):
        ada.field(label).select_option("4")
        ada.settle()
    invite = ada.send_challenge()
    for _ in range(7):
        ada.join(invite)
    whose_move(ada).set("attacks.0.fate", True)
    ada.post("No warning.")
    expect(ada.page.locator("#bar .tag.bad")).to_be_in_viewport()
    for seat in range(8):
        expect(ada.page.locator(f"#bar-{seat} [data-meter=hp]")).to_be_in_viewport(ratio=1)
