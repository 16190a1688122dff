"""The forms against the format, and against every rulebook that ships."""

from dataclasses import dataclass, fields
from typing import get_args

import pytest
from bs4 import BeautifulSoup

from fights.workshop.editor import leaves, operations
from fights.workshop.editor.controls import Controls
from fights.workshop.editor.drawing import draw
from fights.workshop.editor.from_schema import keys_of, root
from fights.workshop.editor.pages import page_of, sections
from fights.workshop.editor.shapes import Items, Named, Record
from fights.workshop.editor.spots import Posted
from fights.workshop.editor.words import WORDS
from fights.workshop.editor.writing import parsed, rewritten, written
from rulesets.checking.contract import checked_fight
from rulesets.rulebook import STARTERS, load, schema
from rulesets.rulebook.fields import Flag
from rulesets.rulebook.loading.locating import TOKEN
from tests import cast
from tests.fights.workshop.author import EXAMPLES, FILES


def spots_in(spot):
    yield spot
    for child in spot.children():
        yield from spots_in(child)


def forms_of(data):
    book = root(data)
    named = [spot for spot in spots_in(book) if spot.parent and isinstance(spot.parent.shape, Named)]
    for page in [*sections(book), *map(page_of, named)]:
        yield BeautifulSoup("".join(draw(page, Controls())), "html.parser")


def parts_under(shape, found):
    if isinstance(shape, Items | Named):
        parts_under(shape.item, found)
    elif isinstance(shape, Record) and shape.part is not object and shape.part not in found:
        found.add(shape.part)
        for each in keys_of(shape.part).values():
            parts_under(each, found)
    return found


def one_of_each(shape, above=()):
    """A value with an empty part of every kind, in every place that one can have."""
    if isinstance(shape, Items | Named):
        is_a_question = getattr(shape.item, "part", None) is schema.Question
        starts = [each["value"] for each in shape.item.words.starts] if is_a_question else [{}]
        items = [start | (one_of_each(shape.item, above) or {}) for start in starts]
        return items if isinstance(shape, Items) else {f"x{index}": each for index, each in enumerate(items)}
    if isinstance(shape, Record) and shape.part is not object and shape.part not in above:
        if shape.part in (schema.Question, schema.Row) or (shape.part is schema.Step and schema.Rule not in above):
            return {}
        inner = {key: one_of_each(each, (*above, shape.part)) for key, each in keys_of(shape.part).items()}
        return {key: value for key, value in inner.items() if value is not None}
    return None


def test_every_key_of_the_format_is_within_reach():
    book, reached = root(one_of_each(root({}).shape)), set()
    for form in forms_of(book.value):
        names = [each["data-place"] for each in form.select("[data-place]")]
        names += [each["name"].removesuffix(".value") for each in form.select(".results input[name]")]
        names += [each["value"].removeprefix("add,") for each in form.select("option[value^='add,']")]
        columns = (each["value"].split(",") for each in form.select("option[value^='column,']"))
        names += [f"{table}.0.{key}" for _, table, key, _ in columns]
        for spot in (book.find(name) for name in names if not name.endswith(".chosen")):
            if isinstance(spot.parent.shape, Record):
                reached |= {(spot.parent.shape.part, key) for key in (spot.key, *spot.words.comes_with)}
    every = {(part, key) for part in parts_under(book.shape, set()) for key in keys_of(part)}
    assert every - reached == {(schema.Book, "format"), (schema.Question, "kind")}
    [kinds] = (get_args(each.type) for each in fields(schema.Question) if each.name == "kind")
    assert {each["value"].get("kind", "number") for each in WORDS["starts"]["Question"]} == set(kinds)


def test_every_key_has_a_label_and_help():
    parts = parts_under(root({}).shape, set())
    assert [(part, key) for part in parts for key, shape in keys_of(part).items() if not shape.words.help] == []


def test_a_new_key_has_an_input_before_it_has_any_words():
    @dataclass(eq=False, kw_only=True)
    class Later(schema.Meter):
        drains_away: Flag = False

    shape = keys_of(Later)["drains_away"]
    assert (type(shape), shape.words.label) == (leaves.Flag, "Drains away")


def meaning(text):
    rules = load(text)
    guide = rules.guide
    return guide.name, guide.sections, guide.presets, guide.ready_made, checked_fight(rules, 1)


def comments(text):
    return [token for token in TOKEN.findall(text) if token.startswith("#")]


def test_there_are_examples():
    assert len(EXAMPLES) >= 30


@pytest.mark.parametrize("name", [*STARTERS, *(pytest.param(path.stem, marks=pytest.mark.long) for path in EXAMPLES)])
def test_a_file_saves_from_the_forms_with_its_meaning_unchanged(name, monkeypatch):
    text = FILES[name]
    data = retyped = parsed(text)
    posts = [Posted.of(cast.inputs(form).items()) for form in forms_of(data)]
    assert all(root(data).read(posted) is data for posted in posts)
    assert not any("cannot show" in form.text or "means nothing" in form.text for form in forms_of(data))

    monkeypatch.setattr(leaves.Text, "retyped", lambda shape, value, typed: shape.parsed(typed) if typed else None)
    for posted in posts:  # as if every box had been cleared, and typed again
        retyped = root(retyped).read(posted)
    assert meaning(rewritten(text, retyped)) == meaning(written(retyped)) == meaning(text)
    assert comments(rewritten(text, retyped)) == comments(text)


@pytest.mark.long
@pytest.mark.parametrize("name", FILES)
def test_any_one_change_is_written_and_keeps_the_comments(name):
    text = FILES[name]
    for spot in spots_in(root(parsed(text))):
        changes = [spot.with_value("changed")] if isinstance(spot.shape, leaves.Text) else []
        if spot.parent and isinstance(spot.parent.shape, Items | Named):
            changes.append(operations.CHOSEN["copy"](spot).data)
            if spot.name != [*spot.parent.children()][-1].name:  # the last cannot move down
                changes.append(operations.CHOSEN["move"](spot, "1").data)
        for data in changes:
            result = rewritten(text, data)
            assert parsed(result) == data, spot.name
            assert sorted(comments(result)) == sorted(comments(text)), spot.name
