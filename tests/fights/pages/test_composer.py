"""The page's form and the script's move are two views of one prompt. These tests hold them together."""

from random import Random

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from rulesets import engine
from rulesets.checking.contract import checked_fight
from rulesets.forms.answers import JsonAnswers, without_blanks
from rulesets.forms.posted import PostedAnswers
from rulesets.registry import BUILT_IN, RULESETS
from rulesets.scripts import replay
from tests.cast import begun, fresh, inputs, soup

HTMX = {"HX-Request": "true"}


def fiddle(form, random):
    """Changes one thing, as a player might."""
    values = inputs(form)
    control = random.choice(form.select("#prompt [name]:not([type=hidden], [disabled])"))
    name = control["name"]
    if control.name == "select":
        values[name] = [random.choice(control.select("option:not([disabled])"))["value"]]
    elif control.get("type") == "checkbox":
        values[name] = list({*values[name]} ^ {control["value"]})
    elif control.get("type") in ("radio", "submit"):
        values[name] = [control["value"]]
    else:
        values[name] = [random.choice(["1", "2", "3", "Frost"])]
    return values | {"update": "1"}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_whatever_is_pressed_the_composer_either_posts_or_says_why_not(ada, ben, ruleset):
    random, fight = Random(1), begun(ada, ben, ruleset=ruleset)
    url = fight.get_absolute_url()
    for _ in range(14):
        if (fight := fresh(fight)).has_ended:
            break
        client = (ada, ben)[fight.standing.waiting[0]].client
        form = soup(client.post(url, {"update": "1"}, headers=HTMX)).select_one("#composer")
        for _ in range(3 if form.select("#prompt [type=radio]") else 0):
            form = soup(client.post(url, fiddle(form, random), headers=HTMX)).select_one("#composer")
        reply = soup(client.post(url, inputs(form) | {"do": "move"}, headers=HTMX))
        assert (fresh(fight).moves > fight.moves) != bool(reply.select("#prompt .error"))
    assert fresh(fight).moves >= 2


def in_any_order(value):
    """Checkboxes come back in the page's order, which for them carries no meaning."""
    if isinstance(value, dict):
        return {key: in_any_order(item) for key, item in value.items()}
    if isinstance(value, list):
        return sorted(value) if isinstance(value[0], str) else [in_any_order(item) for item in value]
    return value


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_any_legal_move_can_be_drawn_as_a_form_and_read_back(ruleset):
    for script in (checked_fight(ruleset, seed) for seed in range(6)):
        for step, entry in zip(replay(script).steps, script["moves"][:20], strict=False):
            move = {key: value for key, value in entry.items() if key not in ("by", "dice")}
            drawn = engine.move_form(ruleset, step.state, entry["by"], JsonAnswers(move))
            html = render_to_string("fields/all.html", {"fields": drawn.fields, "prefix": "move", "names": []})
            posted = PostedAnswers(inputs(BeautifulSoup(html, "html.parser")), "move", drafting=False)
            read = engine.move_form(ruleset, step.state, entry["by"], posted)
            assert in_any_order(without_blanks(read.clean())) == in_any_order(without_blanks(drawn.clean()))
