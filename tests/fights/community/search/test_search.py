import pytest
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fights.community.lobby.blocks import block
from fights.community.lobby.mature import set_opt_in
from fights.community.moderation import hiding, words
from fights.community.moderation.bans import ban
from fights.community.privacy.deletion import delete_account
from fights.community.privacy.merging import merge_guest
from fights.community.search import engines, indexing, results
from fights.community.search.models import IndexedFight, IndexedPost
from fights.community.search.results import Search
from fights.core import challenges, editing, listing
from fights.core.following import follow_changes
from fights.core.talk import say
from fights.models import Change, Draft, Fight, Post
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.lobby.visits import public


def snippets(typed, reader):
    return [result.snippet.html for result in Search(typed, reader).posts.results]


def titles(typed, reader):
    return [result.fight.title for result in Search(typed, reader).fights.results]


def finish_backlog():
    while indexing.has_backlog():
        indexing.index_some_backlog()


LOOSELY_TYPED = [
    ("Her *Épée* flashed.", "EPEE", "Her <mark>Épée</mark> flashed."),
    ("A cafe burned.", "cafe\u0301", "A <mark>cafe</mark> burned."),
    ("“Don’t move,” he said.", "don't move", "“<mark>Don’t move</mark>,” he said."),
    ("Don't stir, he said.", "“donʼt stir he”", "<mark>Don't stir, he</mark> said."),
    ("It was Isolde's glove.", "isolde", "It was <mark>Isolde</mark>'s glove."),
    ("Straße, Łódź, Søren", "strasse lodz soren", "<mark>Straße</mark>, <mark>Łódź</mark>, <mark>Søren</mark>"),
    ("Ёжик в тумане", "ЕЖИК", "<mark>Ёжик</mark> в тумане"),
    ("他拔出了长剑。", "长剑", "他拔出了<mark>长剑</mark>。"),
    ("她的刀很快。", "刀", "她的<mark>刀</mark>很快。"),
    ("彼女はドラゴンを斬った。", "ﾄﾞﾗｺﾞﾝ", "彼女は<mark>ドラゴン</mark>を斬った。"),
    ("橋の上でHPが減る", "「ｈｐが減る」", "橋の上で<mark>HPが減る</mark>"),
    ("검을 뽑았다", "검", "<mark>검</mark>을 뽑았다"),
    ("سَيْفٌ طويل", "سيف", "<mark>سَيْفٌ</mark> طويل"),
    ("Un[b]believ[/b]able <b> & more", "unbelievable", "<mark>Unbelievable</mark> &lt;b&gt; &amp; more"),
]


def test_words_are_found_however_loosely_they_are_typed(fight, ada):
    for written, _, _ in LOOSELY_TYPED:
        cast.post(fight, 0, text=written)
    assert [snippets(typed, ada) for _, typed, _ in LOOSELY_TYPED] == [[shown] for _, _, shown in LOOSELY_TYPED]
    assert snippets("剑长", ada) == snippets("トラコン", ada) == snippets("flash", ada) == []


def test_words_side_by_side_come_first_and_quotes_ask_for_nothing_else(fight, ada):
    for text in ("The red door.", "The door is red.", "A red hat.", "The red hat and a red door."):
        cast.post(fight, 0, text=text)
    assert [result.post.number for result in Search("red door", ada).posts.results] == [4, 1, 2]
    assert snippets('"the red door"', ada) == ["<mark>The red door</mark>."]


def test_a_long_post_is_shown_where_the_words_come_together(fight, ada):
    cast.post(fight, 0, text=f"A lantern. {'Rain falls. ' * 60}The lantern gutters out. {'Wind blows. ' * 60}")
    [snippet] = snippets("lantern gutters", ada)
    assert snippet.startswith("… ")
    assert snippet.endswith(" …")
    assert "The <mark>lantern gutters</mark> out." in snippet
    assert len(snippet) < 250


@settings(max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text() | st.text("\"'*^:_&|!()<>-\\%\0 aORNEAR剑"))
def test_no_query_is_an_error(db, typed):
    assert Client().get("/search/", {"q": typed, "after": typed}).status_code == 200


