"""The thread as a story: each move in a line, big moments, faces, and no ending given away."""

import json
import zipfile

import msgspec
import pytest
from bs4 import BeautifulSoup
from django.core.cache import caches

from characters.emblems import EMBLEMS, emblem_for
from characters.templatetags.fighters import briefly_named
from fights.core import challenges
from fights.core.exchange import exchange
from fights.core.rolling import free_roll
from fights.live.news import news_in_hand
from fights.practice.sparring.starting import start_sparring
from rulesets import rulebook
from rulesets.events import Arithmetic, Event
from rulesets.registry import BUILT_IN
from rulesets.status import Meter, Result, Standing, Status
from tests import cast
from tests.cast import ATTACK, RESIST, begun, fresh, play_at_random, post, soup
from tests.fights.exports.logs import eventful
from tests.fixtures import DOWNLOADS

BOLT = {"action": "attack", "attacks": [{"with": "bolt"}]}


@pytest.fixture
def dice(monkeypatch):
    faces = []
    monkeypatch.setattr("rulesets.dice.FairDice.next_face", lambda dice, sides: faces.pop(0))
    return faces


def on_a_phone(element):
    for left_out in element.select(".long"):
        left_out.decompose()
    return " ".join(element.text.split())


def page_of(fight, player):
    return soup(player.client.get(fight.get_absolute_url()))


def last_line(fight, player):
    return on_a_phone(page_of(fight, player).select(".exchange")[-1])


@pytest.mark.parametrize(
    ("move", "faces", "line"),
    [
        (ATTACK, [16, 5], "15 against 4 Isolde hits Tor −2 HP"),
        (ATTACK, [5, 16], "15 against 4 Tor dodges"),
        (ATTACK, [20, 5], "Natural 20 19 against 4 Isolde hits Tor −4 HP"),
        (ATTACK, [5, 20], "Natural 20 19 against 4 Tor dodges"),
        ({"action": "grab", "attribute": "strength"}, [16, 5], "15 against 4 Isolde succeeds Tor held"),
    ],
)
def test_an_exchange_is_one_line_that_opens_to_the_five(fight, ada, dice, move, faces, line):
    post(fight, 0, move)
    dice += faces
    post(fight, 1, RESIST)
    assert last_line(fight, ada) == line
    account = page_of(fight, ada).select_one("#post-2 .exchange + .account")
    assert [sign.text for sign in account.select(".sign")] == ["🎲", "🎲", "⚔️", "💥", "❤️"]
    assert account.text.count("HP") == 2  # once for each fighter: the status block does not say it again


def test_a_lower_total_that_wins_says_why(fight, ada, dice):
    post(fight, 0, {"action": "attack", "attribute": "technique"})
    dice += [1, 2]
    post(fight, 1, RESIST)
    assert "Tor dodges, as Isolde rolls a natural 1" in last_line(fight, ada)


def test_a_blow_that_is_answered_comes_before_the_answerers_own(ada, ben, dice):
    fight = begun(ada, ben, ruleset="d100")
    dice += [1, 80]
    post(fight, 0, BOLT)
    assert last_line(fight, ada) == "Critical hit 1 Vesper critically hits Brannoch"
    lost = 12 - post(fight, 1, BOLT).standing.fighters[1].meters[0].value
    assert last_line(fight, ada) == f"Brannoch −{lost} HP 80 Brannoch misses Vesper"


def test_a_knockout_has_the_stage(fight, ada, dice):
    for _ in range(3):
        post(fight, 0, ATTACK)
        dice += [20, 5]
        if post(fight, 1, RESIST).standing.result:
            break
        post(fight, 1, {"action": "defend"})
    assert last_line(fight, ada) == "Natural 20 Tor is down 19 against 8 Isolde hits Tor −2 HP"


def test_a_free_roll_shows_its_total(fight, ada, dice):
    dice += [3, 4]
    free_roll(fight_id=fight.pk, player=ada, seat=0, key="roll", notation="2d6+1", label="")
    assert last_line(fight, ada).startswith("8 Isolde rolls")
    assert page_of(fight, ada).select("#post-1 .intent")  # which Story only leaves out


