import pytest

from rulesets import engine
from rulesets.checking.contract import BrokenContractError, checked_fight
from rulesets.forms.summary import warnings
from rulesets.registry import BUILT_IN, RULESETS
from rulesets.scripts import replay
from tests.rulesets.toy import Snowballs

each_ruleset = pytest.mark.parametrize("ruleset", [*BUILT_IN, Snowballs()], ids=lambda ruleset: ruleset.key)


@each_ruleset
@pytest.mark.parametrize("fights", [8, pytest.param(40, marks=pytest.mark.long)])
def test_random_fights_keep_the_contract_and_replay(ruleset, fights, monkeypatch):
    monkeypatch.setitem(RULESETS, ruleset.key, ruleset)
    replays = [replay(checked_fight(ruleset, seed)) for seed in range(fights)]
    assert [played.error for played in replays] == [None] * fights
    assert any(played.steps[-1].standing.result for played in replays)


@each_ruleset
def test_ready_made_fighters_are_legal_under_every_preset_and_draw_no_warning(ruleset):
    assert len(ruleset.guide.ready_made) >= 4
    for preset in ruleset.guide.presets:
        options = engine.read_options(ruleset, preset.options, 2).clean()
        for fighter in ruleset.guide.ready_made:
            form = engine.read_sheet(ruleset, fighter.sheet, options, 0)
            assert (form.problems, warnings(form.fields)) == ([], [])


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_the_first_preset_is_brisk_and_cannot_stall(ruleset):
    assert ruleset.guide.presets[0].label == "Brisk"
    assert ruleset.guide.presets[0].options["round_limit"]
    assert {preset.label: preset.options for preset in ruleset.guide.presets}["As written"] == {}


class Stalls(Snowballs):
    def waiting(self, state):
        return []


class IgnoresUnknownKeys(Snowballs):
    def prompt(self, state, seat, form):
        super().prompt(state, seat, form)
        form.ignore_rest()


class RemembersOutsideItsState(Snowballs):
    moves = 0

    def apply(self, state, seat, move, table):
        super().apply(state, seat, move, table)
        self.moves += 1
        state.warmth[0] -= self.moves


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [(Stalls, "nobody owes"), (IgnoresUnknownKeys, "was accepted"), (RemembersOutsideItsState, "two different")],
)
def test_the_contract_catches_a_broken_ruleset(broken, complaint):
    with pytest.raises(BrokenContractError, match=complaint):
        checked_fight(broken(), 0)