def test_the_engines_own_words_are_only_words(fight, ada):
    cast.post(fight, 0, text="Near or not, and for anyone.")
    assert len(snippets("NOT AND OR NEAR(", ada)) == 1
    assert snippets(f"for:{ada.pk}", ada) == snippets("near_or_and", ada) == []
    page = ada.client.get("/search/", {"q": "near " * 5000}).text
    assert "only its start" in page
    assert "<mark>Near</mark>" in page


def test_a_spoiler_is_neither_shown_nor_confirmed(fight, ada):
    cast.post(fight, 0, text="The killer is ||the butler||.\n[spoiler]With a candlestick.[/spoiler]")
    assert snippets("killer", ada) == ["The <mark>killer</mark> is [spoiler]. [spoiler]"]
    assert snippets("butler", ada) == snippets("candlestick", ada) == []


def test_a_fight_is_found_by_its_title_scene_fighter_or_player(ada, ben, outsider):
    fight = public(ada, ben, "Low tide", scene="Gulls over the ||wreck||.")
    for typed in ("low TIDE", "gulls", fight.cast[1].name.split()[-1], "ben", "tide ada"):
        assert titles(typed, outsider) == ["Low tide"], typed
    assert titles("wreck", outsider) == []

    ben.rename("Benedikt Orr")
    assert titles("ben", outsider) == []
    finish_backlog()
    assert titles("orr", outsider) == ["Low tide"]


def test_a_result_leads_to_its_post_by_the_readers_own_way_in(ada, ben):
    fight = public(ada, ben)
    cast.post(fight, 0, text="A kestrel.")
    for client, address in ((ada.client, fight.get_absolute_url()), (Client(), fight.watch_path)):
        [link] = cast.soup(client.get("/search/?q=kestrel")).select("#found-posts a")
        assert (link["href"], link.mark.text) == (f"{address}?post=1#post-1", "kestrel")


def test_only_what_is_in_the_readers_lists_is_found(fight, ada, ben, outsider):
    challenges.set_watch_link(fight_id=fight.pk, shared=True)
    for each, text in ((fight, "private"), (public(ada, ben), "public"), (public(ada, ben, is_mature=True), "adult")):
        cast.post(each, 0, text=f"Kestrel {text}")

    def found(reader):
        return [snippet.split()[-1] for snippet in snippets("kestrel", reader)]

    assert (found(ben), found(outsider), found(None)) == (["adult", "public", "private"], ["public"], ["public"])
    set_opt_in(player=outsider, wanted=True)
    assert found(outsider) == ["adult", "public"]


def test_other_peoples_private_posts_are_not_even_candidates(fight, outsider, monkeypatch):
    monkeypatch.setattr(results, "MOST_EXAMINED", 1)
    for _ in range(3):
        cast.post(fight, 0, text="Kestrel")
    assert Search("kestrel", outsider).posts == results.Page([], None)


def test_drafts_talk_and_sealed_posts_are_never_found(ada, ben):
    fight = cast.begun(ada, ben, ruleset="secret-moves")
    Draft.objects.create(fight=fight, player=ada, text="Kestrel in a draft")
    say(fight_id=fight.pk, player=ada, key="k", text="Kestrel in talk")
    cast.post(fight, 0, {"action": "feint"}, "Kestrel sealed")
    assert snippets("kestrel", ada) == snippets("kestrel", ben) == []
    cast.post(fight, 1, {"action": "guard"}, "Revealed")
    assert snippets("kestrel", ben) == ["<mark>Kestrel</mark> sealed"]


TAKING_AWAY = {
    "edited": lambda post, _: editing.rewrite(
        fight_id=post.fight_id, player=post.author, number=1, part="text", text="Other words"
    ),
    "hidden": lambda post, _: hiding.hide(post),
    "unlisted": lambda post, _: listing.set_consent(fight_id=post.fight_id, player=post.author, agrees=False),
    "blocked": lambda post, reader: block(blocker=post.author, blocked=reader),
    "blocking": lambda post, reader: block(blocker=reader, blocked=post.author),
    "banned": lambda post, _: ban(player=post.author),
    "deleted": lambda post, _: delete_account(player=post.author),
}


@pytest.mark.parametrize("how", TAKING_AWAY)
def test_what_is_taken_away_is_gone_before_the_index_knows(ada, ben, outsider, how):
    post = cast.post(public(ada, ben), 0, text="Kestrel")
    assert len(snippets("kestrel", outsider)) == 1
    TAKING_AWAY[how](post, outsider)
    Change.objects.all().delete()
    assert snippets("kestrel", outsider) == []


