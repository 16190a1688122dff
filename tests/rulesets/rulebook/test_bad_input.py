"""A rulebook is a stranger's input. It is refused with the place and the cause, or else it plays."""

import json
import resource
import subprocess
import sys
import tomllib
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulesets import engine, rulebook
from rulesets.dice import SeededDice
from rulesets.formulas.parsing import parse_formula
from rulesets.formulas.tree import FormulaError
from rulesets.sparring.fights import spar
from tests.rulesets.rulebook.books import DUEL, EXAMPLES, HEAD, ROOT, book, fight, flaw_in, holders, keys_of_the_format

STRIKE = DUEL + '[actions.strike]\nsteps = {{ lose = {{ target.hp = "{}" }} }}\n'
TEXTS = [path.read_text() for path in EXAMPLES.values()] + [*map(rulebook.starter_text, rulebook.STARTERS)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (STRIKE.format("d6 + hpp"), 6, 'Did you mean "hp"?'),
        (STRIKE.format("d6 +"), 6, "It stops short."),
        (STRIKE.format("(d6"), 6, "A bracket is not closed."),
        (STRIKE.format("101d6"), 6, "from 1 to 100 dice"),
        (STRIKE.format("d1001"), 6, "from 2 to 1,000 sides"),
        (STRIKE.format("1 / 0"), 6, "divided by 0"),
        (STRIKE.format("action"), 6, "This is a word, and a number is needed."),
        (STRIKE.format("__import__('os')"), 6, "is not a function or a chart"),
        (STRIKE.format("1+" * 200 + "1"), 6, "the limit is 400"),
        (STRIKE.format("(" * 30 + "1" + ")" * 30), 6, "more than 24 deep"),
        (STRIKE.format("1").replace("target.hp", "target.health"), 6, "is not a meter"),
        (STRIKE.format("1").replace("lose =", "loose ="), 6, 'Did you mean "lose"?'),
        ('[actions.a]\nsteps = { give = "burning" }', 4, "is not an effect"),
        ('[actions.a]\nsteps = { do = "nothing" }', 4, "is not a rule"),
        ('[actions.a]\nsteps = { respond = "parry" }', 4, "is not a response"),
        ("\n[actions.a]\ncost = { mana = 1 }", 5, "is not a meter"),
        ('meters.hp = 5\nending.loses = "hp <= d6"', 4, "Dice cannot be rolled here."),
        ('[values]\na = "b"\nb = "a"', 4, "worked out from itself"),
        ("sheet.hp = { most = 5 }\nmeters.hp = 5", 4, "on the sheet already"),
        ("sheet.might = { least = 1 }", 3, "needs a `most`"),
        ("sheet.might = { most = 5, uses = 1 }", 3, "Only a choice in a move"),
        ("judging.marks.style.most = -1", 3, "No whole number lies between"),
        ("most_fighters = 9", 3, "less than or equal to 8"),
        ("meters.hp = 2020-01-01", 3, "a date or a time"),
        ('summary = "<0>\\u0000"', 3, "Text cannot contain"),
        ("meters.hp = d20", 3, "go in quotes"),
        ("summary = “Curly”", 3, "must be straight ones"),
        ("meters.hp = −5", 3, "plain hyphen"),
        ("[actions.a]\nsteps = {\n}", 4, "must close on the same line"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_its_cause(text, line, cause):
    flaw = flaw_in(text)
    assert cause in flaw.message
    assert flaw.line == line


def test_a_fault_in_a_formula_is_pointed_at():
    steps = 'steps = [{ say = "Ha!" }, { roll = "a", dice = "d6 + atack" }]'
    text = f"{DUEL}sheet.attack.most = 5\n[actions.hit]\n{steps}"
    assert str(flaw_in(text)).splitlines() == [
        'At line 7, actions.hit.steps[2].dice: "atack" is not a stat, a meter, a roll or any other name here. '
        'Did you mean "attack"?',
        "    d6 + atack",
        "         ^",
    ]


@pytest.mark.parametrize("text", ["", 'name = "No format"', 'format = 2\nname = "Later"'])
def test_another_format_is_named(text):
    assert "format = 1" in flaw_in(text, head="").message


AS_SAVED = {
    "a byte-order mark": lambda text: "\N{BYTE ORDER MARK}" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "a Unicode minus": lambda text: text.replace(" - ", " \N{MINUS SIGN} "),
    "an en dash": lambda text: text.replace(" - ", " \N{EN DASH} ").replace("1-3", "1\N{EN DASH}3"),
    "curly quotes": lambda text: text.replace("'strike'", "‘strike’"),
    "signs": lambda text: text.replace("*", "×").replace("<=", "≤"),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    "a code fence": lambda text: f"```toml\n{text}```\n",
    "a forum's code tags": lambda text: f"[code]{text}[/code]",
}
TO_SAVE = f"""{HEAD}{DUEL}[actions.strike.steps]
if = "action = 'strike'"
table = "2 * d6 - 1"
rows = [{{ on = "1-3", lose = {{ target.hp = "9 - 2" }} }}]
"""


@pytest.mark.parametrize("saved", AS_SAVED)
def test_a_file_as_people_save_it_reads_as_meant(saved):
    text = AS_SAVED[saved](TO_SAVE)
    assert text != TO_SAVE
    assert fight(rulebook.load(text)).play(0, "strike", 2).hp == [20, 13]


def test_names_and_words_may_be_in_any_language():
    text = """meters."здоровье" = 9\nending.loses = "здоровье <= 0"
[actions."攻撃"]\nsteps = { say = "{me} <b>бьёт</b>", lose = { target."здоровье" = "d4" } }"""
    bout = fight(book(text)).play(0, "攻撃", 3)
    assert (bout.meters("здоровье"), bout.texts[0]) == ([9, 6], "Ash <b>бьёт</b>")


def many(line, count):
    return "\n".join(line.replace("#", str(number)) for number in range(count))


LONG_SUM = "+".join(["round"] * 60)
PAST_A_LIMIT = {
    "64,000 bytes": "#" * 64_001,
    "nested more than 24 deep": "a = " + "[" * 30_000,
    "100 full stops": "a." * 30_000 + "a = 1",
    "too many digits": "a = " + "9" * 60_000,
    "the limit is 60": many("meters.m# = 1", 61),
    "the limit is 100": many("actions.a# = {}", 101),
    "the limit is 1,000": many("actions.a#.steps = [" + "{}," * 100 + "]", 11),
    "20,000 characters in all": many(f'values.v# = "{LONG_SUM}"', 60),
    "more than 6 deep": "".join(f'values.v{n} = "v{n + 1}"\n' for n in range(9)) + "values.v9 = 1",
    "more than 1,000 parts": f'values.a = "{LONG_SUM}"\nvalues.b = "{"+".join("a" * 60)}"',
    "30,000 parts": f'values.a = "{LONG_SUM}"\nvalues.b = "{"+".join("a" * 15)}"\n' + many('actions.a#.if = "b"', 40),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_with_that_limit(limit):
    assert limit in flaw_in(PAST_A_LIMIT[limit]).message


def test_the_worst_files_are_refused_under_a_cap_on_memory_and_cpu(tmp_path):
    for number, text in enumerate(PAST_A_LIMIT.values()):
        (tmp_path / f"{number}.toml").write_text(HEAD + text)

    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (len(PAST_A_LIMIT), len(PAST_A_LIMIT)))

    program = "import sys; from rulesets.commands import run; print([run('check-ruleset', [f]) for f in sys.argv[1:]])"
    command = [sys.executable, "-c", program, *tmp_path.iterdir()]
    done = subprocess.run(command, cwd=ROOT, preexec_fn=capped, capture_output=True, text=True, check=True)
    assert sorted(json.loads(done.stdout.splitlines()[-1])) == [1] * (len(PAST_A_LIMIT) - 1) + [2]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("meters.hp = 5", "may never end"),
        (STRIKE.format("0 * d6"), "may never end"),
        (STRIKE.format("1") + "uses = 1", "left with no move"),
        (DUEL + 'actions.a.steps.do = "again"\nrules.again.steps.do = "again"', "until it is cut short"),
        (STRIKE.format("d6") + "[effects.dazed]", 'No step gives the effect "dazed"'),
    ],
)
def test_what_is_legal_but_unlikely_to_be_meant_earns_a_warning(text, warning):
    assert warning in " ".join(rulebook.warnings(book(text), fights=1))


