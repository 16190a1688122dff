import pytest

from characters.models import Character
from fights.community.lobby.blocks import block
from fights.community.notices.models import Notice
from fights.core import challenges, rematches
from fights.core.changes import Refused
from fights.core.following import follow_changes
from fights.core.rolling import ask_for_roll
from fights.models import Fight, Phase
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.lobby.visits import complaint, form_at, listed
from tests.fights.core.test_rulings import WOUND, answer, hp, propose
from tests.fights.pages.writer import Writer

SET_UP = "/challenge/d100/?referee"
GORM = {"strength": 16, "vitality": 12, "agility": 10, "magic": 14, "luck": 8, "school": "earth"}


@pytest.fixture
def gem(db):
    return cast.guest("Gem")


@pytest.fixture
def boss(gem):
    answers = {f"sheet.{key}": value for key, value in GORM.items()}
    answers |= {"rules.points": 60, "rules.max_hp": 45, "rules.turns": 3, "name": "Gorm"}
    gem.client.post("/fighters/new/d100/", form_at(gem.client, "/fighters/new/d100/") | answers)
    return Character.objects.get(name="Gorm")


def redrawn(player, path, form, **changes):
    page = player.client.post(path, form | changes | {"update": "1"})
    return cast.inputs(cast.soup(page).select_one("main form"))


def set_up(gem, **changes):
    reply = gem.client.post(SET_UP, form_at(gem.client, SET_UP, title="The pit", **changes))
    return Fight.objects.first() or complaint(reply)


def mastered(gem, ada, **terms):
    """A duel in which the game master is to move."""
    terms = {"ruleset": "d20", "title": "T", "scene": "", "options": {"first": 0}, "sides": (0, 1), "pace": 0, **terms}
    fight = challenges.arrange(referee=gem, character=cast.fighter(gem), **terms)
    return challenges.join(fight_id=fight.pk, character=cast.fighter(ada, index=1))


def take_place(player, fight):
    return player.client.post(fight.invite_path, form_at(player.client, fight.invite_path))


def test_a_boss_is_built_once_and_the_invite_shows_his_numbers(gem, boss, ada):
    assert boss.built_for == {"points": 60, "max_powers": 2, "max_hp": 45, "turns": 3}
    form = redrawn(gem, SET_UP, form_at(gem.client, SET_UP), also_fights="on")
    form = redrawn(gem, SET_UP, form, fighter=str(boss.pk))
    gem.client.post(SET_UP, form | {"title": "The pit", "theirs": "3"})
    fight = Fight.objects.get()
    assert [fight.options[key] for key in ("points", "max_hp", "turns")] == [
        [60, *[38] * 3],
        [45, *[None] * 3],
        [3, 1, 1, 1],
    ]
    assert (fight.options["min_damage"], fight.options["sunlight"]) == (True, True)
    invite = cast.soup(ada.client.get(fight.invite_path))
    assert "Maximum HP: Gorm 45, the others as usual." in invite.select_one("#boss").text
    assert "apply at once" in invite.select_one("#game-master").text
    assert ("HP", "45") in [(line.label, line.value) for line in fight.cast[0].card]


def test_his_numbers_can_be_changed_outlast_a_preset_and_leave_with_him(gem, boss):
    path = "/challenge/d100/"
    assert form_at(gem.client, path)["fighter"] == ["ready-0"]
    form = form_at(gem.client, f"{path}?fighter={boss.pk}")
    assert (form["rules.max_hp.0"], form["preset"]) == (["45"], ["brisk"])
    assert redrawn(gem, path, form, **{"rules.max_hp.0": "50"})["rules.max_hp.0"] == ["50"]
    grand = redrawn(gem, path, form, preset="grand")
    assert [grand[f"rules.{key}"] for key in ("points", "points.0", "turns.0")] == [["50"], ["60"], ["3"]]
    plain = redrawn(gem, path, grand, fighter="ready-0")
    assert [plain[f"rules.{key}"] for key in ("points", "points.0", "max_hp.0")] == [["50"], [""], [""]]


def test_hp_that_everyone_has_makes_no_boss_of_a_fighter_built_for_it(ada, ben):
    path = cast.challenge(ada, "roll-and-table", max_hp=30).invite_path + "build/"
    ben.client.post(path, form_at(ben.client, path, name="Tor"))
    assert ben.characters.get().built_for == {}


def test_a_game_master_rules_alone_narrates_and_moves(gem, ada, verify):
    fight = mastered(gem, ada)
    propose(fight, gem, WOUND)
    page = Writer(gem, fight).update({"seat": "referee"}).enter({"text": "Thunder."}).post("say")
    page.enter({"text": "She lunges."}).post()
    assert [(post.byline, post.text) for post in fight.posts.all()] == [
        ("A ruling", ""),
        ("The referee", "Thunder."),
        (fight.names[0], "She lunges."),
    ]
    assert Caller(gem).post(f"/fights/{fight.pk}/posts", 201, key="k", text="Rain.", as_referee=True)["seat"] is None
    propose(fight, gem, {"ruling": "draw"})
    assert (hp(fight), verify(fight)) == ([10, 3], 0)
    assert rematches.rematch(fight_id=fight.pk, player=ada).game_master == "rules_alone"


