import pytest

from fights.community.privacy.tidying import tidy
from fights.models import Fight
from fights.workshop.trials import lab
from fights.workshop.trials.verdicts import verdicts
from rulebooks.drafts import replace_text, start_draft
from rulebooks.models import Rulebook
from rulesets.rulebook import load
from tests import cast
from tests.fights.workshop.author import FILES, SIMPLE

RACE = """format = 1
name = "Race"
meters.hp = 3
ending.loses = "hp <= 0"
actions.poke.steps.lose = { target.hp = 1 }
actions.wait = {}
actions.far.needs = "round > 50"
effects.unloved = {}
"""


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr("runtime.workers.run", lambda task, *args: task(*args))


def words(response):
    return " ".join(cast.soup(response).text.split())


def said_of(text, fights, monkeypatch):
    monkeypatch.setattr(lab, "FIGHTS", fights)
    return dict(verdicts(load(text), lab.play_for(60, load(text), lab.Findings())))


def test_the_lab_finds_what_was_planted(monkeypatch):
    said = said_of(RACE, 20, monkeypatch)
    assert said["How long fights last"].startswith("Always 5 posts")
    assert said["Going first"] == "Whoever goes first wins 100% of even matches. That is a large advantage."
    assert "worth choosing Wait." in said["Actions"]
    assert "never offered Far." in said["Actions"]
    assert "unloved" in said["Never used"]
    assert said["Stalling"] == "Every fight came to an end."
    assert said_of(SIMPLE.replace("hits = 1", "hits = 0"), 2, monkeypatch)["Stalling"].startswith(
        "2 of 2 fights had no"
    )


def test_the_lab_goes_on_from_its_last_batch_until_the_draft_changes(ada, monkeypatch):
    monkeypatch.setattr(lab, "FIGHTS", 3)
    monkeypatch.setattr("fights.workshop.previews.BATCH_SECONDS", 0.001)
    draft = start_draft(owner=ada, text=SIMPLE + "# for the lab")
    path = draft.get_absolute_url()
    while "Playing" in words(ada.client.post(f"{path}lab/", headers={"HX-Request": "true"})):
        pass
    assert "From 3 duels" in words(ada.client.get(f"{path}preview/"))
    replace_text(draft, RACE)
    assert "Ask the lab" in words(ada.client.get(f"{path}preview/"))


@pytest.mark.parametrize("name", ["open-table", "judged", "secret-moves", "d20"])
def test_the_preview_has_a_sample_and_the_rules_page(ada, name):
    page = cast.soup(ada.client.get(f"{start_draft(owner=ada, text=FILES[name]).get_absolute_url()}preview/"))
    assert len(page.select("#view-sample .account")) >= 4
    assert "How it ends" in page.select_one("#view-rules").text


@pytest.mark.parametrize(
    ("text", "formula", "said"),
    [
        (SIMPLE, "attack > target.defence", "True 48% of the time"),
        (SIMPLE, "d20", "From 1 to 20, and 10.5 on average"),
        (SIMPLE, "hits >= 3", ""),
        (SIMPLE, "2d6 +", "It stops short."),
        ("broken", "2d6 - 7", "From −5 to 5, and 0 on average"),
        ("broken", "60d1000", "rolling it many times"),
        (FILES["scored-dice"], "d6 + damage", "From 8 to 13, and 10.5 on average, for Ash against Briar"),
        (FILES["d20"], "d20 + attribute.value", ""),
    ],
    ids=range(8),
)
def test_a_formula_has_its_odds(ada, text, formula, said):
    path = f"{start_draft(owner=ada, text=text).get_absolute_url()}odds/"
    found = words(ada.client.post(path, {"formula": formula}))
    assert said in found if said else not found


def test_a_trial_is_a_fight_at_once_and_publishes_nothing(ada, verify):
    draft = start_draft(owner=ada, text=SIMPLE)
    for _ in "12":
        assert "Back to the editor" in ada.client.post(f"{draft.get_absolute_url()}try/", follow=True).text
    earlier, fight = Fight.objects.order_by("pk")
    assert (earlier.phase, fight.phase, verify(earlier)) == ("over", "live", 0)
    assert "Fight by these rules" not in ada.client.get(fight.rules_path).text
    assert ada.client.get(f"/challenge/{fight.ruleset}/").status_code == 404
    Fight.objects.all().delete()
    tidy()
    assert not Rulebook.objects.exists()
