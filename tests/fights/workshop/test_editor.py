import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rulesets.rulebook import load, starter_text
from tests.fights.workshop.author import SIMPLE, Tab, editing

DICE = "actions.attack.steps.0.dice"


def test_a_change_touches_only_its_own_line(ada):
    text = starter_text("both-roll")
    tab = editing(ada, text, "meters").send({"meters.hp.start": "１５"})
    assert tab.text == text.replace("hp = 12", "hp = 15")


def test_a_broken_draft_is_kept_and_its_flaw_is_shown_at_its_box(ada):
    tab = editing(ada, SIMPLE, "actions.attack").send({DICE: "d20 + atack"})
    assert "atack" in tab.text
    assert 'Did you mean "attack"' in tab.words(f'[data-place="{DICE}"] #problem')
    elsewhere = Tab(ada, tab.draft, "ending")
    assert elsewhere.page.select_one(".to-mend a")["href"].endswith("?at=actions.attack#problem")


def test_a_new_column_leaves_alone_an_entry_that_the_forms_cannot_show(ada):
    text = f'{SIMPLE}\n[lists.weapons]\nsword = {{}}\naxe = "heavy"\n'
    tab = editing(ada, text, "lists.weapons").send({"columns,lists.weapons": "Power"})
    assert tab.data["lists"]["weapons"] == {"sword": {"power": 0}, "axe": "heavy"}


def test_a_flaw_names_keys_as_the_forms_do(ada):
    tab = editing(ada, SIMPLE, "sheet").send({"new,sheet": "Class", "start,sheet": "1"})
    assert tab.words("h1") == "Class"
    assert tab.words("#problem") == "A choice needs “Pick from”."


def test_names_are_added_as_typed_in_any_script_and_clash_with_none(ada):
    tab = editing(ada, SIMPLE, "sheet").send({"new,sheet": "Fast Feet, Сила; 2nd wind,Attack, <b>x</b>"})
    assert list(tab.data["sheet"]) == ["fast_feet", "сила", "_2nd_wind", "attack_stat", "b_x_b"]
    assert [each.label for each in load(tab.text).book.sheet.values()][:4] == [
        "Fast Feet",
        "Сила",
        "2nd wind",
        "Attack",
    ]
    assert not tab.page.select("#editor b b, #editor bdi b")


def test_a_refusal_loses_nothing_that_was_typed(ada):
    tab = editing(ada, SIMPLE, "meters").send({"meters.hits.start": "7", "new,meters": "hits"})
    assert "already" in tab.words("#progress")
    assert tab.text == SIMPLE
    assert tab.send({"new,meters": "Mana"}).data["meters"] == {"hits": 7, "mana": 10}


def test_a_table_is_a_grid_with_spare_rows_and_more_columns(ada):
    rows = "actions.attack.steps.0.rows"
    tab = editing(ada, starter_text("roll-and-table"), "actions.attack").choose(f"column,{rows},gain,hp")
    assert [each.text for each in tab.page.select(".results th")][2:] == [
        "You lose HP",
        "Target loses HP",
        "You gain HP",
    ]
    typed = {f"{rows}.7.on": "21+", f"{rows}.7.gain.value": "d4", f"{rows}.2.lose.value": ["", "3"]}
    for _ in "12":  # a second save of the same page adds nothing more
        tab.send(typed, script=1, autosave=1)
    saved = tab.data["actions"]["attack"]["steps"][0]["rows"]
    assert (saved[2]["lose"], saved[5:]) == ({"target": {"hp": 3}}, [{"on": "21+", "gain": {"hp": "d4"}}])


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ({"6.on": "21"}, [{"on": "21", "again": True}]),
        ({"6.on": "21", "7.on": "22"}, [{"on": "21", "again": True}, {"on": "22"}]),
        ({}, [{"again": True}]),
    ],
)
def test_a_spare_rows_menu_changes_that_row_even_below_a_blank_one(ada, typed, added):
    rows = "actions.attack.steps.0.rows"
    tab = editing(ada, starter_text("roll-and-table"), "actions.attack")
    tab.send({f"{rows}.{name}": text for name, text in typed.items()}, menu=f"add,{rows}.6.again")
    assert tab.data["actions"]["attack"]["steps"][0]["rows"][5:] == added


def test_a_question_changes_its_kind_and_keeps_what_any_kind_has(ada):
    text = SIMPLE + '\n[options]\nmud = { help = "It is wet.", most = 3, default = 1 }\n'
    tab = editing(ada, text, "options.mud").choose("kind,options.mud,2")
    assert load(tab.text).book.options["mud"].kind == "yes/no"
    assert tab.data["options"]["mud"] == {"help": "It is wet.", "kind": "yes/no"}
    assert tab.send(undo=1).text == text
    tab.choose("kind,options.mud,3").choose("kind,options.mud,0")
    assert tab.data["options"]["mud"] == {"help": "It is wet.", "most": 10, "default": 0}


