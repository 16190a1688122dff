import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets import pasted
from rulesets.errors import Illegal
from tests.rulesets.pasted.reader import form_for, read, sheet_in

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]

ASH = {"attack": 3, "defence": 2, "weight": 1, "strength": 1, "speed": 2, "resistance": 2}
ISOLDE = {"strength": 2, "technique": 1, "endurance": 0, "presence": 0, "agility": -1}
BIRCH = {"skill": 6, "physique": 5, "ego": 5}
VESPER = {"strength": 8, "vitality": 8, "agility": 5, "magic": 7, "luck": 10, "school": "time"}

POOL = "Attack 3, Defence 2, Weight 1, Strength 1, Speed 2, Resistance 2"
D20 = "Strength +2, Technique +1, Endurance 0, Presence 0, Agility -1"
EGO = "Skill 6 / Physique 5 / Ego 5"
D100_STATS = "STR 8 / VIT 8 / AGI 5 / MAG 7 / LCK 10"
D100 = f"{D100_STATS}\nSchool: Time"


@pytest.mark.parametrize("case", [case for case in CASES if "sheet" in case])
def test_sheets_from_forums_are_read(case):
    assert sheet_in(case["ruleset"], case["text"]) == form_for(case["ruleset"], case["sheet"]).clean()
    if "name" in case:
        assert read(case["ruleset"], case["text"])[0].name == case["name"]


@pytest.mark.parametrize("case", [case for case in CASES if "sheet" not in case])
def test_mistakes_from_forums_are_named(case):
    with pytest.raises(Illegal, match=f"(?i){case['error_mentions']}"):
        sheet_in(case["ruleset"], case["text"])


@pytest.mark.parametrize(
    "between", [", ", ",", "; ", " / ", "/", " | ", " ", "\t", "\n", "\r\n", "\r", "\n\n", " - ", " • ", ". ", " and "]
)
@pytest.mark.parametrize(
    "entry", ["{0} {1}", "{0}: {1}", "{0}={1}", "{1} {0}", "{0} ({1})", "**{0}:** {1}", "[b]{0}[/b] {1}"]
)
def test_any_separator_goes_with_any_way_to_write_an_entry(entry, between):
    for key, sheet in (("pool", ASH), ("d20", ISOLDE)):
        text = between.join(entry.format(*pair) for pair in sheet.items())
        assert read(key, text)[0].sheet == sheet


@pytest.mark.parametrize(
    "line",
    [
        *("- {0}: {1}", "* {0} {1}", "• {0} – {1}", "1. {0}: {1}", "> {0} {1}", "[*]{0}: {1}", "| {0} | {1} |"),
        *(
            "{0}........{1}",
            "{0},{1}",
            "{1},{0}",
            ",{0},{1},",
            "\x1b[32m{0}\x1b[0m {1}",
            '"{0}";"{1}"',
            "{0}\n{1}",
            "{0}:\n{1}",
            "{0} -> {1}",
            "{0}-{1}",
            "{0}{1}",
        ),
        *(
            "{0}\xa0:\u202f{1}",
            "⚔️ {0}: {1}",
            "{0}: {1} dice",
            "{1} points in {0}",
            "-{1} {0}",
            "{0} [{1}]",
            "{0}:- {1}",
        ),
        *("[tr][td]{0}[/td][td]{1}[/td][/tr]", "<li><b>{0}</b>&nbsp;{1}</li>", "__{0}__: `{1}`", "{0}: ||{1}||"),
        *("[COLOR=#ff0000][size=4]{0}[/size][/COLOR]: {1}", "{0}: +{1}", "{0}: {1}.0", "**{0}: {1}**", "_{0}_ {1}"),
    ],
)
def test_one_stat_a_line(line):
    fighter, _ = read("pool", "\n".join(line.format(key.title(), value) for key, value in ASH.items()))
    assert (fighter.sheet, fighter.name, fighter.left_out) == (ASH, "", [])