def test_the_index_follows_edits_hiding_and_listing(fight, ada, ben, outsider):
    post = cast.post(fight, 0, text="Kestrel")
    follow_changes()
    editing.rewrite(fight_id=fight.pk, player=ada, number=1, part="text", text="Merlin")
    for player in (ada, ben):
        listing.set_consent(fight_id=fight.pk, player=player, agrees=True)
    assert (snippets("kestrel", ada), snippets("merlin", outsider)) == ([], ["<mark>Merlin</mark>"])

    hiding.hide(post)
    hiding.hide_each(words.in_setup(cast.fresh(fight))[:1])
    follow_changes()
    for model, term in ((IndexedPost, "merlin"), (IndexedFight, "bridge")):
        assert engines.candidates(model, [term], ["for:anyone"], before=10**9, most=5) == []
    hiding.restore(post)
    assert len(snippets("merlin", outsider)) == 1


def test_a_telling_is_found_until_it_is_hidden(fight, ada):
    post = cast.post(fight, 0, text="Plain.")
    Post.objects.update(teller=fight.cast[1], telling="Told of a kestrel.")
    assert snippets("kestrel", ada) == ["Told of a <mark>kestrel</mark>."]
    hiding.hide_words(words.in_telling(Post.objects.get(pk=post.pk)))
    assert snippets("kestrel", ada) == snippets("hidden", ada) == []


def test_a_guests_posts_are_found_from_their_account_and_their_name_goes_with_them(fight, ada, ben, outsider):
    cast.post(fight, 0, text="Kestrel")
    follow_changes()
    merge_guest(ada, outsider)
    assert (len(snippets("kestrel", outsider)), titles("olga", ben)) == (1, ["The bridge"])
    delete_account(player=outsider)
    follow_changes()
    assert "olga" not in IndexedFight.objects.get().terms
    delete_account(player=ben)
    assert engines.candidates(IndexedPost, ["kestrel"], [f"for:{ben.pk}"], before=10**9, most=5) == []


def test_sparring_is_found_though_it_has_no_followers(fight, ada):
    Fight.objects.update(is_sparring=True)
    follow_changes()
    cast.post(fight, 0, text="Kestrel")
    assert (Change.objects.count(), len(snippets("kestrel", ada))) == (0, 1)


def test_a_long_fight_is_indexed_a_piece_at_a_time(fight, ada, monkeypatch):
    monkeypatch.setattr(indexing, "MOST_POSTS", 2)
    for number in range(5):
        cast.post(fight, 0, text=f"Kestrel {number}")
    Change.objects.all().delete()
    indexing.add_to_backlog([fight.pk])
    indexing.index_some_backlog()
    assert len(snippets("kestrel", ada)) == 2
    assert "still being added" in ada.client.get("/search/?q=kestrel").text
    finish_backlog()
    assert len(snippets("kestrel", ada)) == 5


@pytest.mark.parametrize("most_examined", [200, 2])
def test_the_api_pages_through_every_result_once(fight, ada, monkeypatch, most_examined):
    monkeypatch.setattr(results, "A_PAGE", 3)
    monkeypatch.setattr(results, "MOST_EXAMINED", most_examined)
    for number in range(1, 9):
        cast.post(fight, 0, text="The bridge falls." if number % 2 else "Bridge, the.")
    caller, found, after = Caller(ada), [], ""
    while after is not None:
        reply = caller.get(f"/search?q=the+bridge&after={after}")
        found += reply["results"]
        after = reply["more_posts"]
        assert reply["more"] == bool(after)
    assert [each["post"] for each in found if each["post"]] == [7, 5, 3, 1, 8, 6, 4, 2]
    assert [each["snippet"] for each in found if not each["post"]] == ["<mark>The bridge</mark>"]
    assert found[0] == {
        "fight": fight.pk,
        "post": 7,
        "snippet": "<mark>The bridge</mark> falls.",
        "title": "The bridge",
        "url": f"/fights/{fight.pk}/?post=7#post-7",
    }
    assert caller.get("/search")["results"] == caller.get("/search?q=%00%22")["results"] == []
