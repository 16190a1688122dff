import pytest
from django.test import Client

from accounts.models import Player
from fights.core import challenges, rematches
from fights.core.changes import Refused
from fights.models import Fight, Phase
from rulesets import engine
from rulesets.registry import RULESETS
from tests.cast import ATTACK, begun, challenge, fighter, fresh, inputs, post, soup


def challenge_form(player, ruleset="pool", **changes):
    form = soup(player.client.get(f"/challenge/{ruleset}/")).select_one("main form")
    return inputs(form) | {"title": "The bridge"} | changes


def test_a_challenge_starts_brisk_and_keeps_the_browsers_salt(ada):
    ada.client.post("/challenge/pool/", challenge_form(ada, salt="my-salt"))
    fight = Fight.objects.get()
    assert (fight.options["round_limit"], fight.options["slow_post"], fight.cast[0].salt) == (5, True, "my-salt")


def test_picking_a_preset_sets_every_house_rule(ada):
    ada.client.post("/challenge/pool/", challenge_form(ada, preset="as_written"))
    assert Fight.objects.get().options == {
        **dict.fromkeys(["second_wind", "slow_post", "fresh_stat"], False),
        **{"points": 5, "first": "roll", "round_limit": None},
    }


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_rulesets_house_rules_come_through_the_form_unchanged(ada, ruleset):
    ada.client.post(f"/challenge/{ruleset}/", challenge_form(ada, ruleset))
    rules = RULESETS[ruleset]
    assert Fight.objects.get().options == engine.read_options(rules, rules.guide.presets[0].options, 2).clean()


def test_a_handicap_and_numbers_as_people_type_them(ada):
    ada.client.post("/challenge/pool/", challenge_form(ada, **{"rules.points.1": " +８ ", "rules.round_limit": ""}))
    options = Fight.objects.get().options
    assert (options["points"], options["round_limit"]) == ([5, 8], None)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"title": " \u200b "}, "Give the fight a title"),
        ({"rules.round_limit": "ten"}, "whole number"),
        ({"rules.points": "2"}, "does not fit these house rules"),
        ({"fighter": "999"}, "no longer on offer"),
    ],
)
def test_a_bad_challenge_says_why_and_keeps_the_scene(ada, change, complaint):
    page = soup(ada.client.post("/challenge/pool/", challenge_form(ada, scene="Rain </textarea>", **change)))
    assert complaint in page.select_one(".error").text
    assert inputs(page.select_one("main form"))["scene"] == ["Rain </textarea>"]
    assert not Fight.objects.exists()


def test_the_invite_link_warns_unless_the_site_has_a_public_address(ada, settings):
    fight = challenge(ada)
    assert "only on this computer" in ada.client.get(fight.get_absolute_url(), HTTP_HOST="localhost").text
    settings.PUBLIC_URL = "https://fights.example.org"
    page = ada.client.get(fight.get_absolute_url(), HTTP_HOST="localhost").text
    assert "only on this computer" not in page
    assert f"https://fights.example.org{fight.invite_path}" in page


def test_opening_an_invite_shows_the_terms_and_changes_nothing(ada, client):
    fight = challenge(ada, round_limit=7)
    page = soup(client.get(fight.invite_path)).text
    assert all(text in page for text in ("Isolde Varr", "Round limit", "Fencing", fight.commitment))
    assert (fresh(fight).version, Player.objects.count()) == (fight.version, 1)


def test_a_hopeless_match_up_is_pointed_out_before_joining_and_after(ada, ben):
    tank = fighter(ben, "d100")
    tank.sheet = {"strength": 4, "vitality": 20, "agility": 4, "magic": 4, "luck": 4, "school": "fire"}
    tank.save()
    fight = challenge(ada, "d100")
    assert "min_damage" in ben.client.get(fight.invite_path, {"fighter": tank.pk}).text
    assert "min_damage" not in ben.client.get(fight.invite_path, {"fighter": "ready-1"}).text
    challenges.join(fight_id=fight.pk, character=tank)
    assert "min_damage" in ada.client.get(fight.get_absolute_url()).text


def test_a_stranger_joins_in_one_step_even_with_a_double_click(ada):
    fight = challenge(ada)
    form = inputs(soup(Client().get(fight.invite_path)).select_one("main form")) | {"player_name": "Ben"}
    for browser in (Client(), Client()):  # the second click leaves before the first one's cookie arrives
        assert browser.post(fight.invite_path, form).url == fight.get_absolute_url()
        assert browser.get(fight.get_absolute_url()).status_code == 200
    assert (fresh(fight).phase, Player.objects.count()) == (Phase.LIVE, 2)


def test_a_full_fights_invite_is_dead_but_leads_its_players_home(fight, ben, outsider):
    assert outsider.client.get(fight.invite_path).status_code == 404
    assert ben.client.get(fight.invite_path).url == fight.get_absolute_url()
    with pytest.raises(Refused, match="taken"):
        challenges.join(fight_id=fight.pk, character=fighter(outsider), seat=1)


def test_nobody_duels_themselves(ada):
    with pytest.raises(Refused):
        challenges.join(fight_id=challenge(ada).pk, character=fighter(ada))


def test_twins_are_told_apart(ada, ben):
    first, second = challenges.join(fight_id=challenge(ada).pk, character=fighter(ben)).cast
    assert (first.name, second.name) == ("Isolde Varr", "Isolde Varr (2)")
    assert first.colour != second.colour


def test_editing_a_character_never_changes_a_fight(fight, ada):
    before = soup(ada.client.get(fight.get_absolute_url())).select_one("#sheets")
    ada.characters.update(name="Someone else", sheet={})
    assert soup(ada.client.get(fight.get_absolute_url())).select_one("#sheets") == before


def test_a_player_can_call_it_off_until_their_own_first_move_which_reveals_the_seed(fight, ada, ben):
    post(fight, 0, ATTACK)
    ada.client.post(f"/fights/{fight.pk}/call-off/")
    page = ada.client.get(fight.get_absolute_url()).text
    assert "too late" in page
    assert fight.seed not in page
    assert fight.seed in ben.client.post(f"/fights/{fight.pk}/call-off/", follow=True).text


def test_a_rematch_waits_for_the_other_player_and_has_fresh_dice(fight, ada, ben):
    post(fight, 0, {"action": "concede"})
    offered = rematches.rematch(fight_id=fight.pk, player=ben)
    assert offered.phase == Phase.OPEN
    assert "A rematch is on offer" in ada.client.get(fight.get_absolute_url()).text
    assert "Accept the rematch" in ada.client.get(offered.get_absolute_url()).text
    accepted = rematches.rematch(fight_id=fight.pk, player=ada)
    assert (accepted, accepted.phase, accepted.options) == (offered, Phase.LIVE, fight.options)
    assert accepted.seed != fight.seed


def test_a_declined_rematch_can_be_offered_again(fight, ada, ben):
    post(fight, 0, {"action": "concede"})
    declined = rematches.rematch(fight_id=fight.pk, player=ben)
    challenges.call_off(fight_id=declined.pk, player=ada)
    assert rematches.rematch(fight_id=fight.pk, player=ada) != declined


def test_home_lists_the_fights_that_wait_on_you_first(ada, ben):
    mine, theirs = begun(ada, ben, first=0), begun(ada, ben, first=1)
    links = soup(ada.client.get("/")).select(".fight-link")
    assert [link["href"].partition("?")[0] for link in links] == [mine.get_absolute_url(), theirs.get_absolute_url()]
