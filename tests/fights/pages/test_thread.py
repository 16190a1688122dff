import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from fights.core import challenges
from fights.core.following import follow_changes
from fights.models import Seat
from rulesets.registry import RULESETS
from tests.cast import ATTACK, RESIST, begun, fresh, inputs, play_at_random, post, soup


def composer(player, fight, **changes):
    return inputs(soup(player.client.get(fight.get_absolute_url())).select_one("#composer")) | changes


def send(player, fight, form):
    return player.client.post(fight.get_absolute_url(), form)


def numbers(response):
    return [int(each["data-number"]) for each in soup(response).select(".post")]


def test_the_composer_as_it_comes_makes_a_move_once_however_often_it_is_sent(fight, ada):
    form = composer(ada, fight, do="move", text="A lunge.")
    assert send(ada, fight, form).url == send(ada, fight, form).url == f"/fights/{fight.pk}/?post=1#post-1"
    assert fight.posts.get().move == {"action": "attack", "attribute": "technique"}


def test_new_words_under_a_used_key_are_kept_not_swallowed(fight, ada):
    form = composer(ada, fight, do="say", text="First.")
    send(ada, fight, form)
    again = inputs(soup(send(ada, fight, form | {"text": "Second."})).select_one("#composer"))
    send(ada, fight, again | {"do": "say"})
    assert [each.text for each in fight.posts.all()] == ["First.", "Second."]


def test_an_illegal_choice_is_explained_beside_its_field_and_nothing_is_lost(fight, ada):
    form = composer(ada, fight, do="move", text="\n  Indented.", **{"move0.attribute": "presence"})
    page = soup(send(ada, fight, form | {"move0.strong": "on"}))
    assert "presence" in page.select_one("#move0-attribute .error").text
    kept = inputs(page.select_one("#composer"))
    assert (kept["text"], kept["move0.strong"][-1], fight.posts.count()) == (["\n  Indented."], "on", 0)


def test_nobody_is_held_to_a_choice_they_never_saw(fight, ada):
    form = composer(ada, fight, do="move")
    del form["move0.attribute"]
    assert "Choose Strength, Technique or Agility" in send(ada, fight, form).text
    assert not fight.posts.exists()


def test_a_stale_page_keeps_its_prose_and_shows_what_is_new(fight, ada):
    form = composer(ada, fight, do="move", text="Written long ago.")
    post(fight, 0, {"action": "defend"})
    post(fight, 1, ATTACK, "Meanwhile.")
    page = soup(send(ada, fight, form))
    assert "moved on" in page.select_one("#refusal").text
    assert inputs(page.select_one("#composer"))["text"] == ["Written long ago."]
    assert "Meanwhile." in page.select_one("#post-2").text
    assert fresh(fight).moves == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("é" * 20_001, "20,001 characters"), ("a\x00b", "Null"), (" \n ", "Write something")],
    ids=["long", "nul", "blank"],
)
def test_prose_that_cannot_be_posted_says_why(fight, ada, text, complaint):
    page = soup(send(ada, fight, composer(ada, fight, do="say", text=text)))
    assert complaint in page.select_one("#composer").text
    assert not fight.posts.exists()


def test_a_line_break_counts_once_against_the_limit(fight, ada):
    send(ada, fight, composer(ada, fight, do="say", text="🌸\r\n" * 10_000))
    assert fight.posts.get().text == "🌸\n" * 10_000


def test_what_players_type_stays_text(fight, ada, client):
    hostile = "<img src=x onerror=alert(1)>\"'{0}⟦1⟧"
    Seat.objects.filter(number=0).update(name=hostile, description=hostile)
    type(fight).objects.update(title=hostile, scene=hostile)
    post(fight, 0, ATTACK, hostile)
    post(fight, 1, RESIST)
    watch = challenges.set_watch_link(fight_id=fight.pk, shared=True).watch_path
    for page in map(soup, [ada.client.get("/"), ada.client.get(fight.get_absolute_url()), client.get(watch)]):
        assert not page.select("[onerror]")
        assert hostile in page.text
    assert f"{hostile} attacks" in page.select_one("#post-2 .referee").text


