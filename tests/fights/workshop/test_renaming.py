import pytest

from fights.workshop.editor.from_schema import root
from fights.workshop.editor.renaming import Renaming
from fights.workshop.editor.shapes import Named
from fights.workshop.editor.writing import parsed, rewritten, written
from rulesets.checking.contract import checked_fight
from rulesets.rulebook import load
from tests.fights.workshop.author import FILES, editing
from tests.fights.workshop.test_every_key import comments, spots_in

BOOK = """\
format = 1
name = "Ours"
ready_made = [{ name = "Ash", sheet = { might = 2 } }]
limits = [{ over = ["might"], points = 3 }]

[sheet]
might = { most = 3 } # of the arm

[meters]
hp = "10 + might"

[effects]
dazed = { bars = "swing", stats = { might = -1 } }

[charts]
harm = { "swing, wait" = 2 }

[actions.swing]
# The usual one.
cost = { hp = 1 }
steps = [
  { roll = "mighty", dice = "(might)d6 − target.might" }, # opposed
  { if = "last.action = ‘swing’ and not dazed", say = "With might: {might}.", lose = { target.hp = "harm(action)" } },
  { if = "hp < hp.most", give = "target.dazed" },
]

[actions.wait]

[ending]
loses = "hp <= 0"
"""


def renamed(player, text, at, name):
    return editing(player, text, at).send({f"rename,{at}": name})


@pytest.mark.parametrize("at", ["sheet.might", "meters.hp", "effects.dazed", "charts.harm", "actions.swing"])
def test_all_that_names_a_thing_follows_it_and_nothing_else_does(ada, at):
    tab = renamed(ada, BOOK, at, "New name")
    wanted = BOOK.replace(at.partition(".")[2], "new_name")
    assert tab.data == parsed(wanted.replace("new_namey", "mighty").replace("With new_name", "With might"))
    assert (tab.words("h1"), tab.page.select(".to-mend")) == ("New name", [])
    assert sorted(comments(tab.text)) == sorted(comments(BOOK))


@pytest.mark.parametrize(
    ("at", "name"), [("sheet.might", "HP"), ("meters.hp", "mighty"), ("meters.hp", "round"), ("charts.harm", "max")]
)
def test_a_name_that_formulas_use_already_is_refused(ada, at, name):
    tab = renamed(ada, BOOK, at, name)
    assert "means something else" in tab.words("#progress")
    assert tab.text == BOOK


def test_a_word_that_two_choices_share_is_left_to_be_checked(ada):
    tab = renamed(ada, BOOK.replace("[sheet]", '[sheet]\nstyle = { from = ["swing", "stab"] }'), "actions.swing", "Hew")
    assert "Another choice is called swing" in tab.response.text
    assert (tab.data["effects"]["dazed"]["bars"], tab.data["sheet"]["style"]["from"]) == ("hew", ["swing", "stab"])
    assert tab.data["charts"] == parsed(BOOK)["charts"]


def test_a_broken_draft_can_be_renamed(ada):
    tab = renamed(ada, BOOK.replace("10 + might", "might +").replace('["might"]', "3"), "sheet.might", "Arm")
    assert (tab.data["meters"]["hp"], tab.data["ready_made"][0]["sheet"]) == ("might +", {"arm": 2})


def named_in(data):
    return [spot for spot in spots_in(root(data)) if spot.parent and isinstance(spot.parent.shape, Named)]


def dice_of_a_fight(text):
    return [move["dice"] for move in checked_fight(load(text), 1)["moves"]]


@pytest.mark.long
@pytest.mark.parametrize("name", FILES)
def test_a_file_plays_the_same_with_everything_renamed(name):
    text = FILES[name]
    data = parsed(text)
    for index in range(len(named_in(data))):
        spot = named_in(data)[index]
        renaming = Renaming(spot, f"{spot.key.replace('-', '_')}_x")
        if not renaming.is_ambiguous:
            data = renaming.data()
    assert data != parsed(text) or not named_in(data)
    assert dice_of_a_fight(written(data)) == dice_of_a_fight(text)
    for spot in named_in(parsed(text))[-3:]:
        assert sorted(comments(rewritten(text, Renaming(spot, "other").data()))) == sorted(comments(text))


@pytest.mark.parametrize("at", ["sheet.might", "meters.hp", "actions.swing"])
def test_players_see_the_new_name_as_it_was_typed(ada, at):
    section = at.partition(".")[0]
    tab = renamed(ada, BOOK, at, "Ox’s STR")
    assert (tab.words("h1"), tab.page.select(".to-mend")) == ("Ox’s STR", [])
    assert sorted(comments(tab.text)) == sorted(comments(BOOK))
    assert renamed(ada, tab.text, f"{section}.oxs_str", "OXS str").words("h1") == "OXS str"
    assert renamed(ada, tab.text, f"{section}.oxs_str", "brawn").words("h1") == "Brawn"
