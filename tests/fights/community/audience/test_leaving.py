from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from fights.community.lobby.blocks import block
from fights.community.moderation.bans import ban
from fights.community.privacy.deletion import delete_account
from fights.community.privacy.merging import merge_guest
from fights.community.privacy.tidying import idle_guests
from fights.core.following import follow_changes
from fights.models import Block
from tests import cast
from tests.fights.community.audience.doings import follow, label, lines, react, say

ENDINGS = {
    "blocked": lambda sam, player: block(blocker=player, blocked=sam),
    "blocking": lambda sam, player: block(blocker=sam, blocked=player),
    "banned": lambda sam, player: ban(player=sam),
    "deleted": lambda sam, player: delete_account(player=sam),
}


def take_part(player, fight):
    return [react(player.client, fight), say(player.client, fight, f"By {player}."), follow(player.client, fight)]


@pytest.mark.parametrize("how", ENDINGS)
def test_all_that_they_put_there_goes_and_others_stays(shown, sam, outsider, ben, how):
    take_part(sam, shown), take_part(outsider, shown)
    follow_changes()
    ENDINGS[how](sam, ben)
    assert (label(Client(), shown), lines(Client(), shown)) == ("🔥 1", ["By Olga."])
    assert [each.player for each in shown.followed_by.all()] == [outsider]
    assert not shown.notices.filter(player=sam.pk).exists()


def test_someone_across_a_block_with_a_player_cannot_take_part(shown, sam, ben):
    block(blocker=ben, blocked=sam)
    assert all("but not take part" in reply.text for reply in take_part(sam, shown))
    assert (label(Client(), shown), lines(Client(), shown), shown.followed_by.count()) == ("", [], 0)


def test_a_spectator_blocks_another_from_their_line_and_neither_reads_the_other(shown, sam, outsider):
    take_part(sam, shown), take_part(outsider, shown)
    page = cast.soup(outsider.client.get(f"{shown.watch_path}chat/2/"))
    assert outsider.client.post(f"/blocks/{sam.pk}/?line=guessed").status_code == 404
    outsider.client.post(page.find("a", string="Block its writer")["href"])
    assert Block.objects.get().blocked == sam
    seen = [lines(client, shown) for client in (sam.client, outsider.client, Client())]
    assert seen == [["By Sam."], ["By Olga."], ["By Sam.", "By Olga."]]
    assert "By Sam." not in outsider.client.get(f"{shown.watch_path}news.json?audience=4").text


def test_a_guest_and_their_account_count_as_one(shown, sam, outsider):
    take_part(sam, shown), take_part(outsider, shown)
    merge_guest(sam, outsider)
    assert (label(Client(), shown), shown.followed_by.count(), outsider.chat_lines.count()) == ("🔥 1", 1, 2)


def test_a_guest_in_an_audience_is_not_cleared_away(shown, sam, outsider):
    follow(sam.client, shown)
    long_ago = timezone.now() - timedelta(days=99)
    Player.objects.update(date_joined=long_ago, last_login=long_ago)
    assert list(idle_guests()) == [outsider]