def test_one_whose_rulings_need_agreement_proposes_as_a_player_does(gem, ada):
    fight = mastered(gem, ada, game_master="needs_agreement")
    propose(fight, gem, WOUND)
    answer(fight, gem)
    assert hp(fight) == [10, 10]
    assert "Propose a ruling" in Writer(gem, fight).says("#tools")
    answer(fight, ada)
    assert hp(fight) == [10, 3]


def test_a_referee_asks_for_a_roll_and_it_is_made_once(gem, ada, verify):
    fight = mastered(gem, ada)
    form = cast.inputs(Writer(gem, fight).page.select_one("#roll"))
    address = fight.get_absolute_url()
    assert "cannot be read as dice" in gem.client.post(f"{address}roll/", form | {"notation": "x", "ask": "1"}).text
    gem.client.post(f"{address}roll/", form | {"notation": "d20+2", "label": "the ledge", "ask": "1"})
    follow_changes()
    assert Notice.objects.filter(player=ada, text__contains="to roll d20+2, for “the ledge”").exists()
    form = cast.inputs(Writer(ada, fight).page.select_one("#asked-roll-1"))
    for _ in range(2):
        ada.client.post(f"{address}asked-roll/", form | {"do": "roll"})
    assert [len(post.rolls) for post in fight.posts.all()] == [0, 1]
    assert not Writer(ada, fight).page.select("#asked-rolls")
    propose(fight, gem, {"ruling": "draw"})
    assert verify(fight) == 0


def test_only_a_referee_asks_and_a_page_that_is_behind_rolls_nothing(gem, ada):
    fight = mastered(gem, ada)
    asking = {"fight_id": fight.pk, "seats": [1], "notation": "d6", "label": ""}
    with pytest.raises(Refused, match="Only the referee"):
        ask_for_roll(player=ada, key="a", **asking)
    for key in "bc":
        ask_for_roll(player=gem, key=key, **asking)
    path = f"{fight.get_absolute_url()}asked-roll/"
    assert ada.client.post(path, {"seat": 1, "post": 1, "do": "roll"}, HTTP_HX_REQUEST="true").status_code == 409
    ada.client.post(path, {"seat": 1, "post": 2, "do": "leave"})
    assert (cast.fresh(fight).cast[1].asked_roll, cast.fresh(fight).dice_used) == (None, 0)


def test_places_are_kept_for_the_players_who_are_named(gem, ada, ben, outsider):
    fight = set_up(gem, **{"place0-name": "ben", "place1-name": " ADA "})
    notice = Notice.objects.get(player=ada)
    assert "Gem invites you" in notice.text
    assert ada.client.get(notice.path).url == fight.invite_path
    assert "kept for players by name" in outsider.client.get(fight.invite_path).text
    with pytest.raises(Refused):
        challenges.join(fight_id=fight.pk, character=cast.fighter(outsider, "d100"), seat=0)
    take_place(ada, fight)
    assert [bool(cast.soup(each.client.get("/")).select("#received")) for each in (ada, ben)] == [False, True]
    take_place(ben, fight)
    fight = cast.fresh(fight)
    assert (fight.phase, [seat.player for seat in fight.cast]) == (Phase.LIVE, [ben, ada])


def test_a_place_that_is_declined_is_open_to_anyone_and_the_referee_is_told(gem, ada, ben, outsider):
    fight = set_up(gem, audience="lobby", **{"place0-name": "Ada"})
    take_place(ben, fight)
    assert listed(outsider.client) == []
    ada.client.post(f"/challenges/{fight.pk}/decline/")
    assert Notice.objects.filter(player=gem, text__contains="declined their place").exists()
    assert listed(outsider.client) == ["The pit"]
    take_place(outsider, fight)
    assert cast.fresh(fight).phase == Phase.LIVE


def test_a_name_that_is_unknown_shared_or_blocked_is_refused(gem, ada, ben):
    assert "No player called “Zed”" in set_up(gem, **{"place0-name": "Zed"})
    other = cast.guest("Ada")
    assert "2 players have that name" in set_up(gem, **{"place0-name": "Ada"})
    block(blocker=ben, blocked=gem)
    assert "No player called “Ben”" in set_up(gem, **{"place0-name": "Ben"})
    fight = set_up(gem, **{"place0-name": "Ada", "place0-namesake": other.pk})
    assert fight.cast[0].invited == other
    block(blocker=other, blocked=gem)
    assert cast.fresh(fight).phase == Phase.CALLED_OFF


def test_a_preset_says_that_his_numbers_are_added_to_it(gem, boss):
    for query, is_said in ((f"?fighter={boss.pk}", True), ("", False)):
        presets = cast.soup(gem.client.get(f"/challenge/d100/{query}")).select_one("#presets")
        assert ("own numbers are added" in presets.text) == is_said
