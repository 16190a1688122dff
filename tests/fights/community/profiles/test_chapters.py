import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from fights.community.profiles.chapters import contents, link, unlink
from fights.core import challenges
from fights.core.changes import Refused
from fights.core.rulings.stopping import stop
from fights.models import Fight
from tests.cast import begun, inputs, soup
from tests.fights.community.profiles.public import listed, titled


def story(ada, ben, *titles):
    fights = [titled(begun(ada, ben), title) for title in titles]
    for fight in fights[1:]:
        link(fight_id=fight.pk, other_id=fights[0].pk, player=ada)
    return fights


def titles(fight, reader):
    found = contents(fight, reader)
    return [entry.title for entry in found.entries] if found else []


def page(fight):
    return reverse("chapters", args=[fight.pk])


def test_a_player_links_fights_in_any_order_and_they_read_in_the_order_they_were_made(ada, ben):
    one, two, three = (titled(begun(ada, ben), title) for title in ("One", "Two", "Three"))
    ada.client.post(page(three), {"other": one.pk})
    ben.client.post(page(three), {"other": two.pk})
    thread = soup(ben.client.get(two.get_absolute_url()))
    assert thread.select_one("#chapters summary").text == "Chapter 2 of 3"
    leads = [thread.select_one(each)["href"] for each in ("#chapters [rel=prev]", "#next-chapter a")]
    assert leads == [f"{each.get_absolute_url()}?post=1" for each in (one, three)]


def test_a_public_chapter_tells_a_stranger_nothing_of_a_private_one(ada, ben, outsider):
    one, secret, three = story(ada, ben, "One", "Secret", "Three")
    secret = challenges.set_watch_link(fight_id=secret.pk, shared=True)
    one = listed(one)
    assert not soup(Client().get(one.watch_path)).select("#chapters, #next-chapter")
    three = listed(three)
    for client in (Client(), outsider.client):
        thread = client.get(one.watch_path)
        assert soup(thread).select_one("#chapters summary").text == "Chapter 1 of 2"
        assert soup(thread).select_one("#next-chapter a")["href"] == f"{three.watch_path}?post=1"
        assert [
            each for each in ("Secret", secret.watch_secret, secret.get_absolute_url()) if each in thread.text
        ] == []
    assert titles(secret, None) == ["One", "Secret", "Three"]


def test_an_opponent_learns_nothing_of_a_chapter_with_someone_else_and_can_leave_the_story(fight, ada, ben, outsider):
    link(fight_id=fight.pk, other_id=titled(begun(ada, outsider), "Secret").pk, player=ada)
    for path in (fight.get_absolute_url(), page(fight)):
        assert "Secret" in ada.client.get(path).text
        assert "Secret" not in ben.client.get(path).text
    ben.client.post(page(fight), {"leave": "1"})
    assert titles(fight, ada) == []


def test_a_mature_chapter_stays_out_of_a_general_ones_contents(ada, ben):
    one, two = map(listed, story(ada, ben, "One", "Two"))
    titled(two, "Two", is_mature=True)
    assert (titles(one, None), titles(one, ben)) == ([], ["One", "Two"])


def test_nobody_links_or_unlinks_a_fight_that_is_not_theirs(ada, ben, outsider):
    one, _ = map(listed, story(ada, ben, "One", "Two"))
    own = begun(outsider, ben)
    for other in (one.pk, own.pk, "", "first", 10**30):
        refusal = soup(outsider.client.post(page(own), {"other": other})).select_one("form .error")
        assert refusal.text.startswith("Choose another fight of your own.")
    with pytest.raises(Refused, match="of your own"):
        link(fight_id=own.pk, other_id=one.pk, player=outsider)
    unlink(fight_id=one.pk, player=outsider)
    assert titles(one, ben) == ["One", "Two"]


def test_two_stories_are_not_merged_but_a_chapter_can_move_between_them(ada, ben):
    one, two = story(ada, ben, "One", "Two")
    three, four = story(ada, ben, "Three", "Four")
    assert "different stories" in ada.client.post(page(three), {"other": two.pk}).text
    unlink(fight_id=three.pk, player=ada)
    for moved in (three, four, four):
        link(fight_id=moved.pk, other_id=two.pk, player=ada)
    assert titles(one, ada) == ["One", "Two", "Three", "Four"]


def test_a_form_sent_twice_links_once_and_shows_no_error(ada, ben):
    one, two = begun(ada, ben), begun(ada, ben)
    assert [ada.client.post(page(two), {"other": one.pk}).status_code for _ in range(2)] == [302, 302]
    assert len(titles(one, ada)) == 2


def test_a_story_has_a_limit_and_a_chapter_that_is_called_off_leaves_room(ada, ben, monkeypatch):
    monkeypatch.setattr("fights.community.profiles.chapters.MOST_CHAPTERS", 2)
    one, two = story(ada, ben, "One", "Two")
    three = titled(begun(ada, ben), "Three")
    with pytest.raises(Refused, match="2 chapters at most"):
        link(fight_id=three.pk, other_id=one.pk, player=ada)
    challenges.call_off(fight_id=two.pk, player=ada)
    link(fight_id=three.pk, other_id=one.pk, player=ada)
    assert titles(one, ada) == ["One", "Three"]


@pytest.mark.parametrize("ruleset", ["d20", "d100"])
@pytest.mark.parametrize(("button", "chapters"), [("Continue the story", 2), ("Offer a rematch", 0)])
def test_continuing_the_story_makes_a_chapter_and_a_rematch_does_not(ada, ben, ruleset, button, chapters):
    fight = begun(ada, ben, ruleset=ruleset)
    stop(fight_id=fight.pk, player=ada)
    form = soup(ada.client.get(fight.get_absolute_url())).find("button", string=button).find_parent("form")
    reply = ada.client.post(form["action"], inputs(form))
    assert reply["Location"] == Fight.objects.get(follows=fight).get_absolute_url()
    assert len(titles(fight, ben)) == chapters


def test_a_full_story_is_not_continued_by_halves(ada, ben, monkeypatch):
    monkeypatch.setattr("fights.community.profiles.chapters.MOST_CHAPTERS", 2)
    _, two = story(ada, ben, "One", "Two")
    stop(fight_id=two.pk, player=ada)
    assert "2 chapters at most" in ada.client.post(reverse("continue_story", args=[two.pk]), follow=True).text
    assert not Fight.objects.filter(follows=two).exists()


def test_queries_do_not_grow_with_the_chapters_or_the_fights_on_offer(ada, ben):
    def queries_for(length):
        first = listed(story(ada, ben, *"x" * length)[0])
        begun(ada, ben)
        with CaptureQueriesContext(connection) as queries:
            for path in (first.watch_path, page(first)):
                assert ada.client.get(path).status_code == 200
        return len(queries)

    assert queries_for(2) == queries_for(6)


def test_older_fights_are_offered_on_later_pages(ada, ben, monkeypatch):
    monkeypatch.setattr("fights.pages.chapters.OFFERED_A_PAGE", 2)
    *others, fight = (begun(ada, ben) for _ in range(4))
    first = soup(ada.client.get(page(fight)))
    second = soup(ada.client.get(page(fight) + first.find("a", string="Choose from older fights")["href"]))
    offered = [option["value"] for each in (first, second) for option in each.select("#other option")[1:]]
    assert offered == [str(other.pk) for other in reversed(others)]
    assert not second.find("a", string="Choose from older fights")
