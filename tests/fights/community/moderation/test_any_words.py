"""A host can hide whatever a player typed, and show it again. The record verifies throughout."""

import pytest
from django.core import serializers
from django.test import Client

from characters.models import Character
from fights.community.moderation import hiding, words
from fights.community.moderation.models import HiddenWords, Report
from fights.community.moderation.phrases import Swap
from fights.community.notices.triggers import FOLLOWER
from fights.core import challenges, editing, rematches, talk
from fights.core.changes import Refused
from fights.core.rulings import consent
from fights.core.rulings.stopping import stop
from fights.models import Edit, Fight, Post, Proposal
from tests import cast
from tests.cast import soup
from tests.fights.community.lobby.visits import offer, take_up
from tests.fights.community.moderation.test_hiding import everything_readable
from tests.fights.community.privacy.conftest import downloaded

ADDRESS = "12 Turnip Lane"
NOTE = {"ruling": "note", "seat": 1, "text": ADDRESS}


@pytest.fixture
def verify(verify):
    """Only a fight that has ended reveals its seed."""

    def once_stopped(fight):
        stop(fight_id=fight.pk, player=fight.cast[0].player)
        return verify(fight)

    return once_stopped


def report(client, path, **more):
    """Files one, and returns the address of the host's page for it."""
    assert client.post(path, {"reason": "private", **more}).status_code == 302
    return f"/admin/moderation/report/{Report.objects.latest('pk').pk}/change/"


def report_post(player, fight, number, **more):
    return report(player.client, f"/fights/{fight.pk}/posts/{number}/report/", **more)


def decide(host, page, decision="hide"):
    return soup(host.client.post(page, {"do": decision}, follow=True))


def hide_only(host, page, text):
    shown = soup(host.client.get(page)).find("p", string=text, id=True)
    return decide(host, page, shown.find_next("button")["value"])


def turnips(fight, *players):
    """Where any of the players can read the word."""
    FOLLOWER.catch_up(fight.pk)
    fight, found = challenges.set_watch_link(fight_id=fight.pk, shared=True), {}
    for player in players:
        places = everything_readable(fight, player) | {name: str(file) for name, file in downloaded(player).items()}
        found |= {place: text for place, text in places.items() if "turnip" in text.lower()}
    return set(found)


def propose(fight, player, ruling=NOTE, agreed_by=None):
    consent.propose(fight_id=fight.pk, player=player, ruling=ruling, seen=cast.fresh(fight).moves)
    FOLLOWER.catch_up(fight.pk)
    if agreed_by:
        consent.answer(fight_id=fight.pk, player=agreed_by, proposal_id=Proposal.objects.latest("pk").pk, agrees=True)


def log_of(fight):
    columns = ["text", "telling", "move", "events", "state", "standing", "name", "sheet", "card", "options"]
    return serializers.serialize("json", [cast.fresh(fight), *fight.seats.all(), *fight.posts.all()], fields=columns)


def restore_all():
    for hidden in HiddenWords.objects.all():
        hiding.restore_words(hidden)


def test_a_declined_proposals_note_is_hidden_with_its_post(fight, ada, ben, host):
    propose(fight, ada)
    consent.answer(fight_id=fight.pk, player=ben, proposal_id=Proposal.objects.get().pk, agrees=False)
    assert turnips(fight, ben) >= {"/notices/", "data.json", "api posts", fight.get_absolute_url()}
    decide(host, report_post(ben, fight, 1))
    assert turnips(fight, ben) == set()


def test_an_agreed_note_blames_its_proposer_and_has_one_placeholder_throughout(fight, ada, ben, host, verify):
    propose(fight, ada, agreed_by=ben)
    cast.post(fight, 0, cast.ATTACK)
    propose(fight, ben, NOTE | {"clear": True}, agreed_by=ada)
    propose(fight, ben, {"ruling": "take_back"}, agreed_by=ada)
    before = log_of(fight)
    assert "api record" in turnips(fight, ben)  # which also fills the caches

    page = report_post(ben, fight, 2)
    assert Report.objects.get().writer == ada
    decide(host, page)
    assert turnips(fight, ben) == set()
    assert log_of(fight) == before.replace(ADDRESS, HiddenWords.objects.get().placeholder)
    decide(host, page, "restore")
    assert log_of(fight) == before
    decide(host, page)
    assert verify(fight) == 0


