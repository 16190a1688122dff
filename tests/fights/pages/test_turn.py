"""The composer's line, its row of decisions, and buttons that do only what they said."""

import pytest

from fights.models import Fight, Post, SealedPost, Seat
from rulesets import engine
from rulesets.dice import ScriptedDice
from rulesets.registry import RULESETS
from rulesets.rulebook import PLAYABLE_STARTERS
from tests.cast import ATTACK, begun, fresh, post
from tests.fights.pages.writer import Writer

INVENTION = {"action": "improvise", "invention": {"name": "Spark", "on": "enemies", "damage": 1}}


@pytest.fixture
def teams(ada, ben, outsider):
    """Two against two, with Ada to move for both of hers. Ben and a teammate face her."""
    fight = begun(ada, ben, ada, outsider, ruleset="d100", sides=(0, 1, 0, 1))
    for seat in [] if fight.cast[0].owes else [1, 3]:
        post(fight, seat, {"action": "pass"})
    return fresh(fight)


def button_beside_the_line(writer):
    return writer.page.select_one("#send > button")["value"]


@pytest.mark.parametrize("ruleset", sorted({*RULESETS, *PLAYABLE_STARTERS}))
def test_every_ruleset_offers_a_whole_move_in_its_line_and_asks_nothing_above_the_box(ada, ben, ruleset):
    fight = begun(ada, ben, ruleset=ruleset)
    writer = Writer((ada, ben)[fight.standing.waiting[0]], fight)
    assert writer.says("#move-words")
    assert not writer.page.select("#lead input, .unfinished, #move[open]")
    writer.enter({"text": "Words."}).post()
    assert fresh(fight).moves + SealedPost.objects.count() == 1


def test_but_for_its_odds_a_redraw_reads_the_prompt_once(ada, fight, monkeypatch):
    Fight.objects.update(shows_odds=False)
    writer, readings = Writer(ada, fight).enter({"text": "I grab you."}), []
    monkeypatch.setattr(engine, "prompt", lambda *given, read=engine.prompt: readings.append(1) or read(*given))
    ada.client.post(writer.address, writer.inputs | {"update": "1"}, headers={"HX-Request": "true"})
    assert len(readings) == 1


@pytest.mark.parametrize(("face", "asked"), [(1, ["critical", "fate"]), (85, [])], ids=["critical", "miss"])
def test_only_a_real_decision_about_a_hit_stands_above_the_box(ada, ben, monkeypatch, face, asked):
    fight = begun(ada, ben, ruleset="d100")
    first = fight.standing.waiting[0]
    post(fight, first, {"action": "pass"})
    monkeypatch.setattr(Fight, "fair_dice", lambda fight: ScriptedDice([face]))
    post(fight, 1 - first, {"action": "attack", "attacks": [{"with": "weapon"}]})
    page = Writer((ada, ben)[first], fight).page
    assert sorted({each["name"].rpartition(".")[2] for each in page.select("#lead input")}) == asked
    assert not page.select("#prompt [name*='.answers.']")


def hit_by(damage, ada, ben, monkeypatch):
    """The composer of a d100 fighter who has a plain hit to answer."""
    fight = begun(ada, ben, ruleset="d100")
    first = fight.standing.waiting[0]
    post(fight, first, {"action": "pass"})
    monkeypatch.setattr(Fight, "fair_dice", lambda fight: ScriptedDice([30]))
    post(fight, 1 - first, {"action": "attack", "attacks": [{"with": "weapon"}]})
    state = fresh(fight).state
    state["fighters"][first]["rolls"][0]["damage"] = damage
    Fight.objects.update(state=state)
    return Writer((ada, ben)[first], fight)


def test_a_hit_for_no_damage_is_not_offered_for_shrugging_off(ada, ben, monkeypatch):
    assert not hit_by(0, ada, ben, monkeypatch).page.select("[name$='.fate'][name*='.answers.']")