def test_older_posts_load_on_demand_and_permalinks_reach_them(fight, ada):
    for number in range(70):
        post(fight, 0, text=f"Post {number}")
    url = fight.get_absolute_url()
    assert numbers(ada.client.get(url)) == list(range(41, 71))
    assert numbers(ada.client.get(url, {"before": 41}, headers={"HX-Request": "true"})) == list(range(11, 41))
    assert numbers(ada.client.get(url, {"post": 5})) == list(range(5, 35))
    assert numbers(ada.client.get(url, {"post": "9" * 40, "before": "-"})) == list(range(41, 71))


def test_a_long_thread_takes_no_more_queries_than_a_short_one(fight, ada):
    def queries():
        follow_changes()
        with CaptureQueriesContext(connection) as captured:
            ada.client.get(fight.get_absolute_url())
        return len(captured)

    post(fight, 0, ATTACK)
    post(fight, 1, text="Unread, as the rest will be.")
    few = queries()
    for _ in range(40):
        post(fight, 1, text="More.")
    assert queries() == few


@pytest.mark.parametrize("ruleset", RULESETS)
def test_reading_a_fight_never_runs_rules(ada, ben, client, monkeypatch, ruleset):
    fight = play_at_random(begun(ada, ben, ruleset=ruleset), moves=10)
    watch = challenges.set_watch_link(fight_id=fight.pk, shared=True).watch_path
    before = soup(client.get(watch)).text
    monkeypatch.delitem(RULESETS, ruleset)
    assert soup(client.get(watch)).text == before


def test_a_spectator_link_unfurls_and_shows_nothing_private(fight, client):
    fight = challenges.set_watch_link(fight_id=fight.pk, shared=True)
    response = client.get(fight.watch_path)
    page = soup(response)
    assert page.select_one("[property='og:title']")["content"] == "The bridge"
    assert "Isolde Varr against Tor Hallam" in page.select_one("[property='og:description']")["content"]
    assert [form.parent["id"] for form in page.select("form")] == ["reactions-panel", "chat-panel"]
    assert fight.seed not in response.text
    assert fight.invite_secret not in response.text
    assert response.headers["Referrer-Policy"] == "strict-origin"


def test_the_ending_is_the_winners_to_write_first(fight, ada, ben):
    def brief(player):
        return soup(player.client.get(fight.get_absolute_url())).select_one("#brief").text

    post(fight, 1, {"action": "concede"})
    assert brief(ada) == "You won. Write how it ends."
    assert "Isolde Varr to write first" in brief(ben)
    post(fight, 0, text="She bows.")
    assert "Write your closing post" in brief(ben)


def test_the_place_under_a_roll_is_its_winners_to_fill(ada, ben):
    fight = begun(ada, ben, ruleset="pool", slow_post=True, first=0)
    play_at_random(fight, moves=12)
    kept = fight.posts.filter(teller__isnull=False).first()
    winner, loser = (ada, ben) if kept.teller.player == ada else (ben, ada)
    url = f"/fights/{fight.pk}/posts/{kept.number}/edit/?part=telling"
    assert url in winner.client.get(fight.get_absolute_url()).text
    assert loser.client.post(url, {"text": "Not so."}).status_code == 404
    page = soup(winner.client.post(url, {"text": "It went like this."}, follow=True))
    assert "It went like this." in page.select_one(f"#post-{kept.number} .telling").text
    assert url not in str(page)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_rules_page_credits_its_author_and_marks_house_rulings(client, db, ruleset):
    page = soup(client.get(f"/rules/{ruleset}/"))
    assert RULESETS[ruleset].guide.credit in page.text
    assert len(page.select(".ruling")) > 3
    assert "[H]" not in page.text
