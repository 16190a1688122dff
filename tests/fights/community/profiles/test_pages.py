import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from characters.models import Character
from fights.community.lobby.blocks import block
from fights.community.lobby.mature import set_opt_in
from fights.core import challenges, listing
from fights.core.rulings.stopping import stop
from tests.cast import begun, fighter, post, soup
from tests.fights.community.profiles.public import listed, titled
from tests.fights.core.test_rulings import refereed, rhea  # noqa: F401


def page_of(subject):
    return reverse("player" if isinstance(subject, Player) else "fighter", args=[subject.pk])


def visit(subject, reader=None, query=""):
    return (reader.client if reader else Client()).get(page_of(subject) + query)


def opens(subject, reader=None):
    return {200: True, 404: False}[visit(subject, reader).status_code]


def texts(response, selector):
    return [each.text for each in soup(response).select(selector)]


def links(response, within="main"):
    return [each["href"] for each in soup(response).select(f"{within} a")]


def test_a_private_player_and_their_fighter_are_there_only_for_those_at_the_table(fight, ada, ben, outsider):
    challenges.set_watch_link(fight_id=fight.pk, shared=True)
    for subject in (ada, fight.cast[0].character):
        assert [opens(subject, reader) for reader in (ada, ben, outsider, None)] == [True, True, False, False]
    assert texts(visit(ada), "main") == texts(visit(Player(pk=999)), "main")


def test_listing_a_fight_opens_their_pages_and_withdrawing_closes_them(fight, ada, ben):
    public = listed(fight)
    for subject in (ada, fight.cast[0].character):
        assert links(visit(subject), "#public-fights") == [public.watch_path]
    listing.set_consent(fight_id=fight.pk, player=ben, agrees=False)
    assert not opens(ada)
    assert not opens(fight.cast[0].character)


def test_a_public_page_counts_private_fights_but_tells_nothing_else_of_them(fight, ada, outsider):
    listed(fight)
    private = titled(begun(ada, outsider, ruleset="d100"), "A secret meeting")
    private = challenges.set_watch_link(fight_id=private.pk, shared=True)
    stop(fight_id=private.pk, player=ada)
    page = visit(ada)
    assert dict(zip(texts(page, ".record dt"), texts(page, ".record dd"), strict=True)) == {
        **dict.fromkeys(("Won", "Lost", "Drawn", "Ran out of time"), "0"),
        **dict.fromkeys(("Stopped", "Chose to stop"), "1"),
    }
    assert [each for each in (private.title, private.watch_secret, "Olga", *private.names) if each in page.text] == []
    assert links(page, "#fighters") == [page_of(fight.cast[0].character)]
    assert not opens(private.cast[0].character)
    assert opens(private.cast[0].character, outsider)


def test_a_fighter_who_never_fought_is_for_its_owner_alone(fight, ada, ben):
    listed(fight)
    unused = fighter(ada, index=2)
    assert [opens(unused, reader) for reader in (ada, ben, None)] == [True, False, False]


def test_others_see_a_fighter_as_it_last_appeared_to_them(fight, ada, ben, outsider):
    character = listed(fight).cast[0].character
    character.name = "The masked one"
    character.save()
    challenges.join(fight_id=challenges.create_challenge(character=character, title="T").pk, character=fighter(ben))
    Character.objects.filter(pk=character.pk).update(name="Unmasked", description="Not yet told.")
    names = [texts(visit(character, reader), "h1")[0] for reader in (outsider, ben, ada)]
    assert names == ["Isolde Varr", "The masked one", "Unmasked"]
    assert "Not yet told." not in visit(character, ben).text
    assert [texts(visit(ada, each), "#fighters .name") for each in (outsider, ben)] == [names[:1], names[1:2]]


def test_a_challenge_shows_its_maker_to_those_who_are_offered_it(ada, ben, outsider):
    challenges.create_challenge(character=fighter(ada), title="T", challenged=ben)
    assert [opens(ada, ben), opens(ada, outsider), opens(ben, ada)] == [True, False, False]
    challenges.create_challenge(character=fighter(ada), title="T", in_lobby=True)
    assert opens(ada)