def test_a_hit_that_leaves_no_move_says_what_would_come_of_it(ada, ben, monkeypatch):
    writer = hit_by(99, ada, ben, monkeypatch)
    assert writer.says("#move-words") == "Answer only"
    assert "puts you out" in writer.says("#notes")
    shrug = writer.page.select_one("#decisions [type=checkbox]")["name"]
    assert writer.update({shrug: "on"}).says("#move-words").startswith("Attack")


def test_a_turn_that_arrives_while_writing_does_not_turn_the_button_into_a_move(fight, ben):
    writing, idle = Writer(ben, fight).enter({"text": "Half a thought"}), Writer(ben, fight)
    post(fight, 0, ATTACK)
    assert button_beside_the_line(idle.update()) == "move"
    assert button_beside_the_line(writing.update().update()) == "say"
    assert writing.says("#new-task #do-move") == "Roll to resist"
    writing.post()
    assert (fight.posts.last().move["action"], button_beside_the_line(writing)) == ("resist", "move")


@pytest.mark.parametrize("is_redrawn", [True, False])
def test_a_teammates_verdict_does_not_turn_mine_into_an_attack(teams, ben, is_redrawn):
    post(teams, 2, {"action": "pass"})
    post(teams, 0, INVENTION)
    writer = Writer(ben, teams).update({"move1.action": "accept"})
    assert writer.says("#do-move") == "Post the verdict"
    moves = post(teams, 3, {"action": "accept", "ability": "Spark"}).moves
    if not is_redrawn:
        assert "moved on" in writer.post().says("#refusal")
    assert (button_beside_the_line(writer.update()), fresh(teams).moves) == ("say", moves)


def test_conceding_names_the_fighter_and_is_for_no_other(teams, ada):
    writer = Writer(ada, teams)
    assert writer.says("[value=concede]") == f"Concede for {teams.names[0]}"
    assert "other fighter" in writer.enter({"seat": "2"}).post("concede").says("#refusal")
    assert (writer.says("[value=concede]"), fresh(teams).moves) == (f"Concede for {teams.names[2]}", teams.moves)
    writer.post("concede")
    assert [status.out for status in fresh(teams).standing.fighters] == [False, False, True, False]


def test_an_action_that_is_posted_before_its_fields_arrive_takes_its_only_stat(ada, fight):
    Writer(ada, fight).enter({"move0.action": "intimidate"}).post()
    assert fight.posts.get().move == {"action": "intimidate", "attribute": "presence"}


def test_one_that_leaves_a_choice_open_asks_for_it_once_and_in_plain_words(ada, fight):
    writer = Writer(ada, fight).update({"move0.action": "intimidate"}).enter({"move0.action": "attack"}).post()
    assert writer.says("#move[open] .error") == "Choose Strength, Technique or Agility."
    assert (writer.says("#refusal"), fight.posts.count()) == ("Not posted. Your move needs another look.", 0)


def test_a_roll_to_tell_is_offered_above_the_box(ada, fight):
    made = post(fight, 0, ATTACK)
    Post.objects.update(teller=fight.cast[0])
    Seat.objects.update(last_place=made.number)
    assert [each.get("id") for each in Writer(ada, fight).page.select("#untold:has(a.button), #text")] == [
        "untold",
        "text",
    ]


def test_a_post_is_quoted_after_my_draft_from_its_own_page_unless_it_is_hidden(ada, ben, fight):
    Seat.objects.filter(number=0).update(name="Isolde [the Red]")
    post(fight, 0, ATTACK, "Stand *aside*.")
    writer = Writer(ben, fight)
    writer.enter({"text": "He laughs."}).save()
    assert "?quote=1#latest" in ben.client.get(f"{writer.address}posts/1/copy/").text
    for _ in range(2):
        writer.reload(quote=1)
        assert writer.inputs["text"] == ["He laughs.\n\n[quote=Isolde (the Red)]Stand *aside*.[/quote]\n"]
        writer.save()
    assert writer.post("say").says("#post-2 blockquote em") == "aside"

    Post.objects.update(is_hidden=True)
    for number in (1, 99, "x"):
        writer.reload(quote=number)
        assert writer.inputs["text"] == [""]