def test_a_ruleset_that_gives_no_verdict_has_a_line_too():
    before, after = (Standing([Status([Meter("b", "Balance", n)]) for n in (5, left)], {}, None) for left in (5, 3))
    events = [
        Event("roll", "⟦0⟧ aims", 0, Arithmetic(6, [4, 5], [("Lance", 1)])),
        Event("effect", "⟦1⟧ reels, badly.", 1),
    ]
    line = exchange(events, before, after)
    assert [(deed.words, [total.text for total in deed.totals]) for deed in line.deeds] == [("⟦1⟧ reels", ["10"])]
    assert [change.words for change in line.changes] == ["⟦1⟧ −2\N{NO-BREAK SPACE}Balance"]


def standing_of(*pairs, result=None, out=()):
    meters = [[Meter("wind", "Wind", wind, 5), Meter("poise", "Poise", poise)] for wind, poise in pairs]
    return Standing([Status(each, out=seat in out) for seat, each in enumerate(meters)], {}, result)


def test_a_line_gives_any_meter_that_the_referee_reports_and_no_roll_for_damage():
    events = [
        Event("roll", "⟦0⟧ rolls for clash", 0, Arithmetic(20, [20], [])),
        Event("roll", "⟦1⟧ rolls for clash", 1, Arithmetic(20, [9], [])),
        Event("verdict", "⟦0⟧ strikes.", 0),
        Event("roll", "⟦0⟧ rolls for the Poise gained", 0, Arithmetic(6, [2], [])),
        Event("meter", "⟦0⟧ gains 2 Poise, and has 2.5.", 0),
    ]
    line = exchange(events, standing_of((5, 0.5), (5, 3)), standing_of((5, 2.5), (5, 4)))
    assert (line.stage, [deed.words for deed in line.deeds]) == (["Natural 20"], ["⟦0⟧ strikes"])
    assert [change.words for change in line.changes] == ["⟦0⟧ +2\N{NO-BREAK SPACE}Poise"]


@pytest.mark.parametrize(
    ("after", "is_down"),
    [
        (standing_of((5, 0), (0, 0)), False),
        (standing_of((5, 0), (0, 0), result=Result([0], "by exhaustion")), True),
        (standing_of((5, 0), (5, 9), result=Result([0], "by knockout")), True),
        (standing_of((5, 0), (5, 9), out=[1]), True),
        (standing_of((5, 0), (5, 0), out=[1]), False),
        (standing_of((5, 0), (4, 0), result=Result([0], "on points")), False),
    ],
    ids=["only out of wind", "emptied", "by another meter", "out of a crowd", "gives up", "on points"],
)
def test_a_fighter_is_down_only_when_the_rules_have_put_them_out(after, is_down):
    line = exchange([Event("verdict", "A hit.", 0)], standing_of((5, 0), (5, 0)), after)
    assert line.stage == ["⟦1⟧ is down"] * is_down


def test_a_knockouts_line_has_no_roll_for_damage_either():
    events = [
        Event("roll", "⟦0⟧'s attack roll", 0, Arithmetic(20, [15], [])),
        Event("verdict", "A hit."),
        Event("roll", "⟦0⟧ rolls for the HP lost", 0, Arithmetic(6, [6], [])),
        Event("meter", "⟦1⟧ loses 1 HP, and has 0.", 1),
        Event("effect", "⟦1⟧ is out of the fight.", 1),
    ]
    line = exchange(events, standing_of((5, 3), (1, 3)), standing_of((5, 3), (0, 3), out=[1]))
    assert (line.stage, [deed.words for deed in line.deeds]) == (["⟦1⟧ is down"], ["A hit"])


def test_leaving_with_a_scratch_is_no_knockout():
    before, after = standing_of((5, 0), (5, 0)), standing_of((5, 0), (4, 0), out=[1])
    assert exchange([Event("declare", "⟦1⟧ warps away.", 1)], before, after).stage == []