def test_a_referee_is_not_made_public_by_the_players(refereed, ada, rhea):  # noqa: F811
    listed(refereed)
    assert [opens(rhea, ada), opens(rhea)] == [True, False]


def test_a_mature_fight_and_its_fighters_wait_for_the_reader_to_opt_in(fight, ada, ben, outsider):
    listed(fight)
    mature = listed(titled(begun(ada, ben), "After dark", is_mature=True))
    assert "After dark" not in visit(ada, outsider).text
    assert not opens(mature.cast[0].character, outsider)
    set_opt_in(player=outsider, wanted=True)
    assert "After dark" in visit(ada, outsider).text
    assert opens(mature.cast[0].character, outsider)


def test_a_page_offers_a_challenge_and_a_block_to_everyone_but_its_player(fight, ada, ben):
    listed(fight)
    offers = [f"{reverse('challenge')}?opponent={ada.pk}", reverse("block", args=[ada.pk])]
    found = [[each for each in offers if each in links(visit(ada, reader))] for reader in (ben, None, ada)]
    assert found == [offers, offers[:1], []]


def test_a_block_hides_a_player_from_a_stranger_and_from_an_opponent(fight, ada, ben, outsider):
    listed(fight)
    for blocked in (ben, outsider):
        block(blocker=ada, blocked=blocked)
    assert not opens(ada, outsider)
    assert not opens(fight.cast[0].character, outsider)
    assert not opens(ada, ben)
    assert ["You have blocked" in visit(*pair).text for pair in ((ben, ada), (ada, ben))] == [True, False]


def test_a_banned_player_has_no_pages(fight, ada, ben):
    Player.objects.filter(pk=ben.pk).update(is_active=False)
    assert not opens(ben, ada)
    assert not opens(fight.cast[1].character, ada)


def test_a_thread_links_only_to_pages_that_its_reader_can_open(fight, ada, ben):
    private = challenges.set_watch_link(fight_id=fight.pk, shared=True)
    assert page_of(ben) in links(ada.client.get(fight.get_absolute_url()))
    assert page_of(ben) not in links(Client().get(private.watch_path))
    assert {page_of(ben), page_of(fight.cast[1].character)} <= set(links(Client().get(listed(fight).watch_path)))


def test_names_and_titles_stay_text(ada, ben):
    markup = "<img src=x>"
    Player.objects.filter(pk=ada.pk).update(name=markup)
    character = fighter(ada)
    character.name = character.description = markup
    fight = challenges.create_challenge(character=character, title=markup)
    listed(challenges.join(fight_id=fight.pk, character=fighter(ben)))
    for subject in (ada, character):
        assert texts(visit(subject), "h1") == [markup]
        assert markup not in visit(subject).text


def test_live_fights_come_first_and_the_rest_follow_in_pages(ada, ben, monkeypatch):
    monkeypatch.setattr("fights.community.lobby.paging.FIGHTS_A_PAGE", 2)
    live, older, newer = (listed(begun(ada, ben)) for _ in range(3))
    for over in (older, newer):
        stop(fight_id=over.pk, player=ada)
    first = visit(ada)
    assert links(first, "#public-fights") == [live.watch_path, newer.watch_path]
    second = visit(ada, query=soup(first).select_one("[rel=next]")["href"].partition("#")[0])
    assert (links(second, "#public-fights"), texts(second, "[rel=next]")) == ([older.watch_path], [])
    assert links(visit(ada, query="?page=two"), "#public-fights") == links(first, "#public-fights")


@pytest.mark.parametrize("reader", ["ada", "outsider"])
def test_queries_do_not_grow_with_the_fights_or_the_fighters(ada, ben, reader, request):
    reader, character = request.getfixturevalue(reader), fighter(ada)

    def queries_after(more):
        for _ in range(more):
            for own in (character, fighter(ada)):
                fight = challenges.create_challenge(character=own, title="T")
                post(listed(challenges.join(fight_id=fight.pk, character=fighter(ben))), 1, {"action": "concede"})
        with CaptureQueriesContext(connection) as queries:
            assert opens(ada, reader)
            assert opens(character, reader)
        return len(queries)

    assert queries_after(1) == queries_after(4)
