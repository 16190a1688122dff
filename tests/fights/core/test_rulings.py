import pytest

from fights.core import challenges
from fights.core.changes import Refused
from fights.core.posting import Stale
from fights.core.rolling import free_roll
from fights.core.rulings import consent, proposals
from fights.models import Fight, Phase
from rulesets.registry import RULESETS
from tests.cast import ATTACK, RESIST, begun, fighter, fresh, guest, inputs, play_at_random, post, soup

TAKE_BACK = {"ruling": "take_back"}
WOUND = {"ruling": "meter", "seat": 1, "meter": "hp", "value": 3}


def propose(fight, player, ruling):
    consent.propose(fight_id=fight.pk, player=player, ruling=ruling, seen=fresh(fight).moves)


def answer(fight, player, agrees=True):
    consent.answer(fight_id=fight.pk, player=player, proposal_id=fight.proposals.last().pk, agrees=agrees)


def hp(fight):
    return [status.meters[0].value for status in fresh(fight).standing.fighters]


def outcomes(fight, reader):
    return [each.text for each in soup(reader.client.get(fight.get_absolute_url())).select(".outcome")]


@pytest.fixture
def rhea(db):
    return guest("Rhea")


@pytest.fixture
def refereed(ada, ben, rhea):
    fight = challenges.create_challenge(character=fighter(ada), title="T", options={"first": 0}, referee_name="Rhea")
    assert challenges.join(fight_id=fight.pk, character=fighter(ben, index=1)).phase == Phase.OPEN
    return challenges.join_as_referee(fight_id=fight.pk, player=rhea)


def test_a_ruling_applies_when_the_other_agrees_and_not_before(fight, ada, ben):
    propose(fight, ada, WOUND)
    answer(fight, ada)
    assert hp(fight) == [10, 10]
    answer(fight, ben)
    answer(fight, ben)
    assert (hp(fight), fresh(fight).moves, outcomes(fight, ben)) == ([10, 3], 1, ["Agreed."])
    with pytest.raises(Stale):
        post(fight, 0, ATTACK, seen=0)


def test_a_proposal_that_comes_to_nothing_stays_in_the_thread(fight, ada, ben):
    for player in (ben, ada):
        propose(fight, ada, WOUND)
        answer(fight, player, agrees=False)
    propose(fight, ben, WOUND)
    post(fight, 0, ATTACK)
    with pytest.raises(Refused, match="Lapsed"):
        answer(fight, ada)
    assert outcomes(fight, ada) == ["Declined.", "Withdrawn.", "Lapsed: the fight moved on."]
    assert hp(fight) == [10, 10]


def test_a_proposers_own_move_keeps_it_alive_unless_it_is_a_take_back(fight, ada, ben):
    propose(fight, ada, WOUND)
    post(fight, 0, ATTACK)
    answer(fight, ben)
    propose(fight, ben, TAKE_BACK)
    post(fight, 1, RESIST)
    assert outcomes(fight, ada) == ["Agreed.", "Lapsed: the fight moved on."]


def test_take_backs_reach_to_the_start_and_never_reuse_dice(fight, ada, ben):
    post(fight, 0, ATTACK)
    post(fight, 1, RESIST)
    for _ in range(2):
        propose(fight, ada, TAKE_BACK)
        answer(fight, ben)
    assert fresh(fight).state == fight.state
    post(fight, 0, ATTACK)
    post(fight, 1, RESIST)
    assert fresh(fight).dice_used == 4


def test_every_player_of_a_team_fight_must_agree(ada, ben, outsider):
    fight = begun(ada, ben, outsider, ruleset="d100", sides=(0, 1, 1))
    propose(fight, ada, {"ruling": "draw"})
    answer(fight, ben)
    assert fresh(fight).phase == Phase.LIVE
    answer(fight, outsider)
    assert fresh(fight).revealed_seed


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_record_with_every_kind_of_entry_still_verifies(ada, ben, ruleset, verify):
    fight = play_at_random(begun(ada, ben, ruleset=ruleset), moves=1)
    free_roll(fight_id=fight.pk, player=ada, seat=0, key="roll", notation="d4+2d6", label="luck")
    note = {"ruling": "note", "seat": 0, "text": "Soaked", "rounds": 2}
    for ruling in (TAKE_BACK, note, {"ruling": "skip"}, WOUND, TAKE_BACK, {"ruling": "award", "side": 1}):
        seat = {"seat": fresh(fight).standing.waiting[0]} if ruling == {"ruling": "skip"} else {}
        propose(fight, ada, ruling | seat)
        answer(fight, ben)
    assert fresh(fight).standing.result.winners == [1]
    assert verify(fight) == 0


def test_the_referees_link_is_not_for_a_player_and_dies_once_used(refereed, ada, outsider):
    with pytest.raises(Refused, match="own fight"):
        challenges.join_as_referee(fight_id=refereed.pk, player=ada)
    assert outsider.client.post(refereed.referee_path).status_code == 404


def test_a_referee_narrates_and_rules_alone_but_makes_no_move(refereed, rhea):
    url = refereed.get_absolute_url()
    form = inputs(soup(rhea.client.get(url)).select_one("#composer"))
    rhea.client.post(url, form | {"do": "concede"})
    rhea.client.post(url, form | {"do": "say", "text": "Thunder."})
    propose(refereed, rhea, WOUND)
    assert [(each.byline, each.text) for each in refereed.posts.all()] == [
        ("The referee", "Thunder."),
        ("A ruling", ""),
    ]
    assert hp(refereed) == [10, 3]


def test_a_referees_pause_holds_moves_until_the_referee_or_all_players_lift_it(refereed, ada, ben, rhea):
    propose(refereed, rhea, proposals.PAUSE)
    assert ada.client.post(f"/fights/{refereed.pk}/clock/", {"do": "resume"}, HTTP_HX_REQUEST="true").status_code == 409
    with pytest.raises(Refused, match="paused"):
        post(refereed, 0, ATTACK)
    propose(refereed, ada, proposals.RESUME)
    answer(refereed, ben)
    assert post(refereed, 0, ATTACK).moves == 1


def test_a_referee_sets_up_a_fight_between_others(rhea, ada, ben):
    url = "/challenge/pool/?referee"
    rhea.client.post(url, inputs(soup(rhea.client.get(url)).select_one("main form")) | {"title": "The final"})
    fight = Fight.objects.get()
    assert rhea.client.get(fight.invite_path).url == fight.get_absolute_url()
    forms = [inputs(soup(player.client.get(fight.invite_path)).select_one("main form")) for player in (ada, ben)]
    for player, form in zip((ada, ben), forms, strict=True):
        player.client.post(fight.invite_path, form)
    fight = fresh(fight)
    assert (fight.phase, fight.referee, [seat.player for seat in fight.cast]) == (Phase.LIVE, rhea, [ada, ben])


def test_a_player_whose_fighter_is_out_cannot_decline_but_can_withdraw(ada, ben, outsider):
    fight = begun(ada, ben, outsider, ruleset="d100", sides=(0, 1, 1))
    post(fight, 2, {"action": "concede"})
    propose(fight, outsider, {"ruling": "stop"})
    answer(fight, outsider, agrees=False)
    propose(fight, ada, {"ruling": "draw"})
    with pytest.raises(Refused, match="no say"):
        answer(fight, outsider, agrees=False)
    answer(fight, ben)
    assert outcomes(fight, ada) == ["Withdrawn.", "Agreed."]
