from django.test import Client

from characters.models import Character
from fights.community.audience import follows
from fights.community.lobby.blocks import block
from fights.community.lobby.mature import set_opt_in
from fights.core import challenges, editing, listing
from fights.core.following import follow_changes
from tests import cast
from tests.fights.community.audience.doings import follow
from tests.fights.community.lobby.visits import public, take_up


def told(player):
    follow_changes()
    return [notice.text for notice in player.notices.order_by("pk")]


def test_a_follower_hears_once_of_new_posts_until_they_look_and_always_of_the_result(shown, sam, ada):
    follow_changes()
    follow(sam.client, shown)
    editing.rewrite(fight_id=shown.pk, player=ada, number=1, part="text", text="She feints.")
    assert told(sam) == []

    cast.post(shown, 1, text="Secret prose."), cast.post(shown, 0, text="More.")
    first, second = shown.names
    assert told(sam) == [f"New posts: {first} against {second}."]
    path = sam.notices.get().path
    assert shown.watch_secret not in path
    assert sam.client.get(path).url == f"{shown.watch_path}?post=2#post-2"

    cast.post(shown, 1, text="Again."), cast.post(shown, 1, {"action": "concede"})
    assert len(told(sam)) == 3
    assert told(sam)[-1].startswith(f"It is over. {first} wins")


def test_a_stranger_follows_with_a_name_and_can_stop(shown):
    stranger = Client()
    assert follow(stranger, shown, player_name="Sam").url == shown.watch_path
    assert "Stop following" in stranger.get(shown.watch_path).text
    assert "The bridge" in stranger.get("/following/").text
    follow(stranger, shown, stop=1)
    assert "The bridge" not in stranger.get("/following/").text
    follow(stranger, shown)
    stranger.post("/following/", {"fight": shown.pk})
    assert not shown.followed_by.exists()


def test_a_follow_does_not_outlast_its_link_or_lead_to_the_next_one(shown, sam):
    follow(sam.client, shown)
    assert len(told(sam)) == 1
    challenges.set_watch_link(fight_id=shown.pk, shared=False)
    again = challenges.set_watch_link(fight_id=shown.pk, shared=True)
    assert sam.client.get(f"/following/{shown.pk}/").status_code == 404
    assert again.watch_secret not in sam.client.get("/following/").text
    cast.post(shown, 1, {"action": "concede"})
    assert (told(sam), sam.followed_fights.count()) == ([], 0)


def test_a_sealed_post_is_no_news_until_it_is_revealed(ada, ben, sam):
    fight = challenges.set_watch_link(fight_id=cast.begun(ada, ben, ruleset="secret-moves").pk, shared=True)
    follow(sam.client, fight)
    cast.post(fight, 0, {"action": "feint"})
    assert told(sam) == []
    cast.post(fight, 1, {"action": "guard"})
    assert len(told(sam)) == 1


def test_a_player_needs_no_follow_and_there_is_a_limit(shown, ada, sam, monkeypatch):
    assert "have its notices already" in follow(ada.client, shown).text
    monkeypatch.setattr(follows, "MOST_FOLLOWED", 0)
    assert "Stop following one first" in follow(sam.client, shown).text
    assert not shown.followed_by.exists()


def followed_character(ada, ben, follower):
    character = public(ada, ben).cast[0].character
    page = cast.soup(follower.client.get(f"/fighters/{character.pk}/record/"))
    form = page.find("button", string="Follow").parent
    follower.client.post(form["action"], cast.inputs(form))
    return character


def fight_with(character, opponent, *, is_public=True, **terms):
    challenge = challenges.create_challenge(character=character, title="T", agrees_to_listing=is_public, **terms)
    fight = take_up(challenge, opponent, agrees_to_listing=True)
    cast.post(fight, 0, text="Here I am.")
    return fight


def test_a_characters_follower_hears_of_their_public_fights_under_any_rules(ada, ben, sam):
    character, other_sheet = followed_character(ada, ben, sam), cast.fighter(ada, "pool")
    other_sheet.become_a_sheet_of(character)
    other_sheet.save()
    challenges.set_watch_link(fight_id=fight_with(character, ben, is_public=False).pk, shared=True)
    mature = fight_with(character, ben, is_mature=True)
    assert told(sam) == []

    fight = fight_with(other_sheet, ben)
    assert len(told(sam)) == 1
    assert sam.client.get(sam.notices.get().path).url.startswith(fight.watch_path)
    assert "Stop following" in sam.client.get(f"/fighters/{other_sheet.pk}/record/").text
    listing.set_consent(fight_id=fight.pk, player=ben, agrees=False)
    assert told(sam) == []

    set_opt_in(player=sam, wanted=True)
    cast.post(mature, 0, text="Again.")
    assert len(told(sam)) == 1


def test_the_list_shows_a_character_as_last_seen_and_a_block_ends_the_follow(ada, ben, sam, outsider):
    character = followed_character(ada, ben, sam)
    Character.objects.filter(pk=character.pk).update(name="A private name")
    [entry] = cast.soup(sam.client.get("/following/")).select("#followed-fighters li")
    assert entry.strong.text == character.name
    sam.client.post("/following/", {"fighter": entry.button["value"]})
    assert not sam.followed_characters.exists()

    character = followed_character(ada, ben, outsider)
    block(blocker=outsider, blocked=ada)
    outsider.client.post(f"/fighters/{character.pk}/follow/", {"follow": ""})
    assert not outsider.followed_characters.exists()
