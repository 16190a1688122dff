"""Tournaments under players' rulebooks, with sealed moves and judges, as people come and go."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import SiteSettings
from fights.community.audience import chat, follows, reactions
from fights.community.lobby.blocks import block
from fights.community.moderation import rulebooks
from fights.community.moderation.bans import ban
from fights.community.privacy.archive import write_archive
from fights.community.privacy.deletion import delete_account
from fights.community.privacy.merging import merge_guest
from fights.community.search.results import Search
from fights.community.seasons.models import Season
from fights.community.tournaments import entering, organising
from fights.core.following import follow_changes
from fights.core.rulings import consent
from fights.exports.book.writing import write_book
from fights.models import Draft
from rulebooks.publishing import publish
from rulesets.rulebook import starter_text
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.mirrors.conftest import press, propose, sent, service  # noqa: F401
from tests.fights.community.tournaments.cups import Cup

SECRET = "Xylophones"


def everything_shown(player, cup, fight):
    watched = ("", "recap/", "chat/")
    paths = [cup.path, "/", "/notices/", "/following/", *(fight.watch_path + each for each in watched)]
    pages = [player.client.get(path) for path in (*paths, fight.get_absolute_url())]
    files = [ZipFile(BytesIO(b"".join(each))) for each in (write_archive(player), write_book(fight, story_only=False))]
    texts = [each.read(name).decode(errors="replace") for each in files for name in each.namelist()]
    return " ".join([*(page.text for page in pages), *texts, json.dumps(Caller(player).get(f"/tournaments/{cup.pk}"))])


def test_a_sealed_move_in_a_members_tournament_is_its_writers_alone(ada, ben, outsider):
    cup = Cup([ada, ben], ruleset="secret-moves").start()
    fight = cup.begin(1, 2)
    follows.follow_fight(fight=fight, player=outsider)
    SiteSettings.change(is_members_only=True)
    cast.post(fight, 0, {"action": "guard"}, SECRET)
    follow_changes()
    for reader in (ben, outsider, cup.organiser):
        assert SECRET not in everything_shown(reader, cup, cast.fresh(fight))
        assert not Search(SECRET, reader).posts.results
    assert SECRET in everything_shown(ada, cup, cast.fresh(fight))
    assert not outsider.notices.exists()
    for path in (cup.path, cup.row.invite_path, cup.row.judges_path, fight.watch_path):
        assert cup.row.title not in Client().get(path, follow=True).text

    cast.post(fight, 1, {"action": "guard"})
    follow_changes()
    assert Search(SECRET, outsider).posts.results
    assert outsider.notices.count() == 1


def test_words_that_were_sealed_go_back_to_the_draft_when_the_opponent_withdraws(ada, ben):
    cup = Cup([ada, ben], ruleset="secret-moves").start()
    cast.post(cup.begin(1, 2), 0, {"action": "guard"}, SECRET)
    entering.withdraw(tournament_id=cup.pk, player=ben)
    assert (cup.champion, Draft.objects.get(player=ada).text) == (1, SECRET)


GOINGS = {
    "banned": lambda player, other: ban(player=player),
    "deleted": lambda player, other: delete_account(player=player),
    "blocking": lambda player, other: block(blocker=player, blocked=other),
    "merged": lambda player, other: merge_guest(player, cast.member()),
}


@pytest.mark.parametrize("going", GOINGS)
def test_a_judged_final_ends_whatever_becomes_of_its_organiser_a_judge_and_a_follower(ada, ben, outsider, going):
    cup, judges = Cup([ada, ben], ruleset="judged", options={"rounds": 1, "judges": 2}), [cast.guest(n) for n in "JK"]
    for judge in judges:
        entering.join_as_judge(tournament_id=cup.pk, player=judge)
    fight = cup.start().begin(1, 2)
    cast.post(fight, 0, {}, "She swings."), cast.post(fight, 1, {}, "He ducks.")
    cast.mark(fight, judges[0], 1, 9)
    follows.follow_fight(fight=fight, player=outsider)
    chat.say(fight_id=fight.pk, player=outsider, key="k", text="Go on!")
    reactions.react(fight.pk, {reactions.Choice(outsider.pk, 1, "fire"): True})
    GOINGS[going](judges[0], ada)
    for player in (outsider, cup.organiser) if going != "merged" else ():
        GOINGS[going](player, ada)
    if going != "merged":
        entering.join_as_judge(tournament_id=cup.pk, player=(late := cast.guest("L")))
        cast.mark(fight, late, 1, 9)
    cast.mark(fight, judges[1], 2, 8)
    assert cup.champion == 2
    assert "Champion of The Spring Cup" in everything_shown(ben, cup, cast.fresh(fight))


@pytest.mark.parametrize("going", ["banned", "deleted"])
def test_a_spare_judge_takes_the_place_of_one_who_has_left_the_site(ada, ben, going):
    cup = Cup([ada, ben], ruleset="judged", options={"rounds": 1, "judges": 1})
    for name in "JK":
        entering.join_as_judge(tournament_id=cup.pk, player=cast.guest(name))
    fight = cup.start().begin(1, 2)
    cast.post(fight, 0, {}, "She swings."), cast.post(fight, 1, {}, "He ducks.")
    follow_changes()
    GOINGS[going](fight.panel[0].player, ada)
    follow_changes()
    spare = cup.row.panellists.get().player
    assert spare.notices.filter(fight=fight).exists()
    cast.mark(fight, spare, 1, 9)
    assert cup.champion == 2


def test_a_hidden_rulebooks_name_leaves_its_tournaments_and_seasons(ada):
    book = publish(author=ada, text=starter_text("secret-moves").replace('name = "', f'name = "{SECRET} ', 1))
    today, cup = timezone.localdate(), Cup(2, ruleset=book.key).start()
    season = Season.objects.create(name="S", ruleset=book.key, ruleset_name=book.name, starts_on=today, ends_on=today)
    fight = cup.begin(1, 2)
    rulebooks.hide(book)
    paths = (cup.path, fight.watch_path, season.get_absolute_url(), "/lobby/seasons/")
    assert [path for path in paths if SECRET in Client().get(path).text] == []
    rulebooks.restore(book)
    assert [path for path in paths if SECRET not in Client().get(path).text] == []


def test_a_mirror_tells_of_a_match_that_was_ended_from_outside(ada, ben, sent):  # noqa: F811
    cup = Cup([ada, ben]).start()
    fight = cup.begin(1, 2)
    propose(fight, ada), press(fight, ben, "Agree"), sent()
    organising.call_off(**cup.by)
    assert "has called the tournament off" in "".join(sent())


def test_a_guests_proposal_still_stands_in_their_account(ada, ben):
    cup = Cup([ada, ben]).start()
    fight = cup.begin(1, 2)
    consent.propose(fight_id=fight.pk, player=ada, ruling={"ruling": "award", "side": 1}, seen=fight.moves)
    merge_guest(ada, cast.member())
    consent.answer(fight_id=fight.pk, player=ben, proposal_id=fight.proposals.get().pk, agrees=True)
    assert cup.champion == 2


@pytest.mark.parametrize("allows_spectators", [False, True])
def test_a_members_site_shows_a_stranger_at_most_a_matchs_own_link(ada, ben, allows_spectators):
    cup = Cup([ada, ben], ruleset="secret-moves").start()
    cast.post(fight := cup.begin(1, 2), 0, {"action": "guard"}, SECRET)
    SiteSettings.change(is_members_only=True, allows_spectators=allows_spectators)
    bracket, thread = (Client().get(path, follow=True).text for path in (cup.path, fight.watch_path))
    assert (cup.row.title in bracket, cup.row.title in thread, SECRET in thread) == (False, allows_spectators, False)
    assert "a reader must log in" in ada.client.get(f"{cup.path}share/").text
