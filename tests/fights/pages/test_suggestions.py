import pytest

from tests import cast
from tests.fights.pages.writer import Writer


def write(writer, text):
    return writer.update({"text": text}).says("#move-words")


@pytest.fixture
def writer(ada, ben):
    return Writer(ada, cast.begun(ada, ben, ruleset="pool", first=0))


def test_the_stat_follows_the_story_and_says_why(writer):
    at_first = write(writer, "Hello.")
    assert writer.says("#suggestion") == ""
    assert write(writer, "I try to dodge").startswith("Defence")
    assert writer.says("#suggestion") == "“dodge” suggests Defence."
    assert write(writer, "I try to dodge, then charge").startswith("Weight")
    assert (write(writer, "Hello again."), writer.says("#suggestion")) == (at_first, "")


def test_a_choice_stands_through_redraws_and_a_reload(writer):
    write(writer, "I dodge")
    writer.enter({"move0.stat": "speed"}).save()
    for text in ("I punch", "I run", "I run and punch"):
        assert write(writer, text).startswith("Speed")
    writer.reload()
    assert write(writer, "I charge").startswith("Speed")


def test_a_suggestion_does_not_become_a_choice_by_a_reload(writer):
    write(writer, "I dodge")
    writer.save()
    writer.reload()
    assert write(writer, "I charge").startswith("Weight")


def test_a_post_takes_the_move_that_its_writer_saw(writer):
    write(writer, "I dodge")
    writer.enter({"text": "I dodge, then charge"}).post()
    assert writer.fight.posts.get().move["stat"] == "defence"


def test_the_words_choose_the_action_and_only_what_was_not_picked(ada, fight):
    writer = Writer(ada, fight)
    assert write(writer, "I grab your collar.") == "Grab · Strength"
    writer.update({"move0.action": "attack"})
    assert write(writer, "I grab your collar, and smash you down.") == "Attack · Strength"
    assert write(writer, "I lunge.") == "Attack · Technique"


def test_no_suggestion_takes_away_a_pick_by_changing_the_action(ada, fight):
    writer = Writer(ada, fight).update({"move0.strong": "on"})
    line = write(writer, "I grab your collar.")
    assert (line.startswith("Attack"), line.endswith("Strong attack")) == (True, True)


def test_to_pick_a_detail_of_a_suggested_move_is_to_accept_it(ada, fight):
    writer = Writer(ada, fight)
    assert write(writer, "Use a Skill!").startswith("Use a skill")
    other = writer.page.select_one("[name='move0.attribute']:not([checked])")["value"]
    writer.update({"move0.attribute": other})
    assert write(writer, "Never mind what I do.") == f"Use a skill · {other.title()}"


def test_a_moves_own_name_picks_it_within_a_row(ada, ben):
    fight = cast.begun(ada, ben, ruleset="d100")
    writer = Writer((ada, ben)[fight.standing.waiting[0]], fight)
    last = writer.page.select("[name$='.attacks.0.with']:not([disabled])")[-1]
    name = last.find_next("span").text
    assert write(writer, f"I let fly with my {name}.") == f"Attack · {name}"
    writer.post()
    assert fight.posts.get().move["attacks"][0]["with"] == last["value"]


def test_the_cue_can_be_asked_for_alone_and_only_by_a_player(writer, outsider):
    address, inputs = f"{writer.address}cue/", writer.inputs | {"text": "She parries"}
    choices = writer.client.post(address, inputs).json()["choices"]
    assert (choices["move0.stat"], choices["cue"]) == (["defence"], ["“parries” suggests Defence."])
    assert outsider.client.post(address, inputs).status_code == 404


def test_a_page_gets_its_desk_only_if_the_words_suggest_another_move(ada, writer):
    def ask(text, version):
        inputs = writer.inputs | {"text": text, "desk": version}
        return ada.client.post(f"{writer.address}cue/", inputs, headers={"HX-Request": "true"})

    version = cast.fresh(writer.fight).version
    assert cast.soup(ask("I dodge", version)).select_one("#move-words").text.startswith("Defence")
    write(writer, "I dodge")
    assert ask("I dodge, and then I parry", version).json()["reason"].endswith("suggests Defence.")
    assert ask("I charge", version - 1).status_code == 409