def test_dividing_by_a_rolled_zero_gives_zero():
    assert fight(book(STRIKE.format("5 + 10 / (d6 - 1)"))).play(0, "strike", 1).hp == [20, 15]


def test_a_number_of_dice_that_was_rolled_is_held_within_the_limits():
    assert fight(book(STRIKE.format("(d2 - 5)d6 + 1"))).play(0, "strike", 1).hp == [20, 19]
    assert fight(book(STRIKE.format("(d2 * 500)d2 / 100"))).play(0, "strike", 2, *[1] * 100).hp == [20, 19]


def test_an_explosion_stops_at_its_cap_and_says_so():
    bout = fight(book(STRIKE.format("d6! / 100"))).play(0, "strike", *[6] * 21)
    assert bout.hp == [20, 19]
    assert "stopped at the cap of 20 explosions" in bout.lines[0]


@pytest.mark.parametrize(
    "endless",
    [
        'actions.a.steps.do = "more"\nrules.more.steps = { roll = "r", dice = "100d1000!", times = 100, do = "more" }',
        'actions.a.steps.do = "more"\nrules.more.steps = [{ as = "everyone", do = "more" }, { do = "more" }]',
        'actions.a = {}\nwhen.turn_ends = { skip = "everyone", times = 2 }',
        'actions.a = {}\nturns.if = "round = 1 and place = 1"',
    ],
)
def test_a_chain_stops_at_its_cap_and_the_fight_goes_on(endless):
    bout, dice = fight(book(DUEL + endless)), SeededDice(Random(0))
    state, events = engine.advance(bout.ruleset, bout.state, 0, {"action": "a"}, dice)
    assert "The chain stops here" in events[-1].text
    assert len(dice.rolls) < 4_000
    assert engine.standing(bout.ruleset, state, 2).waiting