@pytest.mark.parametrize(
    "text",
    [
        "ATK 3 DEF 2 WT 1 STR 1 SPD 2 RES 2",
        "Ａｔｔａｃｋ：３，Defence：２，Weight １、Strength １ Speed ２ Resistance ２",
        "Attack three, Defence two, Weight one, Strength one, Speed two, Resistance two",
        "Atk. 3, Def. 2, Wt. 1, Strength (STR): 1, Spd. 2, Res. 2",
        "| Atk | Def | Wt | Str | Spd | Res |\n|:--|---|---|---|---|--:|\n| 3 | 2 | 1 | 1 | 2 | 2 |",
        "Attack Defence Body weight Strength Speed Resistance HP\n3 2 1 1 2 2 20",
        "name,attack,defence,weight,strength,speed,resistance\nAsh,3,2,1,1,2,2",
        "\tAtk\tDef\tWt\tStr\tSpd\tRes\nAsh\t3\t2\t1\t1\t2\t2",
        "ATK/DEF/WT/STR/SPD/RES: 3/2/1/1/2/2",
        f"[quote=Ada][center]{POOL}[/center][/quote]",
        f"```\n{POOL}\n```",
        f"{POOL}, 20 HP\nTotal: 11",
        f"{POOL}\nHit points: 20/20",
        f"{POOL}\nHP: 20 (10 x Resistance)",
    ],
)
def test_other_layouts(text):
    assert sheet_in("pool", text) == ASH


@pytest.mark.parametrize("agility", [" −1", " –1", ": —1", " －１", " − 1", ": - 1", " - -1", "-1", " (-1)"])
def test_any_minus_is_a_minus(agility):
    assert read("d20", f"STR +2, TEC - 1, END ±0, PRE -0, AGI{agility}")[0].sheet == ISOLDE


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Ash’s stats: ", "Ash"),
        ("== Ash the Quick ==\n", "Ash the Quick"),
        ("# Unit 7\n", "Unit 7"),
        ("[b]Agent 47[/b]\n", "Agent 47"),
        ("Agent 47\n\n", "Agent 47"),
        ("Unit 7: ", "Unit 7"),
        ("Speed Demon\nStats:\n", "Speed Demon"),
        ("Ash, Master of Speed\n", "Ash, Master of Speed"),
        ("Character sheet\nName: ليلى\n", "ليلى"),
        ("Character sheet: Ash\n", "Ash"),
        ("Name: R2-D2, ", "R2-D2"),
        ("Ash - ", "Ash"),
        ("Ash\n| Stat | Value |\n|---|---|\n", "Ash"),
        ("Stats: ", ""),
        ("stat,value\n", ""),
        ("Zoe\u0308\n", "Zoë"),
        ("Dice Pool sheet\nAsh\n", "Ash"),
    ],
)
def test_a_title_gives_the_name(top, name):
    fighter, form = read("pool", top + POOL)
    assert (fighter.name, fighter.sheet, pasted.remarks(fighter, form)) == (name, ASH, [])


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Skills: Fencing, Sword and dagger", ["Fencing", "Sword and dagger"]),
        ("Skills:\n- Feats of strength\n- Riding\nHP: 10", ["Feats of strength", "Riding"]),
        ("skill: Locks, traps; Bluffing.", ["Locks, traps", "Bluffing"]),
        ("skills fencing,\nriding", ["fencing", "riding"]),
        ("Skills: none", []),
        ("Skills: —", []),
    ],
)
def test_skills(text, skills):
    assert sheet_in("d20", f"{D20}\n{text}") == ISOLDE | {"skills": skills}


UNIQUE = {"moves": {"power": 2, "unique": 3}, "unique": {"power": 3, "precision": 2}}
LAST_WORD = UNIQUE | {"names": {"unique": "Last Word"}}
ANVIL_DROP = {"moves": {"power": 3}, "names": {"power 3": "Anvil Drop"}}


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Moves: Power III, Combo Lv.Ⅱ, Lvl 4 Other, Magic: none", {"moves": {"power": 3, "combo": 2, "other": 4}}),
        ("Power V Defense I\nHP 100 / EP 0", {"moves": {"power": 5, "defensive": 1}}),
        ("Moves: none", {}),
        ("She has the power of one, and with that power I fear her.", {}),
        ("Unique 3 (Power 3, Precision 2), Power 2", UNIQUE),
        ("Power 2, Unique 3\nUnique: Power 3 + Precision 2", UNIQUE),
        ("Unique Lv. 3: Power 3, Precision 2, Combo 0\nPower 2", UNIQUE),
        ("Unique parts:\n- Power 3\n- Precision 2\n\nPower 2\nUnique 3", UNIQUE),
        ('Power 2, Unique 3 "Last Word" (Power 3, Precision 2)', LAST_WORD),
        ("Power 2, Unique 3\nUnique move: Last Word (Power 3, Precision 2)", LAST_WORD),
        ("Power 2, Unique 3 - Last Word: Power 3, Precision 2", LAST_WORD),
        ("Unique 3 [Power (3), Precision (2)], Power 2", UNIQUE),
        ("Power 3: Anvil Drop", ANVIL_DROP),
        ("Power III (Anvil Drop)", ANVIL_DROP),
        ("Power Lv. 3 — “Anvil Drop”", ANVIL_DROP),
        ("Anvil Drop (Power 3)", ANVIL_DROP),
        ("Power 3\nNames: Power 3 = Anvil Drop", ANVIL_DROP),
        ("Power 5\nPower 3 - Anvil Drop", ANVIL_DROP | {"moves": {"power": 5}}),
        ("Other 3\nTaunt: Heckle", {"moves": {"other": 3}, "names": {"other 2": "Heckle"}}),
        (
            "Power 3: Anvil Drop\nDescriptions:\nPower 3: Both fists.",
            ANVIL_DROP | {"descriptions": {"power 3": "Both fists."}},
        ),
    ],
)
def test_levels_parts_and_move_names(text, rest):
    assert sheet_in("ego", f"{EGO}\n{text}") == form_for("ego", BIRCH | rest).clean()


