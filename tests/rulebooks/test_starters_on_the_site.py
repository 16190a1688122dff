"""What a newcomer to the starters is shown."""

import pytest

from fights.core.exchange import exchange
from fights.practice.sparring.starting import start_sparring
from rulesets import rulebook
from rulesets.cues.suggestion import suggested_move
from rulesets.words import label_for_amount
from tests import cast
from tests.fights.community.lobby.visits import form_at
from tests.fights.pages.writer import Writer
from tests.rulesets.rulebook.books import DUEL, book, fight


@pytest.mark.parametrize("key", rulebook.PLAYABLE_STARTERS)
def test_three_strangers_get_three_names_and_a_move_line_that_names_the_move(key, ada, ben, outsider):
    melee = cast.challenge(ada, key, (0, 1, 2))
    for player in (ben, outsider):
        player.client.post(melee.invite_path, form_at(player.client, melee.invite_path))
    melee = cast.fresh(melee)
    assert melee.names == ["Ash", "Briar", "Cedar"]
    mover = (ada, ben, outsider)[melee.seats_owing[0]]
    assert Writer(mover, melee).says("#move-words") not in ("", "Act")


def test_a_lone_action_is_named_in_a_duel(ada, ben):
    assert Writer(ada, cast.begun(ada, ben, ruleset="first-to-three", first=0)).says("#move-words") == "Attack"


def test_only_a_meter_with_a_ceiling_has_a_bar(ada, ben):
    counted = cast.begun(ada, ben, ruleset="open-table", counters=[{"name": "HP", "start": 10}])
    others = (cast.begun(ada, ben, ruleset=key) for key in ("first-to-three", "roll-and-table"))
    assert [len(Writer(ada, each).page.select("#bar .level")) for each in (counted, *others)] == [0, 0, 2]


@pytest.mark.parametrize(
    ("text", "action"), [("I lunge at him.", "strike"), ("She feints left.", "feint"), ("I fake a punch.", "feint")]
)
def test_only_a_feint_suggests_one(text, action):
    duel = fight(rulebook.starter("secret-moves"))
    assert suggested_move(duel.ruleset, duel.state, 0, {}, text).move == {"action": action}


def test_sparring_under_judges_says_first_that_it_will_be_a_draw(ada):
    room = start_sparring(player=ada, character=cast.fighter(ada, "judged"), options={})
    for path, says in (("/spar/judged/", True), (room.get_absolute_url(), True), ("/spar/open-table/", False)):
        assert ("will end in a draw" in ada.client.get(path).text) == says


@pytest.mark.parametrize(("dice", "words"), [((2, 5), "⟦1⟧ rolls higher"), ((3, 3), "The rolls tie")])
def test_a_contest_with_no_say_is_told_by_who_rolled_higher(dice, words):
    rules = book(DUEL + 'actions.push.steps = [{ roll = "pool", dice = "d6" }, { roll = "target.pool", dice = "d6" }]')
    pushed = fight(rules).play(0, "push", *dice)
    assert pushed.texts == ["Ash's pool roll", "Birch's pool roll"]
    assert [deed.words for deed in exchange(pushed.events).deeds] == [words]


def test_one_of_a_meter_is_singular():
    labels = ["Hits", "Touches", "Injuries", "Action points", "HP", "Stress", "Focus", "Chaos"]
    ones = ["Hit", "Touch", "Injury", "Action point", *labels[4:]]
    assert [[label_for_amount(amount, label) for label in labels] for amount in (1, 2)] == [ones, labels]