TERMS = "hp target.hp round action 'strike' enemies.hp hp.most last.action d6 2d20kh1 d(hp) 3d6>=4 d2! dF 0 2.5"
GLUE = "999999999 + - * / ( ) , . = < >= != and or not in if then else [ ] min( highest( natural( count( round("
FORMULAS = st.recursive(
    st.sampled_from(TERMS.split()),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "/", "=", "<", "and", "or", "in"]), inner)
        | st.builds("{}({}, {})".format, st.sampled_from(["min", "remainder", "count", "die"]), inner, inner)
        | st.builds("(if {} then {} else {})".format, inner, inner, inner)
        | st.builds("({})d({})".format, inner, inner)
    ),
    max_leaves=8,
)
JUMBLES = st.lists(st.sampled_from(f"{TERMS} {GLUE}".split()), max_size=12).map(" ".join)
FEW, MANY = 60, pytest.param(2_000, marks=pytest.mark.long)


def fuzz(examples, *strategies):
    def run(test):
        how = settings(max_examples=examples, deadline=None, suppress_health_check=list(HealthCheck))
        how(given(*strategies)(test))()

    return run


def toml_of(data):
    def written(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{written(key)} = {written(inner)}" for key, inner in value.items()) + "}"
        if isinstance(value, list):
            return "[\n" + ",\n".join(map(written, value)) + "]"
        return json.dumps(value, ensure_ascii=False).replace("NaN", "nan")

    return "\n".join(f"{written(key)} = {written(value)}" for key, value in data.items())


def refused_or_played(text):
    try:
        rules = rulebook.load(text)
    except rulebook.Flaw:
        return
    options = dict(rules.guide.presets[0].options)
    setup = engine.set_up(rules, options, [dict(rules.guide.ready_made[0].sheet)] * 2)
    ended = spar(rules, setup, ["easy"] * 2, "fuzz", most_moves=12)
    standing = engine.standing(rules, ended.state, 2)
    assert standing.result or standing.waiting or standing.judges


@pytest.mark.parametrize("examples", [FEW, MANY])
def test_any_formula_is_refused_or_can_be_played(examples):
    @fuzz(examples, st.text(max_size=40) | JUMBLES | FORMULAS)
    def _(formula):
        with suppress(FormulaError):
            parse_formula(formula)
        data = tomllib.loads(HEAD + STRIKE.format(0))
        data["actions"]["strike"]["steps"]["lose"]["target"]["hp"] = formula
        refused_or_played(toml_of(data))


@pytest.mark.parametrize("examples", [FEW, MANY])
def test_any_slip_of_the_keyboard_is_refused_or_can_be_played(examples):
    @fuzz(examples, st.sampled_from(TEXTS), st.integers(0, 9_999), st.integers(0, 20), st.text(max_size=3) | JUMBLES)
    def _(text, place, cut, typed):
        place %= len(text)
        refused_or_played(text[:place] + typed + text[place + cut :])


@pytest.mark.parametrize("examples", [FEW, MANY])
def test_any_value_in_any_place_is_refused_or_can_be_played(examples):
    keys = st.sampled_from(keys_of_the_format())
    borrowed = [holder[key] for text in TEXTS for holder, key in holders(tomllib.loads(text))]
    odd = st.sampled_from([0, -1, 0.5, 10**9, True, "", "none", [], {}, float("nan")])
    values = odd | FORMULAS | st.sampled_from(borrowed)

    @fuzz(examples, st.sampled_from(TEXTS), st.integers(0, 9_999), st.none() | keys, st.none() | values)
    def _(text, place, new_key, value):
        data = tomllib.loads(text)
        places = list(holders(data))
        holder, key = places[place % len(places)]
        if value is None:
            del holder[key]
        else:
            holder[new_key if new_key and isinstance(holder, dict) else key] = value
        refused_or_played(toml_of(data))
