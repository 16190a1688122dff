"""What earlier releases stored still opens, and its fights go on."""

import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from rulesets import commands
from rulesets.registry import RULESETS
from tests.fixtures import KEPT
from tests.hosting.sites import ENGINES, FIRST, RELEASED, SECOND, Regular, wait_until

FINISH = """
from fights.models import Fight
from tests.cast import play_at_random
for fight in Fight.objects.all():
    play_at_random(fight)
"""


@pytest.fixture(
    params=[pytest.param(kept, marks=[] if kept.name == RELEASED.name else [pytest.mark.long]) for kept in KEPT],
    ids=lambda kept: kept.name,
)
def kept(request):
    return request.param


def play_on(site, kept):
    assert site.knows_the_login(kept)
    portrait = kept.contents["portrait"]
    picture = site.get(portrait["url"], cookies={"sessionid": kept.contents["session"]}).content
    assert hashlib.sha256(picture).hexdigest() == portrait["sha256"]

    hidden = kept.contents["hidden"]
    page = site.get(f"/watch/watch{hidden['fight']}/")
    assert page.ok
    assert hidden["text"] not in page.text

    players = [Regular(site, token) for token in kept.contents["tokens"]]
    for fight in kept.contents["fights"].values():
        assert "rings on the bridge" in site.get(f"/watch/watch{fight['id']}/").text
        for player in players:
            player.play_if_due(f"/fights/{fight['id']}")
        assert players[0].call(f"/fights/{fight['id']}")["moves"] > fight["moves"]

    wait_until(lambda: "<mark>rings on the bridge" in str(players[0].call("/search?q=rings+on+the+bridge")))
    site.python(FINISH)
    marks_then = kept.contents.get("marks", 1)
    for fight in kept.contents["fights"].values():
        record = players[0].call(f"/fights/{fight['id']}/record")
        assert [post["text"] for post in record["posts"]][: len(fight["posts"])] == fight["posts"]
        marks = [post["text_marks"] for post in record["posts"]]
        assert (set(marks[: len(fight["posts"])]), marks[-1]) == ({marks_then}, 2)
        assert record["scene_marks"] == marks_then
        assert record["fairness"]["commitment"] == fight["commitment"]
        (site.folder / "record.json").write_text(json.dumps(record))
        assert commands.run("verify", [str(site.folder / "record.json")]) == 0
    assert "Traceback" not in site.log


HIDE_EVERY_PHRASE = """
from fights.community.moderation import hiding, words
from fights.community.moderation.models import Report
from fights.models import Fight
assert all((each.fight, each.writer) == (each.post.fight, each.post.author) for each in Report.objects.all())
phrases = [phrase for fight in Fight.objects.all() for phrase in words.phrases_of(fight)]
assert phrases and hiding.hide_each(phrases) == []
"""


@pytest.mark.long
def test_its_fights_go_on_and_verify_with_the_words_on_their_sheets_hidden(site):
    upgraded = site().holding(FIRST).start()
    upgraded.python(HIDE_EVERY_PHRASE)
    play_on(upgraded, FIRST)


def test_its_database_opens(site, kept):
    play_on(site().holding(kept).start(), kept)


@pytest.mark.parametrize("engine", ENGINES)
def test_its_backup_restores(site, kept, engine):
    new = site(engine)
    unfinished = kept.contents.get("unfinished", len(kept.contents["fights"]))
    assert f"It has {unfinished} unfinished fights" in new.run("restore", kept.backup).stdout
    play_on(new.start(), kept)


@pytest.mark.long
@pytest.mark.parametrize("engine", ENGINES)
def test_its_rulebook_sealed_move_tournament_and_season_go_on(site, engine):
    new, kept = site(engine), SECOND.contents
    new.run("restore", SECOND.backup)
    ada, ben = Regular(new.start(), "Ada"), Regular(new, "Ben")
    assert new.get(f"/rules/{kept['rulebook']['key']}/rulebook.toml").text == kept["rulebook"]["text"]
    assert "Knight" in new.get(f"/seasons/{kept['season']}/").text
    standings = "print([(each.player.name, each.won) for each in Season.objects.get().competitors.all()])"
    assert "[('Ada', 1), ('Ben', 0)]" in new.python(f"from fights.community.seasons.models import Season; {standings}")

    secret, sealed = f"/fights/{kept['sealed']['fight']}", kept["sealed"]["text"]
    assert sealed not in str([ben.call(secret), ben.call(f"{secret}/posts")])
    ben.play_if_due(secret)
    assert sealed in str(ben.call(f"{secret}/posts"))
    ben.call(f"{secret}/stop", {})
    (new.folder / "record.json").write_text(json.dumps(ada.call(f"{secret}/record")))
    assert commands.run("verify", [str(new.folder / "record.json")]) == 0

    cup = kept["tournament"]
    ben.call(f"/fights/{cup['final']}/posts", {"key": "end", "seen": 0, "move": {"action": "concede"}})
    assert ada.call(f"/tournaments/{cup['id']}")["champion"] == cup["adas_entry"]
    assert "Traceback" not in new.log


def test_its_record_verifies(kept):
    assert commands.run("verify", [str(kept.record)]) == 0


def test_every_built_in_ruleset_has_a_kept_fight():
    built_in = {key for key, rules in RULESETS.items() if type(rules).__module__.startswith("rulesets.")}
    assert built_in == {key for kept in KEPT for key in kept.contents["fights"]}


RECORDS_NOW = """
import json
from characters.models import Character
from fights.models import Seat
from tests import cast
sheets = list(Character.objects.order_by("pk"))
assert all(list(each.persona.sheets.all()) == [each] and each.persona.owner == each.owner for each in sheets)
histories = [Seat.objects.filter(character__persona=each.persona).order_by("pk") for each in sheets]
rows = [[each.pk, each.name, each.sheet, [seat.pk for seat in seats]] for each, seats in zip(sheets, histories)]
print(json.dumps(rows))
assert cast.fighter(sheets[0].owner).persona.sheets.count() == 1
"""


@pytest.mark.long
@pytest.mark.parametrize("engine", ENGINES)
def test_each_released_fighter_becomes_a_character_with_the_same_id_and_fights(site, engine, tmp_path):
    RELEASED.unpack(tmp_path / "released")
    with closing(sqlite3.connect(tmp_path / "released" / "riposte.sqlite3")) as old:
        seats = old.execute("SELECT id, character_id FROM fights_seat ORDER BY id").fetchall()
        fighters = old.execute("SELECT id, name, sheet FROM characters_character ORDER BY id").fetchall()
    before = [[pk, name, json.loads(sheet), [seat for seat, of in seats if of == pk]] for pk, name, sheet in fighters]
    new = site(engine)
    new.run("restore", RELEASED.backup)
    assert json.loads(new.python(RECORDS_NOW)) == before
    assert all(history for *_, history in before)
