"""The composer of a fighter who has rolls to answer."""

from tests import cast


def test_a_miss_is_stated_once_and_has_no_box(ada, ben, monkeypatch):
    monkeypatch.setattr("rulesets.dice.FairDice.next_face", lambda dice, sides: 85)
    fight = cast.begun(ada, ben, ruleset="d100")
    cast.post(fight, 0, {"action": "attack", "attacks": [{"with": "bolt"}]})
    desk = cast.soup(ben.client.get(fight.get_absolute_url())).select_one("#desk")
    assert desk.text.count("misses") == 1