def test_a_proposal_that_is_hidden_while_it_waits_can_still_be_agreed(fight, ada, ben, verify):
    propose(fight, ada)
    hiding.hide(fight.posts.get())
    consent.answer(fight_id=fight.pk, player=ben, proposal_id=Proposal.objects.get().pk, agrees=True)
    assert cast.fresh(fight).standing.fighters[1].tags[-1].label == HiddenWords.objects.get().placeholder
    assert verify(fight) == 0


def test_an_invented_ability_is_renamed_and_can_still_be_used(ada, ben, host, verify):
    fight = cast.begun(ada, ben, ruleset="d100")
    if fight.standing.waiting == [1]:
        cast.post(fight, 1, {"action": "pass"})
    cast.post(fight, 0, {"action": "improvise", "invention": {"name": ADDRESS, "on": "enemy", "damage": 4, "cost": 15}})
    cast.post(fight, 1, {"action": "accept", "ability": ADDRESS})
    hide_only(host, report_post(ben, fight, cast.fresh(fight).last_number), ADDRESS)
    hidden = HiddenWords.objects.get()
    assert (hidden.writer, list(cast.fresh(fight).state["fighters"][0]["designs"])[-1]) == (ada, hidden.placeholder)
    cast.play_at_random(fight, 6)
    assert turnips(fight, ben) == set()
    assert verify(fight) == 0


@pytest.mark.parametrize("ruleset", ["d20", "d100", "ego", "pool"])
def test_every_word_of_every_fighter_can_be_hidden_and_shown_again(ada, ben, ruleset, verify):
    fight = cast.play_at_random(cast.begun(ada, ben, ruleset=ruleset), 12)
    stop(fight_id=fight.pk, player=ada)
    before, found = log_of(fight), [each for seat in fight.cast for each in words.in_fighter(seat)]
    found = [each for each in found if each.text][:6]
    assert hiding.hide_each(found) == []
    assert [each.text for each in found if f'"{each.text}"' in log_of(fight)] == []
    assert verify(fight) == 0
    restore_all()
    assert log_of(fight) == before


def test_a_title_and_a_fighter_go_from_the_rematch_and_the_roster_too(ada, ben, host, verify):
    character = cast.fighter(ada)
    Character.objects.update(name="Turnip", description="A turnip.", sheet=character.sheet | {"skills": ["turnips"]})
    terms = {"title": "Turnip!", "scene": "Turnip fields.", "content_note": "Turnip", "options": {"first": 0}}
    fight = take_up(challenges.create_challenge(character=Character.objects.get(), **terms), ben)
    cast.post(fight, 0, cast.ATTACK), cast.post(fight, 1, text="Hm.")
    stop(fight_id=fight.pk, player=ada)
    again = rematches.rematch(fight_id=fight.pk, player=ada)
    assert "/" in turnips(fight, ben)
    for subject in ("setup", "seat-0"):
        decide(host, report(ben.client, f"/fights/{again.pk}/report/", subject=subject))
    assert [each.writer for each in Report.objects.all()] == [ada, ada]
    assert turnips(fight, ada, ben) == set()
    assert verify(fight) == 0


def test_a_stranger_reports_a_challenge_in_the_lobby_and_only_its_title_is_hidden(ada, host):
    fight = offer(ada, "Turnip!", scene="A bridge.")
    form = soup(Client().get(fight.invite_path)).select_one("a[href$='report/']")["href"]
    hide_only(host, report(Client(), form, subject="setup"), "Turnip!")
    assert "Turnip" not in Client().get("/lobby/").text
    assert cast.fresh(fight).title in "".join(cast.news(cast.fresh(fight), 0)["parts"])  # for pages that are open
    assert cast.fresh(fight).scene == "A bridge."


def test_a_mature_fights_form_gives_a_stranger_no_name(ada):
    fight = offer(ada, is_mature=True)
    assert fight.cast[0].name not in Client().get(f"{fight.invite_path}report/").text


