import pytest

from rulesets.cues import inflections
from rulesets.d20.sheet import ATTRIBUTES
from rulesets.pool.sheet import STATS
from rulesets.registry import RULESETS

POOL = RULESETS["pool"].guide.cues


@pytest.mark.parametrize(
    ("text", "word", "stat"),
    [
        ("I try to dodge", "dodge", "defence"),
        ("She parries.", "parries", "defence"),
        ("*Dodging* left", "Dodging", "defence"),
        ("He grabbed a sleeve.", "grabbed", "strength"),
        ("Sparrow fled.", "fled", "speed"),
        ("I dodged that. Now I charge!", "charge", "weight"),
        ("I duck your wild punch", "duck", "defence"),
        ("I duck under Tor’s swing", "duck", "defence"),
        ("I slip past her and kick", "kick", "attack"),
        ("I wait for you, and try to pin you", "pin", "weight"),
        ("I brace, and don't even try. I will not run.", "brace", "resistance"),
        ('I kick. "Run!" ((got to dash))\n> off to lift weights', "kick", "attack"),
    ],
)
def test_the_writers_own_last_verb_suggests_the_stat(text, word, stat):
    assert POOL.last_in(text, STATS) == (word, stat)


@pytest.mark.parametrize("text", ["", "A pinch of brunch by the runway.", "((dodge", "“Charge!”"])
def test_other_words_suggest_nothing(text):
    assert POOL.last_in(text, STATS) is None


def test_a_stat_that_is_not_on_offer_is_passed_over():
    assert POOL.last_in("I punch, then dodge.", ["attack", "speed"]) == ("punch", "attack")


@pytest.mark.parametrize(("key", "stats"), [("pool", STATS), ("d20", ATTRIBUTES)])
def test_every_stat_has_verbs_and_no_word_points_two_ways(key, stats):
    verbs = RULESETS[key].guide.cues.verbs
    forms = [form for each in verbs.values() for form in set().union(*map(inflections, each.split()))]
    assert set(verbs) == set(stats)
    assert len(forms) == len(set(forms))