def test_a_chart_gains_a_row_and_a_column(ada):
    tab = editing(ada, starter_text("secret-moves"), "charts.damage")
    heads = ["strike", "guard", "feint", "rest", "", "", ""]
    tab.send({"charts.damage.row": heads, "charts.damage.column": heads})
    assert (tab.data["charts"]["damage"]["strike"]["rest"], tab.data["charts"]["damage"]["rest"]) == (0, {})
    assert "twice" in tab.send({"charts.damage.row": ["guard", *heads[1:]]}).words("#progress")


def test_steps_move_and_a_removal_can_be_undone(ada):
    tab = editing(ada, SIMPLE, "actions.attack").choose("move,actions.attack.steps.0,1")
    assert tab.data["actions"]["attack"]["steps"][0]["roll"] == "target.defence"
    moved = tab.text
    assert len(tab.choose("remove,actions.attack.steps,2").data["actions"]["attack"]["steps"]) == 2
    assert tab.send(undo=1).text == moved


def test_a_second_tap_adds_nothing_more(ada):
    tab = editing(ada, SIMPLE, "actions.attack")
    for _ in "12":
        tab.send(menu="append,actions.attack.steps,say", script=1)
    assert (tab.response.status_code, len(tab.data["actions"]["attack"]["steps"])) == (200, 4)


def test_two_tabs_both_keep_what_they_changed(ada):
    first = editing(ada, SIMPLE, "name")
    second = Tab(ada, first.draft, "name")
    first.send({"name": "Mine"})
    second.send({"summary": "Theirs"})
    assert (first.data["name"], first.data["summary"], first.draft.name) == ("Mine", "Theirs", "Mine")


@pytest.mark.parametrize(
    ("at", "change"), [("name", {"name": "Second"}), ("text/", {"text": SIMPLE.replace("First to Three", "Second")})]
)
def test_a_tab_that_would_overwrite_another_asks_first(ada, at, change):
    first = editing(ada, SIMPLE, "name")
    second = Tab(ada, first.draft, at)
    first.send({"name": "First"})
    assert "another tab" in second.send(change).words("#progress")
    assert second.data["name"] == "First"
    assert second.send(insist=1).data["name"] == "Second"


def test_text_that_is_not_toml_is_kept_and_a_file_can_replace_it(ada):
    tab = editing(ada, "name = Oops", "text/")
    assert ada.client.get(tab.draft.get_absolute_url()).url.endswith("/text/")
    assert tab.words(".to-mend").startswith("Line 1")
    assert "UTF-8" in tab.send(file=SimpleUploadedFile("a.toml", SIMPLE.encode("utf-16"))).words("#progress")
    assert tab.send(file=SimpleUploadedFile("a.toml", SIMPLE.replace("\n", "\r\n").encode("utf-8-sig"))).text == SIMPLE
    assert ada.client.get(f"{tab.draft.get_absolute_url()}rulebook.toml").getvalue().decode() == SIMPLE
    assert tab.send(undo=1).text == "name = Oops"
    assert "too large" in tab.send({"text": "#" * 70_000}).words("#progress")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "sheet = 3\nturns = [1]\nactions = { a = 2026-01-01 }\nready_made = 4\nname = {}\nlists = { a = 1 }",
        "[actions.a]\nstepps = 1\ncost = 3\nsteps = [1, { rows = [2, { lose = 1 }], give = [{}] }]\n[charts]\na = 1",
        'sheet = { "a.b" = {}, "" = {} }\nlimits = [{ over = 1 }]\nready_made = [{ sheet = { x = 1 } }]',
    ],
    ids=["empty", "misfits", "inner misfits", "odd keys"],
)
def test_the_forms_show_any_toml_and_leave_it_alone(ada, text):
    for at in ("name", "sheet", "turns", "actions", "actions.a", "lists.a", "charts.a", "ready_made", "sheet.no.such"):
        assert editing(ada, text, at).send().text == text


def test_a_grid_with_too_many_boxes_is_left_to_the_text(ada):
    text = "[charts.a]\n" + "".join(f"{number} = {{ {number} = 1 }}\n" for number in range(200))
    assert "too large for a form" in editing(ada, text, "charts.a").words("#editor")


@pytest.mark.parametrize(
    "order", ["x", "add,", "move,name,1", "move,meters.hits,x", "remove,name", "append,name,9", "kind,meters.hits,1"]
)
def test_an_order_that_no_page_offers_breaks_nothing(ada, order):
    tab = editing(ada, SIMPLE, "meters").send(do=order)
    assert (tab.response.status_code, tab.data) == (200, editing(ada, SIMPLE + " ", "name").data)
