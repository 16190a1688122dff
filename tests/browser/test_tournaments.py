import pytest
from playwright.sync_api import expect


def hold(organiser, title, format="Single elimination"):
    """Returns the entry link."""
    organiser.page.goto("/lobby/")
    organiser.follow("Tournaments")
    organiser.follow("Hold a tournament")
    name_oneself(organiser)
    organiser.page.get_by_label("Title").fill(title)
    organiser.choose(format)
    organiser.press("Open it for entries")
    return organiser.page.get_by_label("The entry link").input_value()


def enter(player, link):
    player.page.goto(link)
    player.follow("Enter a fighter")
    name_oneself(player)
    player.press("Enter")
    player.sees("You have entered")


def name_oneself(person):
    if person.page.get_by_label("Your name").count():
        person.page.get_by_label("Your name").fill(person.name)


def fight(winner, loser):
    """From their brackets, and back."""
    for player in (winner, loser):
        player.follow("Your match is ready")
        player.press("Take your place")
    loser.open("Concede…")
    loser.press("Concede the fight")
    for player in (winner, loser):
        player.follow("Back to the bracket")


@pytest.mark.long
def test_a_five_player_cup_goes_from_sign_up_to_its_champion(person):
    players = {name: person(name) for name in ("Ada", "Ben", "Cy", "Dee", "Eli")}
    ada, reader, offline = players["Ada"], person("Reader"), person("Offline")
    link = hold(ada, "The Spring Cup")
    reader.page.goto("/lobby/tournaments/")
    reader.follow("The Spring Cup")
    for player in players.values():
        enter(player, link)
    reader.sees("5 of up to 128")
    ada.follow("Start it")
    ada.press("Start the tournament")
    offline.page.goto(link)
    offline.block_sockets()

    for number in range(1, 5):
        match = reader.page.locator(f"#match-{number}")
        expect(match).to_contain_text("Taking their places")
        winner, loser = sorted(match.locator("small bdi").all_inner_texts(), reverse=True)
        fight(players[winner], players[loser])
        expect(match.locator(".won")).to_contain_text(winner)
    for each in (reader, offline, ada):
        each.sees("Eli", "#champion")
    assert reader.loads == 2

    reader.follow("Hide the results")
    expect(reader.page.locator(".won, #champion")).to_have_count(0)
    reader.follow("Show those of")
    expect(reader.page.locator(".won")).to_have_count(1)
    reader.follow("Match 1")
    reader.sees("concedes")