def test_a_report_of_a_telling_blames_its_writer_and_hides_only_it(ada, ben, host):
    fight = cast.play_at_random(cast.begun(ada, ben, ruleset="pool", slow_post=True), 6)
    post = fight.posts.exclude(teller=None).first()
    writer, victim = (ben, ada) if post.author == ada else (ada, ben)
    Post.objects.filter(pk=post.pk).update(teller=fight.seats_of(writer)[0])
    telling = {"fight_id": fight.pk, "player": writer, "number": post.number, "part": "telling"}
    for text in ("Turnip one.", "Turnip two."):
        editing.rewrite(**telling, text=text)

    unsure = victim.client.post(f"/fights/{fight.pk}/posts/{post.number}/report/", {"reason": "spam"})
    assert "Choose which words" in unsure.text
    page = report_post(victim, fight, post.number, subject="telling")
    assert soup(host.client.get("/admin/moderation/report/")).select_one(".field-by").text == writer.name
    assert "Turnip one." in host.client.get(page).text
    decide(host, page), decide(host, page)
    assert (turnips(fight, writer), Post.objects.get(pk=post.pk).text) == (set(), post.text)
    with pytest.raises(Refused, match="hidden"):
        editing.rewrite(**telling, text="Turnip three.")

    restore_all()
    assert (Post.objects.get(pk=post.pk).telling, Edit.objects.get().text) == ("Turnip two.", "Turnip one.")
    editing.rewrite(**telling, text="Sorry.")


def test_hiding_a_post_leaves_what_another_player_told_under_it(rude):
    Post.objects.update(teller=rude.fight.cast[1], telling="He ducks.")
    hiding.hide(rude)
    assert (rude.text, rude.telling) == ("", "He ducks.")


def test_table_talk_is_reported_from_the_talk_and_hidden(fight, ada, ben, host):
    for number in range(6):
        talk.say(fight_id=fight.pk, player=ada, key=str(number), text=f"Line {number}." if number < 5 else "Turnip.")
    page = report(ben.client, soup(ben.client.get(fight.get_absolute_url())).select_one("#remark-6 a")["href"])
    read = [each.text for each in soup(host.client.get(page)).select(".typed")]
    assert read == ["Turnip.", "Line 2.", "Line 3.", "Line 4."]
    version = cast.fresh(fight).talk_version
    decide(host, page)
    assert "Turnip" not in ben.client.get(f"/fights/{fight.pk}/talk/").text + str(downloaded(ada))
    assert cast.fresh(fight).talk_version > version


def test_a_players_name_is_hidden_and_shown_again(fight, ada, ben, host):
    ada.rename("Turnip")
    ada.client.post(f"/fights/{fight.pk}/share/", {"listing": "agree"})
    paths = ["/notices/", fight.get_absolute_url(), f"/players/{ada.pk}/"]
    decide(host, f"/admin/accounts/player/{ada.pk}/change/", "hide-name")
    assert ["Turnip" in ben.client.get(path).text for path in paths] == [False] * 3
    decide(host, f"/admin/moderation/hiddenwords/{HiddenWords.objects.get().pk}/change/", "restore")
    assert ["Turnip" in ben.client.get(path).text for path in paths] == [True] * 3


@pytest.mark.parametrize("word", ["attack", "note", "hp", "text"])
def test_a_word_that_the_rules_use_stays_and_shields_no_prose(fight, ada, ben, host, verify, word):
    cast.post(fight, 0, cast.ATTACK)
    consent.propose(fight_id=fight.pk, player=ada, ruling=NOTE | {"text": word}, seen=1, text="Turnip.")
    consent.answer(fight_id=fight.pk, player=ben, proposal_id=Proposal.objects.get().pk, agrees=True)
    before = log_of(fight)
    assert "could not be hidden" in decide(host, report_post(ben, fight, 2)).select_one(".warning").text
    assert log_of(fight) == before.replace("Turnip.", "")
    assert not HiddenWords.objects.exists()
    assert verify(fight) == 0


def test_a_button_hides_only_the_words_that_its_page_showed(ada, host):
    page = report(Client(), f"{offer(ada, 'Turnip!').invite_path}report/", subject="setup")
    button = soup(host.client.get(page)).select_one("button[value^='hide:']")["value"]
    Fight.objects.update(title="The bridge")
    assert "Look again" in decide(host, page, button).select_one(".error").text
    assert Fight.objects.get().title == "The bridge"


@pytest.mark.parametrize(
    ("old", "text", "wanted"),
    [
        ("as", "Ash passes, as ever.", "Ash passes, X ever."),
        ("Fire", "Fire, not Fire Ball", "X, not Fire Ball"),
        ("0", "⟦0⟧ is “0”", "⟦0⟧ is “X”"),
        ("hidden", "[hidden 1234] is hidden", "[hidden 1234] is X"),
        ("(.*", "is “(.*”", "is “X”"),
    ],
)
def test_only_the_whole_phrase_is_replaced(old, text, wanted):
    assert Swap(old, "X", spared=["Fire Ball"]).applied_to(text) == wanted
