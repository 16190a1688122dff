import pytest
from playwright.sync_api import expect


def test_a_stat_is_queried_and_a_ruling_is_agreed(duel):
    ada, ben = duel
    ada.post("She trips him, and calls it Technique.")
    ben.press("Query that stat")
    ada.sees("Take back the last move", "#proposal")
    ada.press("Agree")
    ben.sees("Isolde Varr to act", ".turn")
    ben.sees("Agreed.", "#post-2")

    ben.follow("Propose a ruling")
    for path, value in {"ruling": "note", "seat": 0, "text": "Soaked", "turns": 2}.items():
        ben.set(path, value)
    ben.press("Propose it")
    ada.press("Agree")
    ben.sees("Soaked · 2 turns", "#bar-0 .noted")


def test_a_referee_joins_narrates_pauses_and_awards(person):
    ada, ben, rhea = person("Ada"), person("Ben"), person("Rhea")
    ada.open_challenge("Opposed d20")
    ada.field("Referee").fill("Rhea")
    ben.join(ada.send_challenge())
    ben.sees("Waiting for the referee", ".turn")
    rhea.page.goto(ada.page.get_by_label("The referee's link").input_value())
    rhea.page.get_by_label("Your name").fill("Rhea")
    rhea.press("Join as referee")

    rhea.say("Thunder rolls.")
    ben.sees("The referee", "#post-1")
    rhea.press("Pause")
    ada.sees("Paused by the referee", ".turn")
    rhea.follow("Make a ruling")
    rhea.set("ruling", "award")
    rhea.set("side", 1)
    rhea.press("Make the ruling")
    ada.sees("Tor Hallam wins by a ruling", "#ending")


@pytest.mark.long
def test_a_deadline_passes_while_the_server_is_down_and_the_one_who_waits_chooses(person, server):
    ada, ben = person("Ada"), person("Ben", timezone_id="Asia/Tokyo")
    ada.open_challenge("Opposed d20")
    ada.set("first", 0)
    ada.field("Time for each turn").select_option("1 day")
    ben.join(ada.send_challenge())
    deadlines = [each.page.locator("#deadline time") for each in (ada, ben)]
    assert deadlines[0].get_attribute("datetime") == deadlines[1].get_attribute("datetime")
    assert deadlines[0].inner_text() != deadlines[1].inner_text()

    def run_out():
        server.sql("UPDATE fights_fight SET deadline = datetime('now', '-1 minute') WHERE id = ?", ada.fight)

    server.stop()
    run_out()
    server.start()
    ada.sees("was due", "#deadline")
    expect(ada.page.locator("#clock")).to_have_count(0)
    ben.press("Give more time")
    ada.sees("More time for Isolde Varr: 1 day.")
    run_out()
    ben.page.locator("#claim summary").click()
    ben.press("Claim it now")
    ada.sees("Tor Hallam wins", "#ending")
