import pytest
from django.urls import reverse

from fights.core import rematches
from fights.core.changes import Refused
from fights.models import Block, Fight, Phase
from tests import cast
from tests.fights.community.lobby.visits import complaint, listed, offer, public, send_challenge, take_up, watchable


def block(player, other):
    return player.client.post(reverse("block", kwargs={"pk": other.pk}), follow=True)


def test_a_block_hides_both_from_each_other_until_its_maker_lifts_it(ada, ben, outsider):
    for player in (ada, ben):
        offer(player, player.name), public(player, outsider, player.name)

    def seen_by(player):
        assert listed(player.client) == watchable(player.client)
        return listed(player.client)

    block(ada, ben)
    ben.client.post(f"/blocks/{ada.pk}/lift/")
    assert [seen_by(player) for player in (ada, ben, outsider)] == [["Ada"], ["Ben"], ["Ben", "Ada"]]
    assert "Ada" not in cast.soup(ben.client.get("/blocks/")).main.text
    ada.client.post(f"/blocks/{ben.pk}/lift/")
    assert seen_by(ada) == seen_by(ben) == ["Ben", "Ada"]


def test_neither_can_challenge_or_join_the_other(ada, ben):
    block(ada, ben)
    for player, other in [(ada, ben), (ben, ada)]:
        page = send_challenge(player, audience="player", opponent_name=other.name, namesake=other.pk)
        assert "No player called" in complaint(page)
        with pytest.raises(Refused, match="cannot be challenged"):
            offer(player, challenged=other)
        fight = offer(player, referee_name="Anyone")
        for link in (fight.invite_path, f"{fight.invite_path}build/", fight.referee_path):
            assert complaint(other.client.get(link)) == "This fight is not open to you."
        with pytest.raises(Refused, match="not open to you"):
            take_up(fight, other)


def test_what_waited_between_them_is_called_off_and_a_fight_goes_on_without_a_rematch(ada, ben, fight):
    waiting, for_others = offer(ben, challenged=ada), offer(ben)
    block(ada, ben)
    assert [cast.fresh(each).phase for each in (waiting, for_others, fight)] == ["called_off", "open", "live"]
    cast.post(fight, 0, {"action": "concede"})
    with pytest.raises(Refused, match="not open to you"):
        rematches.rematch(fight_id=fight.pk, player=ben)
    assert Fight.objects.filter(phase=Phase.OPEN).get() == for_others


def test_looking_at_the_page_blocks_nobody_and_blocking_twice_is_once(ada, ben):
    assert "Block Ben?" in cast.soup(ada.client.get(f"/blocks/{ben.pk}/")).h1.text
    assert "yourself" in complaint(block(ada, ada))
    assert not Block.objects.exists()
    block(ada, ben), block(ada, ben)
    assert Block.objects.get().blocked == ben