def test_the_releases_posts_have_lines_that_account_for_every_point_lost():
    record = json.loads(zipfile.Path(DOWNLOADS / "data.zip", "fights/1.json").read_bytes())
    before, lost = msgspec.convert(record["opening"]["standing"], Standing, str_keys=True), 0
    for old in (each for each in record["posts"] if each["move"] and each["events"]):
        after = msgspec.convert(old["standing"], Standing, str_keys=True)
        line = exchange(msgspec.convert(old["events"], list[Event]), before, after)
        hurt = {n for n, was in enumerate(before.fighters) if was.meters[0].value > after.fighters[n].meters[0].value}
        assert line.deeds or line.changes
        assert {each.seat for each in line.earlier + line.changes if each.is_loss and "HP" in each.words} == hurt
        before, lost = after, lost + len(hurt)
    assert lost


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_a_line_is_the_same_in_hand_in_a_frame_and_on_a_page(ada, ben, ruleset, monkeypatch):
    fight, in_hand = begun(ada, ben, ruleset=ruleset.key), {}

    def lines(html):
        for cache in caches.all():
            cache.clear()
        return [each.text for each in BeautifulSoup(html, "html.parser").select(".post .exchange")]

    def keep(fight, **_):
        in_hand.update({each["number"]: each["html"] for each in news_in_hand(fight)["posts"]})

    monkeypatch.setattr("fights.core.changes.announce", keep)
    fight = play_at_random(fight, moves=12)
    expected = lines("".join(in_hand.values()))
    assert expected
    assert lines("".join(each["html"] for each in cast.news(fight, 0)["posts"])) == expected
    assert lines(ada.client.get(fight.get_absolute_url()).text) == expected


@pytest.mark.parametrize(
    ("names", "brief"),
    [
        (["Isolde Varr", "The Understudy"], "Isolde, Understudy"),
        (["Captain Mireau", "Captain"], "Mireau, Captain"),
        (["Isolde Varr", "Isolde Varr (bot)"], "Isolde, Isolde (bot)"),
        (["Odile Hush", "Big Odile"], "Odile Hush, Big Odile"),
        (["<b> x", "⟦0⟧"], "<b>, ⟦0⟧"),
    ],
)
def test_a_phone_shortens_names_unless_that_confuses_them(names, brief):
    marked = BeautifulSoup(briefly_named("⟦0⟧, ⟦1⟧", names), "html.parser")
    assert marked.text == ", ".join(names)
    assert on_a_phone(marked) == brief


def test_every_ready_made_fighter_has_an_emblem_of_their_own():
    rulesets = [*BUILT_IN, *map(rulebook.starter, rulebook.STARTERS)]
    names = {fighter.name for ruleset in rulesets for fighter in ruleset.guide.ready_made}
    assert names == set(EMBLEMS)
    assert len(set(EMBLEMS.values())) == len(names)


def test_an_emblem_follows_its_fighter_into_sparring_and_exports(ada):
    fight = start_sparring(player=ada, character=cast.fighter(ada), options={"first": 0})
    post(fight, 0, ATTACK, "A lunge.")
    for path, faces, count in (("", "#bar svg.portrait", 2), ("export/story.html", ".post svg.portrait", 1)):
        page = BeautifulSoup(ada.client.get(fight.get_absolute_url() + path).getvalue(), "html.parser")
        assert [face.path["d"] for face in page.select(faces)] == [emblem_for("Isolde Varr")] * count


def test_a_finished_fight_opens_at_its_start_and_gives_nothing_away(fight, client, dice):
    post(fight, 0, ATTACK)
    dice += [16, 5]
    post(fight, 1, RESIST)
    for _ in range(35):
        post(fight, 0, text="More.")
    post(fight, 1, {"action": "concede"})
    watch = challenges.set_watch_link(fight_id=fight.pk, shared=True).watch_path
    page = soup(client.get(watch))
    assert page.select_one(".post")["id"] == "post-1"
    assert [meter.text for meter in page.select("#bar .life")] == ["HP 10/10", "HP 10/10"]
    assert "wins" not in str(page.head)
    assert page.select_one(".before-the-end #reached").text == "At the start"

    page = soup(client.get(watch + page.select_one(".to-latest")["href"]))
    assert [meter.text for meter in page.select("#bar .life")] == ["HP 10/10", "HP 8/10"]
    assert "wins" in page.select_one("#ending").text


def test_the_bar_groups_sides_however_their_seats_are_numbered(ada, ben):
    page = page_of(begun(ada, ben, ada, ben, ruleset="d100", sides=(0, 1, 0, 1)), ada)
    sides = [[each["id"] for each in side.select(".fighter")] for side in page.select("#bar .side")]
    assert sides == [["bar-0", "bar-2"], ["bar-1", "bar-3"]]


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_every_post_with_events_has_a_line(ada, ben, ruleset):
    fight = fresh(eventful(ada, ben, ruleset.key, ruleset.most_fighters))
    page = page_of(fight, ada)
    lines = [each.text.strip() for each in page.select(".post .exchange .line")]
    assert all(lines)
    assert len(lines) == sum(bool(each.events) for each in fight.posts.filter(number__gt=fight.last_number - 30))
    assert "⟦" not in page.select_one("#posts").text
