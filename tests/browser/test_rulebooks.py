import pytest
from playwright.sync_api import expect

from rulesets.rulebook import starter_text
from tests.browser.site import whose_move
from tests.server import Server

pytestmark = pytest.mark.long


def open_challenge(person, starter):
    person.open_challenge("More…")
    person.follow(starter)
    person.follow("Fight by these rules")


def seal(person, text, action):
    person.set("action", action)
    person.reach(person.box)
    person.box.fill(text)
    person.page.locator("#do-move").click()
    person.sees(f": {action.title()}", "#sealed")
    expect(person.box).to_have_value("")
    assert person.page.locator("#words").text_content() == ""
    person.settle()


def test_three_judges_mark_a_fight_in_secret(person):
    ada, ben, judges = (
        person("Ada"),
        person("Ben"),
        [person("Jo"), person("Kit"), person("Lou", java_script_enabled=False)],
    )
    open_challenge(ada, "Judged")
    for option, value in {"rounds": 1, "judges": 3, "least_words": 4}.items():
        ada.set(option, value)
    ben.join(ada.send_challenge())
    link = ada.page.get_by_label("The judges' link").input_value()
    for judge in judges:
        judge.page.goto(link)
        judge.page.get_by_label("Your name").fill(judge.name)
        judge.press("Join as a judge")
    expect(ada.page.locator("#judge-invite")).to_have_count(0)

    ada.box.fill("She swings.")
    ada.sees("2 words · 2 more needed", "#words")
    ada.post("She swings at his ribs.")
    whose_move(ada, ben).post("He ducks under the blade.")
    judges[2].page.reload()
    for judge, marks in zip(judges, [(9, 4), (5, 6), (7, 7)], strict=True):
        judge.sees("Give your marks", "#brief")
        ben.sees("Waiting for Judge", "#bar")
        assert "So says" not in ben.page.content() + judge.page.content()
        for seat, mark in enumerate(marks):
            for heading in ("tactics", "writing", "fair_play"):
                judge.set(f"marks.{seat}.{heading}", mark)
        judge.box.fill(f"So says {judge.name}.")
        judge.press("Seal your marks")
        judge.sees(f"So says {judge.name}.", "#posts" if judge.name == "Lou" else "#sealed")
    for each in (ada, ben, judges[0]):
        each.sees("Ash wins on points", "#ending")
        expect(each.page.locator("#bar-0 .tag")).to_have_text("Marks · 63", use_inner_text=True)
        expect(each.posts.locator(".prose")).to_contain_text(["So says Jo.", "So says Kit.", "So says Lou."])


def test_a_secret_move_stays_sealed_across_a_restart(person, tmp_path, request):
    server = Server(tmp_path).start()
    request.addfinalizer(server.stop)
    ada, ben, reader = (person(name, server) for name in ("Ada", "Ben", "Reader"))
    frames = []
    for each in (ben, reader):
        each.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    open_challenge(ada, "Secret Moves")
    ben.join(ada.send_challenge())
    reader.page.goto(ada.share())
    seal(ada, "She dips her shoulder.", "guard")
    seal(ada, "", "feint")
    reader.sees("Sealed by Ash", "#bar")

    server.stop()
    server.start()
    ada.page.reload()
    ada.sees("She dips her shoulder.", "#sealed")
    assert any("Sealed by" in frame for frame in frames)
    assert "dips" not in "".join([*frames, ben.page.content(), reader.page.content()])
    ben.set("action", "guard")
    ben.reach(ben.box)
    ben.box.fill("He lifts his shield.")
    ben.press("Seal it")
    for each in (ada, ben, reader):
        expect(each.posts.locator(".prose")).to_have_text(["She dips her shoulder.", "He lifts his shield."])
        each.sees("HP 3", "#bar-1")
    ada.sees("Your turn", "#briefing")
    expect(ada.page.locator("#sealed")).to_be_hidden()
    assert "Traceback" not in server.log


def test_three_fight_each_for_themselves_under_a_rulebook_that_one_of_them_loaded(person):
    ada, *rivals = players = [person(name) for name in ("Ada", "Ben", "Cy")]
    text = starter_text("first-to-three").replace("hits >= 3", "hits >= 1")
    ada.open_challenge("More…")
    ada.follow("Make your own")
    ada.follow("Copy a system")
    ada.page.get_by_text("Or start blank").click()
    ada.press("Start blank")
    ada.follow("Text")
    for content in (text.replace("hits >=", "hist >="), text):
        ada.page.get_by_label("Or replace it with a file").set_input_files(
            {"name": "ours.toml", "mimeType": "text/plain", "buffer": content.encode()}
        )
        ada.press("Load the file")
        ada.sees("is loaded" if content == text else 'Did you mean "hits"?', "#state")
    ada.follow("Publish")
    ada.press("Publish")
    ada.follow("Fight by these rules")
    ada.field("Fighters against them").select_option("2")
    ada.settle()
    ada.field("Each for themselves").check()
    ada.settle()
    invite = ada.send_challenge()
    for rival in rivals:
        rival.join(invite)
    while mover := whose_move(*players):
        mover.sees("Attack · ", "#move-line")
        mover.post("A lunge at whoever is nearest.")
    for each in players:
        each.sees(" wins", "#ending")
        expect(each.page.locator("#bar .side")).to_have_count(3)
    ada.follow("See the recap")
    expect(ada.page.locator(".luck")).to_have_count(3)


def test_at_the_open_table_counters_and_dice_ride_on_the_post(person):
    ada, ben = person("Ada"), person("Ben")
    open_challenge(ada, "Open Table")
    ada.open("Change the house rules")
    ada.press("Add counter")
    ada.set("counters.0.name", "HP")
    ada.set("counters.0.start", 10)
    ben.join(ada.send_challenge())
    ada.sees("Counters and dice", "#move-line")
    ada.set("roll", "2d6")
    ada.press("Add change")
    ada.set("changes.0.seat", 1)
    ada.set("changes.0.by", -3)
    ada.reach(ada.box)
    ada.post("A cut to the arm.")
    ben.sees("HP 7", "#bar-1")
    ben.sees("Your turn", "#briefing")
    ben.sees("2d6", "#post-1")
