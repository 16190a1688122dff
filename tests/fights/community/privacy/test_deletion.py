import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import Player
from characters.models import Portrait
from fights.community.mirrors import consent
from fights.community.mirrors.models import Mirror
from fights.community.moderation import hiding
from fights.community.notices.models import Notice
from fights.community.notices.triggers import tell_of_challenge, tell_of_wish_to_list
from fights.community.privacy.deletion import delete_account
from fights.core import challenges, listing, rematches
from fights.models import Edit, Fight, Phase
from fights.practice.sparring.starting import start_sparring
from rulesets.registry import RULESETS
from tests import cast
from tests.fights.community.privacy.conftest import WEBHOOK, delete, downloaded


@pytest.mark.parametrize("ruleset", ["d20", "pool", "ego", "d100"])
def test_the_opponents_thread_is_stopped_and_still_reads_and_verifies(ada, ben, verify, ruleset):
    fight = cast.play_at_random(cast.begun(ada, ben, ruleset=ruleset), moves=3)
    assert fight.title in ada.client.get("/account/delete/").text
    assert "Your account is deleted" in delete(ada).text
    fight = cast.fresh(fight)
    assert (fight.phase, fight.revealed_seed, verify(fight)) == (Phase.OVER, fight.seed, 0)
    thread = cast.soup(ben.client.get(fight.get_absolute_url())).text
    assert all(words in thread for words in ("Move number 0.", "Move number 2.", "stopped the fight"))
    for page in ("/", *(fight.get_absolute_url() + rest for rest in ("recap/", "export/", "talk/", "mirror/"))):
        assert ben.client.get(page).status_code == 200
    assert f"fights/{fight.pk}.json" in downloaded(ben)
    assert ben.notices.filter(kind="result").exists()
    assert "has left the site" in ben.client.post(f"{fight.get_absolute_url()}rematch/", follow=True).text


def test_every_login_ends(ada, fight, monkeypatch, django_capture_on_commit_callbacks):
    other_browser, closed = Client(), []
    other_browser.force_login(ada)
    monkeypatch.setattr("fights.community.privacy.deletion.close_sockets_of", lambda player: closed.append(player.pk))
    with django_capture_on_commit_callbacks(execute=True):
        delete(ada)
    assert (get_user(ada.client).is_anonymous, get_user(other_browser).is_anonymous, closed) == (True, True, [ada.pk])
    assert Client().get(ada.resume_path).status_code == 404


def test_their_portraits_and_earlier_versions_go_and_others_stay(veteran):
    unrelated = Portrait.objects.create(webp=b"being uploaded")
    delete(veteran)
    assert list(Portrait.objects.all()) == [unrelated]
    assert [edit.text for edit in Edit.objects.all()] == ["Ben's first wording."]


def test_showing_a_hidden_post_again_does_not_bring_back_their_earlier_versions(veteran):
    post = veteran.fight.posts.get(number=1)
    hiding.hide(post)
    delete(veteran)
    hiding.restore(post)
    assert (post.text, post.edits.count()) == ("She lunges.", 0)


def test_a_fight_goes_on_without_its_referee_and_a_challenge_to_them_is_called_off(veteran, ben):
    delete(veteran)
    assert (cast.fresh(veteran.refereed).phase, cast.fresh(veteran.invited).phase) == (Phase.LIVE, Phase.CALLED_OFF)
    assert cast.play_at_random(veteran.refereed, moves=2).moves == 2
    for fight in (veteran.refereed, veteran.invited):
        assert ben.client.get(fight.get_absolute_url()).status_code == 200


def test_a_fight_with_nobody_left_in_it_goes(ada, ben, fight):
    cast.challenge(ada)
    start_sparring(player=ada, character=cast.fighter(ada), options={})
    delete(ada)
    assert list(Fight.objects.all()) == [fight]
    delete(ben)
    assert not Fight.objects.exists()


def test_a_finished_fight_keeps_its_result_and_an_offered_rematch_is_called_off(ada, ben, fight):
    cast.post(fight, 1, {"action": "concede"})
    result, offered = cast.fresh(fight).headline, rematches.rematch(fight_id=fight.pk, player=ben)
    delete(ada)
    assert (cast.fresh(fight).headline, cast.fresh(offered).phase) == (result, Phase.CALLED_OFF)


def test_their_consents_end_and_no_notice_names_them(ada, ben, fight):
    tell_of_wish_to_list(fight, ada)
    tell_of_challenge(
        challenges.create_challenge(character=cast.fighter(ada), title="T", challenged=ben, is_mature=True)
    )
    for player in (ada, ben):
        listing.set_consent(fight_id=fight.pk, player=player, agrees=True)
    consent.propose(fight_id=fight.pk, player=ben, address=WEBHOOK, channel="#arena", from_the_start=True)
    assert Notice.objects.filter(player=ben, text__contains="Ada").count() == 2
    delete(ada)
    assert not cast.fresh(fight).is_listed
    assert not Mirror.objects.exists()
    assert not Notice.objects.filter(text__contains="Ada")


def test_a_fight_whose_ruleset_is_gone_does_not_stand_in_the_way(ada, fight, monkeypatch):
    monkeypatch.setattr("fights.models.rules.RULESETS", {key: RULESETS[key] for key in RULESETS if key != "d20"})
    delete(ada)
    assert cast.fresh(fight).phase == Phase.CALLED_OFF


def test_a_fault_halfway_undoes_it_all(veteran, monkeypatch):
    monkeypatch.setattr("fights.community.privacy.deletion.unused_portraits", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        delete_account(player=veteran)
    assert (get_user(veteran.client), cast.fresh(veteran.fight).phase) == (veteran, Phase.LIVE)


@pytest.mark.parametrize(("word", "is_gone"), [("", False), ("yes", False), (" Delete. ", True), ("“DELETE”", True)])
def test_a_guest_confirms_with_a_word(ada, word, is_gone):
    assert ('aria-invalid="true"' in delete(ada, word=word).text) != is_gone
    assert Player.objects.exists() != is_gone


def test_an_account_confirms_with_its_password(db):
    player = Player.objects.create_user("vera", password=" a long password")
    player.client = Client()
    player.client.force_login(player)
    delete(player, word="delete")
    assert "not your password" in delete(player, password="a guess").text
    delete(player, password=" a long password")
    assert not Player.objects.exists()