LAST_LIGHT = {"powers": ["killing_blow"], "killing_blow_name": "Last Light"}
PSYCHIC = {"school": "psychic", "emotions": ["anger", "fear"]}


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("school time, powers barrage and third-eye", {"powers": ["barrage", "third_eye"]}),
        ("Magic: Time\nPowers: None\nPerks: n/a\nFirearms: -\nCustom abilities: none", {}),
        ("Time school\nPerks:\n* Training\n* Big Backpack", {"perks": ["training", "big_backpack"]}),
        ("School of Time\nGuns: 2x handgun, RPG", {"firearms": ["handgun", "handgun", "rpg"]}),
        ("School: Time magic\nFirearms: Rifle, rifle", {"firearms": ["rifle", "rifle"]}),
        ("School\nTime\nEquipment: pistol", {"firearms": ["handgun"]}),
        (
            "School: Time; Powers: Hammerspace; Stowed: Grenade ×2, two LAWs, anti-material rifle (1)",
            {"powers": ["hammer_space"], "stowed": ["grenade", "grenade", "law", "law", "anti_materiel"]},
        ),
        ("School: Time\nPowers: Killing Blow (Last Light)", LAST_LIGHT),
        ("School: Time\nPowers:\n- Killing Blow\nKilling Blow: Last Light", LAST_LIGHT),
        ("School: Psychic\nEmotions: anger & fear", PSYCHIC),
        (
            "School: Time\nPowers: Killing Blow - Last Light, Regen",
            LAST_LIGHT | {"powers": ["killing_blow", "regeneration"]},
        ),
        ("School: Psychic (Anger, Fear)", PSYCHIC),
        ("School: Time\nWeakness: Fire\nArmour 3, MP 70, Fate 5", {}),
    ],
)
def test_schools_powers_and_equipment(text, rest):
    assert sheet_in("d100", f"{D100_STATS}\n{text}") == form_for("d100", VESPER | rest).clean()


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        *(
            ("pool", POOL.replace("3", odd), "Attack")
            for odd in ["2.5", "2,5", "2½", "2 1/2", ".5", "3²", "2-3", "3/5"]
        ),
        *(("pool", POOL.replace("3", odd), "Attack") for odd in ["-3", "3 (+1)", "3d6", "2*1", "9" * 5000, ": high"]),
        ("pool", f"{POOL}, ATK 3", "Attack is given twice"),
        ("pool", f"{POOL}, Luck 4", "Luck 4"),
        ("pool", f"Luck 4, {POOL}", "Luck 4"),
        ("pool", POOL.replace("Attack 3", "Attack 9"), "at most 11"),
        ("pool", "Atk Def Wt Str Spd Res\n3 2 1 1 2", "6 headings, but 5 values"),
        ("pool", "Hello there", "Attack, Defence"),
        ("pool", " \n", "empty"),
        ("d20", D20.replace(", Agility -1", ""), "agility"),
        ("d20", f"{D20}\nSkills: Fencing +2", "Fencing"),
        ("ego", f"{EGO}\nPowr 3", "Powr 3"),
        ("ego", f"{EGO}\nPower, Combo 2", "Power has no number"),
        ("ego", f"{EGO}\nPower 3 - Luck 2", "Luck 2"),
        ("ego", f"{EGO}\nPower 2, Power 3", "Power is given twice"),
        ("ego", f"{EGO}\nPower 2\nPower 3: Anvil Drop", "Power is given as 2"),
        ("ego", f"{EGO}\nUnique parts: Power 3", "need Unique 3"),
        ("d100", f"{D100}\nPowers: Barrage, Laser Eyes", "Laser Eyes"),
        ("d100", f"{D100}\nPowers:\n- Barrage\n- Laser Eyes", "Laser Eyes"),
        ("d100", f"{D100}\nPowers: Barrage,\nLaser Eyes", "Laser Eyes"),
        ("d100", f"{D100}\nPowers: Barrage, Magic Missile", "Magic Missile"),
        ("ego", f"{EGO}\nPower IIII", "IIII"),
        ("d20", f"{D20}\nSkills: Fencing, Luck 3", "Luck 3"),
        ("pool", "word\n" * 501, "501 lines"),
        ("d100", f"{D100}, powers laser eyes", "laser eyes"),
        ("d100", f"{D100}\nPowers: Barrage 2", '"2"'),
        ("d100", f"{D100}\nPowers: Barrage, barrage", "twice"),
        ("d100", f"{D100}, Fire", "School of magic is given twice"),
        ("d100", f"{D100_STATS}\nSchool: Cheese", "Cheese"),
        ("d100", f"{D100}\nStowed: Rifle", "Hammer space"),
        ("d100", f"{D100}\nFirearms: Rifle (stowed)", "stowed"),
        ("d100", f"{D100}\nFirearms: Grenade x1000000", "Grenade"),
        ("d100", f"{D100}\nCustom abilities: Cross Word", "Custom abilities"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_cannot_be_read_is_refused_by_name(key, text, cause):
    with pytest.raises(Illegal) as refusal:
        sheet_in(key, text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("key", "text", "line"),
    [
        ("pool", POOL, "Luck 4"),
        ("pool", POOL, "Luck,4"),
        ("pool", POOL, "Age: 27"),
        ("pool", POOL, "Weight: 135"),
        ("ego", EGO, "She hides her other 2 arms."),
        ("d100", D100, "Occupation: Law"),
        ("d100", D100, "Element: Fire"),
    ],
)
def test_a_line_that_is_not_the_sheets_is_left_out_and_listed(key, text, line):
    for pasted_text in (f"Name: Ash\n{line}\n{text}", f"Name: Ash\n{text}\n{line}"):
        fighter, _ = read(key, pasted_text)
        assert (fighter.sheet, fighter.left_out) == (read(key, text)[0].sheet, [line])


def test_each_line_says_what_was_read_from_it():
    fighter, _ = read("d100", f"[b]Kira[/b]\n{D100}\nPowers: [s]Barrage[/s] Third eye\nAge: 27")
    assert [(line.read, line.left_out) for line in fighter.lines] == [
        (["Name: Kira"], []),
        (["Strength: 8", "Vitality: 8", "Agility: 5", "Magic: 7", "Luck: 10"], []),
        (["School of magic: Time"], []),
        (["Powers: Third eye"], ["Barrage"]),
        ([], ["Age: 27"]),
    ]


def test_what_is_understood_but_not_kept_is_remarked_on():
    fighter, form = read("pool", f"{POOL}\nHP: 25\nHair: red\nDescription: Won 3 duels.")
    assert fighter.description == "Won 3 duels."
    assert pasted.remarks(fighter, form) == [
        "HP follows from the sheet: it is 20, not 25.",
        'Left out, as no part of a sheet: "Hair: red".',
    ]


def test_a_ruleset_that_the_reader_has_never_heard_of():
    fighter, form = read("snowballs", "Pip\n4 AIM, 2 coat\nWarmth: 5")
    assert (fighter.name, form.clean()) == ("Pip", {"aim": 4, "coat": 2})


PIECES = [
    *'\n\n ,:;()-|*"/.[]x',
    " ",
    "3",
    "III",
    "8.5",
    "none",
    "Power",
    "Unique",
    "Name",
    "Skills",
    "HP",
    "School",
    "Rifle",
    "Ash",
]


@settings(deadline=None, max_examples=60)
@given(
    st.sampled_from([("ego", EGO), ("d100", D100), ("d20", D20)]),
    st.lists(st.sampled_from(PIECES) | st.characters()),
    st.booleans(),
)
def test_whatever_is_added_the_stats_are_kept_or_the_sheet_is_refused(sheet, pieces, above):
    key, text = sheet
    extra = "".join(pieces)
    with suppress(Illegal):
        found = read(key, f"{extra}\n\n{text}" if above else f"{text}\n{extra}")[0].sheet
        assert read(key, text)[0].sheet.items() <= found.items()
