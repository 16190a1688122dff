from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.dice import ScriptedDice, SeededDice
from rulesets.errors import Illegal
from rulesets.notation import read_notation, roll_freely, rolled_again, totals


def rolled(typed, faces):
    dice = ScriptedDice(faces)
    events = roll_freely(read_notation(typed), "", 0, dice)
    dice.check_all_used()
    return events


def sums(typed, random):
    events = roll_freely(read_notation(typed), "", 0, SeededDice(random))
    return [(len(event.dice.faces), event.dice.sides) for event in events if event.dice], events


@pytest.mark.parametrize(
    ("typed", "dice", "modifier"),
    [
        ("2d6+1", [(2, 6)], 1),
        ("D20", [(1, 20)], 0),
        ("d%", [(1, 100)], 0),
        (" 1D20 + 4 ", [(1, 20)], 4),
        ("d20 − 2", [(1, 20)], -2),
        ("２ｄ６＋１", [(2, 6)], 1),
        ("3 + d8 + 2d4 - 1", [(1, 8), (2, 4)], 2),
        ("100d1000", [(100, 1000)], 0),
        ("-3+01d006", [(1, 6)], -3),
        ("+d6\N{NO-BREAK SPACE}+ 999999", [(1, 6)], 999_999),
        ("d6" + "+1" * 39, [(1, 6)], 39),
    ],
)
def test_plain_sums(typed, dice, modifier):
    found, events = sums(typed, Random(0))
    assert found == dice
    assert totals(events) == [sum(sum(event.dice.faces) for event in events if event.dice) + modifier]


@pytest.mark.parametrize(
    ("typed", "faces", "expected"),
    [
        ("2d20kh1", [4, 17], [17]),
        ("2d20KL", [4, 17], [4]),
        ("4d6dl1", [3, 1, 6, 1], [10]),
        ("4d6 dh1", [3, 1, 6, 1], [5]),
        ("4d8k3", [8, 2, 5, 7], [20]),
        ("d20 adv", [4, 17], [17]),
        ("1d20dis", [4, 17], [4]),
        ("d20+5 advantage", [4, 17], [22]),
        ("d20+5dis", [4, 17], [9]),
        ("d20 adv + d4", [4, 17, 2], [19]),
        ("3d6!", [6, 6, 2, 1, 5], [20]),
        ("d6!p", [6, 6, 3], [13]),
        ("2d10!!k1", [10, 2, 9], [12]),
        ("6d10>=7", [7, 6, 10, 1, 8, 2], [3]),
        ("3d10 > 7", [7, 8, 1], [1]),
        ("3d100 ≤ 40", [40, 41, 1], [2]),
        ("(2d10>=7)+1", [7, 1], [2]),
        ("4dF+1", [1, 2, 3, 3], [2]),
        ("1d20-1d4", [3, 4], [-1]),
        ("(2d4+1)*3", [2, 3], [18]),
        ("2d6 × 2 + 1", [2, 3], [11]),
        ("d6/2", [5], [2.5]),
        ("d6/3*3", [5], [5]),
        ("d6/(d2-1)", [5, 1], [0]),
        ("d20+5, 2d6", [10, 1, 2], [15, 3]),
        *((wrap.format("d20+1"), [7], [8]) for wrap in ("/roll {}", "/r {}", "/r{}", "!r {}", "[[{}]]", "/R [[ {} ]]")),
        *((wrap.format("d20+1"), [7], [8]) for wrap in ("[roll]{}[/roll]", "[DICE]{}[/DICE]", "[roll={}]", "[dice]{}")),
        ("[[d20]] [[d6, d4]]", [7, 2, 1], [7, 2, 1]),
    ],
)
def test_dice_as_people_type_them(typed, faces, expected):
    found = totals(rolled(typed, faces))
    assert [(total, type(total)) for total in found] == [(total, type(total)) for total in expected]


@pytest.mark.parametrize(
    "typed",
    ["", "20", "d", "2d6+", "2d6 1", "2 0d6", "d2 0", "1.5d6", "0d6", "d1", "101d6", "60d6+41d6", "d1001", "d1234567",
     "d6²", "d6+½", "2d6kh3", "2d6kh0", "2d6dl2", "2d6 adv", "d20+d4 adv", "d20+d4+1 adv", "d20 adv dis", "2d6>=7",
     "d20+5>=15", "6d10>=7+1", "6d10!>=7", "4d6!kh3", "4dF!", "d6/0", "d6+1,5", "d6,", "(d6", "(d4)d6", "d6+luck",
     "max(d6,2)", "d6 and d6", "d6*999999*999999", "60d6, 41d6", "[[d6]] to hit", "[[]]", "/roll", "4d6d1", "d6+'a'"],
)  # fmt: skip
def test_what_cannot_be_read_is_refused_not_guessed(typed):
    with pytest.raises(Illegal):
        read_notation(typed)


def test_a_refusal_names_its_cause():
    with pytest.raises(Illegal, match="Of 2 dice, 3 cannot be kept"):
        read_notation("2d6kh3")


def test_a_free_roll_shows_its_arithmetic():
    events = roll_freely(read_notation("d8+2d4-1"), "the rope", None, ScriptedDice([5, 2, 3]))
    assert [str(event) for event in events] == [
        "🎲 The referee rolls for the story, “the rope”: d8 (5)",
        "🎲 The referee rolls for the story, “the rope”: 2d4 (2 + 3) − 1 = 4",
        "⚔️ 9 in all.",
    ]


def test_dropped_dice_fate_dice_and_products_are_shown_for_what_they_are():
    events = rolled("4d6dl1+2, 2dF, (d4+1)*3", [3, 1, 6, 2, 1, 3, 2])
    assert [str(event.dice or event.text) for event in events] == [
        "4d6dl1 (3, 1 dropped, 6, 2) + 2 = 13",
        "2dF (−1, +1) = 0",
        "d4 (2)",
        "(d4 + 1) × 3 comes to 9.",
    ]


def test_explosions_stop_at_their_cap_and_say_so():
    [event] = rolled("d2!", [2] * 21)
    assert str(event).endswith("= 42, stopped at the cap of 20 explosions")


PIECES = "d d6 2d20 4dF d% 1 7 0 100 .5 + - * / ( ) , ! !! !p kh kl dl k >= < = adv dis [[ ]] /r [roll] x '"
JUMBLES = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12).map("".join)
SUMS = st.recursive(
    st.from_regex(r"[1-4]?d[2-9F](!|!!|!p)?([kd][hl][12])?(>=2)?|[0-9]{1,3}(\.5)?", fullmatch=True),
    lambda part: st.builds("({}{}{})".format, part, st.sampled_from("+-*/"), part),
    max_leaves=5,
)


@given(st.text(max_size=80) | JUMBLES | SUMS, st.integers())
def test_anything_typed_is_refused_or_rolled_and_can_be_rolled_again(typed, seed):
    rolls = []
    with suppress(Illegal):
        rolls = read_notation(typed)
    dice = SeededDice(Random(seed))
    events = roll_freely(rolls, "", None, dice)
    assert sum(bool(event.free_roll) for event in events) == len(rolls)
    assert [(e.dice.sides, face) for e in events if e.dice for face in e.dice.faces] == dice.rolls
    assert rolled_again(events, [face for _, face in dice.rolls]) == events
