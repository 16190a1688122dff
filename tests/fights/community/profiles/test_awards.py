"""What a fight leaves behind: stakes, awards, a new title, and the archive."""

import pytest
from django.test import Client

from fights.community.lobby.blocks import block
from fights.community.moderation.models import HiddenWords, Report
from fights.community.notices.models import Notice
from fights.community.profiles.models import Award, Renaming
from fights.core import challenges
from fights.models import Fight
from tests import cast
from tests.cast import fresh, soup
from tests.characters.test_builder import form_at
from tests.fights.community.moderation.test_any_words import decide, report, turnips
from tests.fights.community.privacy.conftest import data_of, delete
from tests.fights.community.profiles.public import listed
from tests.fights.community.profiles.test_pages import links, texts, visit
from tests.fights.core.test_rulings import refereed, rhea  # noqa: F401


def ended(fight):
    cast.post(fight, 1, {"action": "concede"})
    return fresh(fight)


@pytest.fixture
def over(fight):
    return ended(fight)


def propose(player, fight, **form):
    form = {"seat": 1, "kind": "scar", "text": "A notched ear", **form}
    return player.client.post(f"/fights/{fight.pk}/awards/", form, follow=True)


def rename(player, fight, title):
    return player.client.post(f"/fights/{fight.pk}/rename/", {"title": title}, follow=True)


def press(player, row, button):
    page = "awards" if isinstance(row, Award) else "rename"
    return player.client.post(f"/fights/{row.fight_id}/{page}/", {"which": row.pk, "do": button}, follow=True)


def thread(player, fight):
    return player.client.get(fight.get_absolute_url())


def test_stakes_are_read_before_joining_and_stay_with_the_fight(ada, ben):
    stakes = "The <b>bridge</b>"
    ada.client.post("/challenge/d20/", form_at(ada, "/challenge/d20/", title="T", stakes=stakes, audience="lobby"))
    fight = Fight.objects.get()
    for page in (ben.client.get(fight.invite_path), ben.client.get("/lobby/"), thread(ada, fight)):
        assert f"At stake: {stakes}" in soup(page).text
    for name in ("story.html", "story.md", "record.json"):
        assert "bridge" in ada.client.get(f"/fights/{fight.pk}/export/{name}").getvalue().decode()


def test_an_award_stands_once_the_other_agrees_and_links_to_its_fight(over, ada, ben):
    tor = listed(over).cast[1].character
    propose(ada, over), propose(ada, over)
    assert (texts(visit(tor), ".awards b"), texts(thread(ada, over), ".proposed button")) == ([], ["Withdraw"])
    assert texts(thread(ben, over), ".proposed button") == ["Agree", "Decline"]
    asked = Notice.objects.get(kind="proposal")
    assert (asked.player, asked.text) == (ben, "An award to Tor Hallam waits for your answer.")
    for _ in "12":
        assert not soup(press(ben, Award.objects.get(), "agree")).select(".notice.error")
    assert texts(visit(tor), ".awards b") == ["A notched ear"]
    assert links(visit(tor), ".awards") == [fresh(over).watch_path]
    assert "A notched ear" in texts(Client().get(fresh(over).watch_path), "#ending")[0]
    assert "A notched ear" in ben.client.get(f"/fights/{over.pk}/export/story.html").getvalue().decode()
    assert [each["text"] for each in data_of(ben)["awards"]] == ["A notched ear"]


def test_every_player_must_agree_and_a_late_answer_is_told_so(ada, ben, outsider):
    fight = cast.begun(ada, ada, ben, outsider, ruleset="d100", sides=(0, 0, 1, 1))
    for seat in (2, 3):
        cast.post(fight, seat, {"action": "concede"})
    propose(ada, fight), press(ben, Award.objects.get(), "agree")
    assert Award.objects.get().outcome == "open"
    press(outsider, Award.objects.get(), "decline")
    assert "closed before you answered. Declined." in press(ben, Award.objects.get(), "agree").text


def test_a_referee_awards_at_once_and_points_add_up(refereed, rhea, ada):  # noqa: F811
    fight = ended(refereed)
    for points in ("12", "−3"):
        propose(rhea, fight, seat=0, kind="points", text="", points=points)
    page = visit(fight.cast[0].character, ada)
    assert (texts(page, ".awards b"), texts(page, "#points")) == (["−3", "+12"], ["9 points in all."])


