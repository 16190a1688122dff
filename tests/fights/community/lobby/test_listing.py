from fights.community.notices.models import Kind, Notice
from fights.core import challenges, rematches
from fights.models import Fight
from tests import cast
from tests.fights.community.lobby.visits import complaint, form_at, offer, public, send_challenge, take_up, watchable


def say(player, fight, answer):
    return player.client.post(f"{fight.get_absolute_url()}share/", {"listing": answer}, follow=True)


def test_a_fight_is_listed_once_all_its_players_agree(ada, ben, fight, client):
    challenges.set_watch_link(fight_id=fight.pk, shared=True)
    say(ada, fight, "agree"), say(ada, fight, "agree")
    assert watchable(client) == []
    assert Notice.objects.get(kind=Kind.PROPOSAL).player == ben
    say(ben, fight, "agree")
    [row] = cast.soup(client.get("/lobby/watch/")).select("#listing li a")
    assert "you are watching" in client.get(row["href"]).text


def test_players_can_agree_as_they_sit_down(ada, ben, client):
    send_challenge(ada, agrees_to_listing="on")
    invite = Fight.objects.get().invite_path
    assert watchable(client) == []
    ben.client.post(invite, form_at(ben.client, invite, agrees_to_listing="on"))
    assert watchable(client) == ["The bridge"]


def test_to_accept_in_the_lobby_is_not_to_agree(ada, ben, client):
    invite = offer(ada, agrees_to_listing=True).invite_path
    ben.client.post(invite, form_at(ben.client, invite))
    assert (Fight.objects.get().phase, watchable(client)) == ("live", [])


def test_any_player_can_withdraw_and_the_listed_link_dies(ada, ben, client):
    fight = public(ada, ben)
    say(ben, fight, "withdraw")
    assert (watchable(client), client.get(fight.watch_path).status_code) == ([], 404)


def test_after_the_link_is_revoked_everyone_is_asked_again(ada, ben, client):
    fight = public(ada, ben)
    challenges.set_watch_link(fight_id=fight.pk, shared=False)
    say(ada, fight, "agree")
    assert watchable(client) == []


def test_a_referee_has_no_say(ada, ben, outsider):
    fight = take_up(offer(ada, referee_name="Olga"), ben)
    challenges.join_as_referee(fight_id=fight.pk, player=outsider)
    assert "for the players" in complaint(say(outsider, fight, "agree"))


def test_live_fights_come_first_and_a_rematch_is_private(ada, ben, client):
    older, _, ended = (public(ada, ben, title) for title in ("older", "newer", "ended"))
    cast.post(older, 0, text="Still here.")
    cast.post(ended, 0, {"action": "concede"})
    for player in (ada, ben):
        rematches.rematch(fight_id=ended.pk, player=player)
    assert watchable(client) == ["older", "newer", "ended"]
