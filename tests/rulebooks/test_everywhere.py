"""Each starter and example, through the pages that a fight under a built-in ruleset has."""

from pathlib import Path
from random import Random

import pytest

from characters.roster import ready_made
from fights.core import posting
from fights.core.judges import join_as_judge
from fights.core.rulings.stopping import stop
from fights.practice.lab.runner import run_a_batch
from fights.practice.lab.studies import start_study
from fights.practice.sparring import waking
from fights.practice.sparring.starting import start_sparring
from rulebooks import lookup
from rulebooks.publishing import publish
from rulesets import judging
from rulesets.random_play import random_move
from rulesets.rulebook import PLAYABLE_STARTERS, starter_text
from rulesets.sparring import LEVELS
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.pages.writer import Writer

pytestmark = pytest.mark.long

EXAMPLES = Path(__file__).parents[2] / "examples/rulebooks"
TEXTS = {key: starter_text(key) for key in PLAYABLE_STARTERS} | {p.stem: p.read_text() for p in EXAMPLES.glob("*.toml")}


@pytest.fixture(params=sorted(TEXTS))
def rules(request, ada):
    return lookup.find(publish(author=ada, text=TEXTS[request.param]).key)


def prose_for(duty):
    return "word " * max(duty.least_words, min(200, duty.most_words or 200))


def move_at_random(fight, seat, random):
    move = random_move(fight.rules, fight.current_state, seat, random)
    cast.post(fight, seat, move, prose_for(fight.standing.duties[seat]))


def test_a_fight_is_played_read_and_exported(rules, ada, ben, verify):
    fight, random = cast.begun(ada, ben, ruleset=rules.key, **rules.guide.presets[0].options), Random(0)
    judges = [cast.guest("A judge") for _ in fight.panel]
    for judge in judges:
        join_as_judge(fight_id=fight.pk, player=judge)
    address = fight.get_absolute_url()
    for _ in range(12):
        if (fight := cast.fresh(fight)).has_ended:
            break
        seat = next(iter(fight.seats_owing), None)
        player = judges[fight.judges_owing[0]] if seat is None else (ada, ben)[seat]
        page = Writer(player, fight)
        assert page.page.select_one("#do-move")
        assert page.says("#marks" if seat is None else "#move-words")
        for tool in ("odds/", "cue/"):
            assert player.client.post(address + tool, page.inputs | {"text": "I strike."}).status_code == 200
        assert Caller(player).get(f"/fights/{fight.pk}")["prompt"]
        if seat is None:
            move = judging.random_entry(fight.rules, fight.current_state, fight.judges_owing[0], random)
            how = {"key": next(cast.keys), "text": "", "move": move, "seen": fight.moves}
            posting.submit(fight_id=fight.pk, player=player, seat=None, **how)
        else:
            move_at_random(fight, seat, random)
    assert ada.client.get(f"{address}ruling/", follow=True).status_code == 200
    stop(fight_id=fight.pk, player=ada)
    for page in ("", "recap/", "export/", "export/fight.html", "export/fight.md", "posts/1/copy/"):
        response = ada.client.get(address + page)
        assert (response.status_code, "⟦" in response.getvalue().decode()) == (200, False), page
    assert verify(fight) == 0


def test_the_partner_answers_at_every_level_and_the_lab_finishes(rules, ada):
    fighters, options = ready_made(rules)[:2], dict(rules.guide.presets[0].options)
    for level in LEVELS:
        fight, random = start_sparring(player=ada, character=fighters[0], options=options, level=level), Random(0)
        for _ in range(6):
            waking.sweep()
            if 0 in (fight := cast.fresh(fight)).seats_owing:
                move_at_random(fight, 0, random)
        waking.sweep()
        fight = cast.fresh(fight)
        assert fight.has_ended or fight.seats_owing == [0]
        assert ada.client.get(fight.get_absolute_url()).status_code == 200
    study = start_study(owner=ada, fighters=fighters, options=options, level="easy", fights_each=2, first_only=False)
    while run_a_batch():
        pass
    study.refresh_from_db()
    assert (study.stage, ada.client.get(study.get_absolute_url()).status_code) == ("done", 200)