@pytest.mark.parametrize(
    "form",
    [{"text": " "}, {"text": "a" * 121}, {"points": 3}, {"kind": "points"}, {"kind": "points", "points": "1.5"}],
)
def test_an_award_that_makes_no_sense_says_why(over, ada, form):
    assert soup(propose(ada, over, **form)).select("#new-award .error")
    assert not Award.objects.exists()


def test_a_block_takes_away_what_waited_for_an_answer(over, ada, ben):
    propose(ada, over), rename(ada, over, "Turnip")
    assert len(soup(ben.client.get(over.get_absolute_url())).select(".proposed")) == 2
    block(blocker=ben, blocked=ada)
    assert not soup(ben.client.get(over.get_absolute_url())).select(".proposed")
    assert [model.objects.get().outcome for model in (Award, Renaming)] == ["lapsed", "lapsed"]


def test_no_award_before_the_end_across_a_block_or_to_oneself_alone(fight, ada, ben):
    assert "a fight that is over" in texts(propose(ada, fight), ".error")[0]
    block(blocker=ben, blocked=ended(fight).cast[0].player)
    assert "no longer add" in propose(ada, fight).text
    assert "no longer add" in rename(ada, fight, "Mine").text
    delete(ben)
    assert "nobody else is here" in propose(ada, fight, seat=0).text
    assert not Award.objects.exists()


def test_only_its_fighters_player_shows_a_private_award_or_takes_it_away(over, ada, ben):
    tor = over.cast[1].character
    challenges.create_challenge(character=tor, title="T", in_lobby=True)
    propose(ada, over), propose(ben, over)
    shown = []
    for player, button in ((ada, "show"), (ben, "show"), (ada, "take_away"), (ben, "take_away")):
        press(player, Award.objects.get(), button)
        shown.append(len(texts(visit(tor), ".awards b")))
    assert shown == [0, 1, 1, 0]


def test_a_fight_is_renamed_by_agreement(fight, ada, ben):
    rename(ada, fight, "The frod"), rename(ada, fight, "The ford")
    mistyped, meant = Renaming.objects.all()
    assert "Withdrawn" in press(ben, mistyped, "agree").text
    assert "Another title is waiting" in rename(ben, fight, "The weir").text
    assert (fresh(fight).title, texts(thread(ben, fight), ".proposed b")) == ("The bridge", ["The ford"])
    press(ben, meant, "agree")
    assert (fresh(fight).title, fresh(fight).has_renaming) == ("The ford", False)
    assert "The ford" in "".join(cast.news(fresh(fight), 0)["parts"])


def test_a_challenger_who_is_alone_renames_at_once(ada):
    rename(ada, fight := cast.challenge(ada), "The ford")
    assert fresh(fight).title == "The ford"


def test_archiving_is_for_one_players_lists_and_hides_no_turn(fight, ada, ben):
    def lists(player):
        return [len(texts(player.client.get(path), ".fight-link")) for path in ("/", "/archive/")]

    for _ in "12":
        ada.client.post(f"/fights/{fight.pk}/archive/")
    assert lists(ada) == [1, 1]  # it is her turn
    ended(fight)
    assert (lists(ada), lists(ben), texts(visit(ada, ada), ".record dd")[0]) == ([0, 1], [1, 0], "1")
    ada.client.post(f"/fights/{fight.pk}/archive/", {"bring_back": 1})
    assert lists(ada) == [1, 0]


def test_a_host_hides_stakes_an_award_and_a_new_title(over, ada, ben, host):
    Fight.objects.update(stakes="A turnip")
    propose(ben, over, text="Turnip knight"), press(ada, Award.objects.get(), "agree")
    rename(ben, over, "Turnips")
    assert "Turnips" not in Client().get(f"{listed(over).watch_path}report/").text
    press(ada, Renaming.objects.get(), "agree")
    character_page, fight_page = f"/fighters/{over.cast[1].character_id}/report/", f"/fights/{over.pk}/report/"
    decide(host, report(Client(), character_page, subject=f"award-{Award.objects.get().pk}"))
    for subject in (f"title-{Renaming.objects.get().pk}", "setup"):
        decide(host, report(ada.client, fight_page, subject=subject))
    assert [each.writer for each in Report.objects.order_by("pk")] == [ben, ben, ada]
    assert turnips(over, ada, ben) == set()
    for each in HiddenWords.objects.all():
        decide(host, f"/admin/moderation/hiddenwords/{each.pk}/change/", "restore")
    assert (fresh(over).title, fresh(over).stakes, Award.objects.get().text) == ("Turnips", "A turnip", "Turnip knight")
