from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fights.workshop.editor.writing import written
from fights.workshop.quick_rules import Dice, QuickRules
from rulebooks.models import Draft
from rulebooks.publishing import publish, publish_draft
from rulesets import engine
from rulesets.dice import ScriptedDice
from rulesets.rulebook import load
from tests import cast
from tests.fights.workshop.author import SIMPLE

USUAL = {"name": "Ours", "who": "opposed", "dice": Dice(1, 20), "best": "high", "needed": None, "ties": "miss"}
USUAL |= {"goal": "hp", "hp": 20, "hits": 3, "harm": "amount", "amount": "2", "criticals": "none", "points": 5}
USUAL |= dict.fromkeys(("attack_stat", "defence_stat", "damage_stat", "health_stat"), "")
STATS = {"attack_stat": "Attack", "defence_stat": "Defence", "damage_stat": "Attack", "health_stat": "HP"}


def rules_for(**answers):
    return load(written(QuickRules(USUAL | answers).data()))


def test_every_set_of_answers_makes_a_rulebook():
    for who, ties, (goal, harm), (best, criticals, stats) in product(
        ("opposed", "alone", "both"),
        ("miss", "hit", "again"),
        (("score", "amount"), ("hp", "margin"), ("hp", "roll")),
        (("high", "none", {}), ("low", "fumbles", STATS)),
    ):
        assert rules_for(who=who, ties=ties, goal=goal, harm=harm, best=best, criticals=criticals, **stats).book.actions


@pytest.mark.parametrize(
    ("answers", "faces", "after"),
    [
        ({}, [9, 9], [20, 20]),
        ({"ties": "hit"}, [9, 9], [20, 18]),
        ({"ties": "again"}, [9, 9, 5, 4], [20, 18]),
        ({"best": "low", "harm": "margin"}, [3, 10], [20, 13]),
        ({"criticals": "double"}, [20, 20], [20, 16]),
        ({"criticals": "fumbles", "best": "low"}, [20, 20], [19, 20]),
        ({"who": "alone"}, [10], [20, 20]),
        ({"who": "alone", "harm": "roll"}, [11], [20, 9]),
        ({"who": "alone", "best": "low", "needed": 4, "goal": "score"}, [4], [1, 0]),
        ({"who": "both"}, [4, 5], [18, 20]),
    ],
)
def test_the_answers_mean_what_they_say(answers, faces, after):
    rules = rules_for(**answers)
    is_together = answers.get("who") == "both"
    state, _ = engine.begin(rules, engine.set_up(rules, {} if is_together else {"first": 0}, [{}, {}]), ScriptedDice())
    if is_together:
        state, _ = engine.advance(rules, state, 1, {}, ScriptedDice())
    state, _ = engine.advance(rules, state, 0, {}, ScriptedDice(faces))
    assert [each.meters[0].value for each in engine.standing(rules, state, 2).fighters] == after


@pytest.mark.parametrize("who", ["opposed", "alone", "both"])
def test_its_rules_take_a_team_and_its_summary_cannot_go_stale(who):
    rules = rules_for(who=who)
    assert rules.most_fighters == 8
    assert rules.guide.summary == rules_for(who=who, hp=7, dice=Dice(2, 6), **STATS).guide.summary


def test_its_rules_page_gives_each_case_a_paragraph():
    [attack] = (each for each in rules_for(criticals="double").guide.sections if each.title == "Attack")
    assert [text.split()[0] for text in attack.paragraphs[2:]] == ["If", "Otherwise,", "Otherwise,"]


def test_the_quick_start_explains_bad_answers_and_makes_one_draft_of_two_taps(ada):
    form = cast.inputs(cast.soup(ada.client.get("/workshop/")).select_one("#quick-start")) | {"name": "Ours"}
    for bad, why in (({"dice": "lots"}, "plain dice"), ({"amount": "x"}, "a number or dice"), ({"hp": ""}, "a number")):
        assert why in cast.soup(ada.client.post("/workshop/", form | bad)).select_one("p.error").text
    assert len({ada.client.post("/workshop/", form | {"dice": "2D6"}).url for _ in "12"}) == 1
    assert "2d6" in ada.rulebook_drafts.get().text


def test_a_copy_credits_its_source_and_does_not_give_away_its_link(ada, ben):
    book = publish(author=ada, text=SIMPLE)
    ben.client.post(f"/workshop/copy/{book.key}/")
    page = ben.client.get(publish_draft(ben.rulebook_drafts.get()).get_absolute_url())
    assert "Based on “First to Three”" in page.text
    assert "by Ada" in " ".join(cast.soup(page).select_one("#byline").text.split())
    assert book.key not in page.text


def test_a_stranger_can_copy_an_example_or_load_a_broken_file(client, db):
    address = cast.soup(client.get("/workshop/copy/")).select(".tiles a")[-1]["href"]
    client.post(address, {"player_name": "Ada"})
    client.post("/workshop/copy/", {"file": SimpleUploadedFile("a.toml", b"name = 'Half done'")})
    assert sorted(Draft.objects.values_list("name", flat=True)) == ["Half done", "Written Logic"]
