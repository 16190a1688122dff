import pytest
from playwright.sync_api import expect

from tests.browser.site import DESK, whose_move

SHARED_PARTS = ("#bar", "#opening", "#posts", "#ending", "#sheets", "#dice")


def shared_text(page):
    return [" ".join(page.locator(part).text_content().split()) for part in SHARED_PARTS]


def strike(player):
    """Whatever hurts soonest."""
    if player.page.locator("[name$='.stat']").count():
        player.set("stat", "attack")
    if player.page.get_by_label("Strong attack").count():
        player.set("strong", True)
    player.post(f"{player.name} presses on.")


@pytest.mark.parametrize("ruleset", ["Opposed d20", "Dice Pool"])
@pytest.mark.long
def test_two_players_fight_to_a_knockout_with_a_spectator_and_a_restart(person, server, ruleset):
    ada, ben, cy = person("Ada"), person("Ben"), person("Cy", viewport=DESK)
    ben.join(ada.challenge(ruleset))
    cy.page.goto(ada.share())
    ben.sees("1 watching")
    loads = [each.loads for each in (ada, ben, cy)]

    strike(whose_move(ada, ben))
    cy.sees("presses on")
    server.stop()
    cy.sees("Offline", "#connection")
    cy.context.set_offline(True)
    server.start()
    for _ in range(400):
        if not (player := whose_move(ada, ben)):
            break
        strike(player)
        cy.context.set_offline(False)

    ben.say("Well fought.")
    for each in (ada, ben, cy):
        each.sees("Well fought.")
        each.sees("by knockout", "#ending")
        expect(each.page.locator("#connection")).to_be_empty()
    assert [each.loads for each in (ada, ben, cy)] == loads

    updated = shared_text(cy.page)
    cy.page.goto(f"{cy.page.url}?post={cy.posts.count()}")  # or a finished fight would open at its start
    while cy.page.locator("#older").count():
        cy.follow("Older posts")
    cy.page.locator(".to-latest").click()
    expect(cy.page.locator(".headline")).to_be_visible()
    assert shared_text(cy.page) == updated


def test_news_never_disturbs_someone_who_is_writing(duel):
    ada, ben = duel
    ben.box.fill("Half a thought")
    ada.post("A lunge.")
    ben.sees("Roll to resist")
    ben.page.keyboard.type(", and the rest.")
    expect(ben.box).to_have_value("Half a thought, and the rest.")


def test_resisting_shows_the_roll_and_goes_straight_on_to_the_turn(duel):
    ada, ben = duel
    ada.post("A lunge.")
    whose_move(ben, ada).post()
    assert ben.page.locator("#post-2 .sign").all_text_contents() == ["🎲", "🎲", "⚔️", "💥", "❤️"]
    expect(ben.page.locator("#post-2 .referee")).to_be_in_viewport()
    ben.sees("Tell it, then make your own move.", "#brief")


def test_a_double_click_and_a_lost_reply_each_make_one_post(duel):
    ada, ben = duel
    ada.box.fill("Once.")
    ada.page.locator("#do-move").dblclick()
    ben.sees("Once.")
    ada.settle()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    ada.page.route(lambda url: url == ada.page.url, lose_the_reply, times=1)
    ada.say("And once more.")
    assert ada.page.locator(".post .prose").all_text_contents() == ["Once.", "And once more."]


def test_revoking_the_link_shuts_a_spectator_out(duel, person):
    ada, _ = duel
    cy = person("Cy")
    cy.page.goto(ada.share())
    ada.sees("1 watching")
    ada.press("Share")
    ada.press("Revoke the link")
    cy.sees("no longer live", "#connection")
    words, sheets = (cy.page.locator(each).bounding_box() for each in ("#connection", "#open-sheets"))
    assert words["x"] + words["width"] <= sheets["x"]
    assert cy.page.reload().status == 404


def test_conceding_and_a_rematch(duel):
    ada, ben = duel
    ben.open("Concede…")
    ben.press("Concede the fight")
    ada.sees("You won. Write how it ends.")
    ada.press("Offer a rematch")
    ben.follow("A rematch is on offer")
    ben.press("Accept the rematch")
    ada.sees("Your turn")


def test_a_duel_works_without_javascript(person):
    ada, ben = person("Ada"), person("Ben", java_script_enabled=False)
    ben.join(ada.challenge("Opposed d20", first=1))
    ben.box.fill("A glare.")
    ben.set("action", "intimidate")
    ben.press("Update")
    ben.press("Post")
    ada.sees("A glare.")
    ada.sees("tries to intimidate, using Presence")
