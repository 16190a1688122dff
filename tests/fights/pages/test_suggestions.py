import pytest

from tests import cast


class Writer:
    """Ada at her composer, sending its inputs back as a browser would."""

    def __init__(self, player, fight):
        self.client, self.address, self.fight = player.client, fight.get_absolute_url(), fight
        self.reload()

    def reload(self):
        self.show(self.client.get(self.address))

    def show(self, response):
        self.page = cast.soup(response)
        self.inputs = cast.inputs(self.page.select_one("#composer"))

    def write(self, text):
        self.show(self.client.post(self.address, self.inputs | {"text": text, "update": "1"}))
        return self.inputs.get("move0.stat"), " ".join(self.page.select_one("#suggestion").text.split())


@pytest.fixture
def writer(ada, ben):
    return Writer(ada, cast.begun(ada, ben, ruleset="pool", first=0))


def test_the_stat_follows_the_story_and_says_why(writer):
    assert writer.write("Hello.") == (None, "")
    stat, why = writer.write("I try to dodge")
    assert stat == ["defence"]
    assert why.startswith("“dodge” suggests this move.")
    assert writer.write("I try to dodge, then charge")[0] == ["weight"]


def test_a_choice_stands_through_redraws_and_a_reload(writer):
    writer.write("I dodge")
    writer.inputs["move0.stat"] = ["speed"]
    writer.client.post(f"{writer.address}draft/", writer.inputs)
    assert writer.write("I punch") == (["speed"], "")
    assert writer.write("I run")[0] == writer.write("I run and punch")[0] == ["speed"]
    writer.reload()
    assert writer.write("I charge")[0] == ["speed"]


def test_a_suggestion_does_not_become_a_choice_by_a_reload(writer):
    writer.write("I dodge")
    writer.client.post(f"{writer.address}draft/", writer.inputs)
    writer.reload()
    assert writer.write("I charge")[0] == ["weight"]


def test_a_post_takes_the_stat_that_its_writer_saw(writer):
    writer.write("I dodge")
    writer.client.post(writer.address, writer.inputs | {"text": "I dodge, then charge", "do": "move"})
    assert writer.fight.posts.get().move["stat"] == "defence"


def test_a_suggestion_replaces_a_stat_that_was_only_the_initial_one(ada, fight):
    writer = Writer(ada, fight)
    writer.write("I smash it, and glare")
    assert writer.inputs["move0.attribute"] == ["strength"]  # an attack cannot be made with Presence


def test_the_cue_can_be_asked_for_alone_and_only_by_a_player(writer, outsider):
    address, inputs = f"{writer.address}cue/", writer.inputs | {"text": "She parries"}
    assert writer.client.post(address, inputs).json()["word"] == "parries"
    assert outsider.client.post(address, inputs).status_code == 404
