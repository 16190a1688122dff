"""The parts of the editor that are drawn as tables."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from fights.workshop.editor import known
from fights.workshop.editor.controls import Controls, Options, html, step_menu
from fights.workshop.editor.leaves import options_at
from fights.workshop.editor.pages import address_of, has_columns
from fights.workshop.editor.shapes import SPARE, Chart, Named, Pairs, Record
from fights.workshop.editor.spots import Spot

AMOUNTS = {"lose": "loses", "gain": "gains"}  # the keys of a row that are drawn as columns


@dataclass
class Row:
    cells: list[SafeString]
    title: SafeString | None = None
    handle: SafeString | None = None
    under: list[SafeString] = field(default_factory=list)
    is_changed: bool = False


def one(noun: str) -> str:
    return noun if noun == "one" else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def named(controls: Controls, spot: Spot) -> SafeString:
    """Each row leads to a page, and has the inputs that are most often wanted."""
    assert isinstance(spot.shape, Named)
    items, item = spot.children(), spot.shape.item
    own = item.others_go_in if isinstance(item, Record) else ""
    first = next(filter(has_columns, items), None)
    keys = [key for key, shape in first.shapes.items() if shape.words.column] if first else []
    own_keys = list(dict.fromkeys(key for each in items for key in each.parts.get(own, ())))
    headings = {key: first.shapes[key].words.label for key in keys if first} | {key: key for key in own_keys}
    drawn = []
    for each in items:
        title = known.title(each.key, each.value)
        if has_columns(each) and each.fits:
            cells = [controls.leaf(each.child(key), f"{title}: {headings[key]}") for key in keys]
            cells += [_amount(controls, each.child(own), key, f"{title}: {key}") for key in own_keys]
        else:
            cells = [SafeString()] * len(headings)
        code = each.key if spot.shape.is_for_formulas else ""
        link = html("link", title=title, address=address_of(each.name), code=code, summary=_summary(each))
        drawn.append(Row(cells, link, controls.handle(each, title), is_changed=controls.claim_change(each)))
    starts = [(str(index), each["label"]) for index, each in enumerate(item.words.starts) if "label" in each]
    adders = [_adder(controls, f"new,{spot.name}", f"Add {one(spot.words.noun)}", spot.words.example, starts)]
    if own and items:
        adders.append(_adder(controls, f"columns,{spot.name}", "Add a column of numbers", "Power, Weight"))
    headed = ["Name", *headings.values()] if headings else []
    return html("grid", label=spot.words.label or spot.key, headings=headed, rows=drawn, after=adders, kind="named")


def _summary(spot: Spot) -> str:
    if isinstance(spot.shape, Named):
        return ", ".join(known.titles(spot.parts).values())
    if has_columns(spot):
        return ""
    if "kind" in spot.shapes:
        return spot.shapes["kind"].words.options.get(known.kind_of(spot.value), "")
    return str(spot.parts.get("help", ""))


def _adder(controls: Controls, name: str, label: str, example: str, starts: Options | None = None) -> SafeString:
    box = controls.box(name, "", label, "text", example=example or "Its name")
    menu = starts and controls.box(name.replace("new", "start", 1), "0", "Of which kind", "select", options=starts)
    return html("namer", label=label, box=box, menu=menu)


def _amount(controls: Controls, spot: Spot, key: str, label: str) -> SafeString:
    """One pair, in a column that stands for its key."""
    shape = spot.shape
    if not (isinstance(shape, Pairs) and spot.fits):
        return html("misfit")
    chosen = controls.box(f"{spot.name}.chosen", key, "", "hidden")
    return chosen + controls.value(spot, shape.item, f"{spot.name}.value", shape.pairs(spot.value).get(key), label)


def rows(controls: Controls, spot: Spot, fields: Callable[[Spot, tuple[str, ...]], list[SafeString]]) -> SafeString:
    """A table of results. Whatever else a row does is drawn under it."""
    every = [spot.child(key) for key in spot.shapes]
    keys = sorted((key for key, shape in every[-1].shapes.items() if shape.words.column), key=lambda key: key != "on")
    offered = {
        (verb, meter): _heading(label, does)
        for verb, does in AMOUNTS.items()
        for meter, label in options_at(every[-1].child(verb)).items()
    }
    used = [(verb, meter) for row in every if row.fits for verb in AMOUNTS for meter in _meters(row.child(verb))]
    used += [(controls.column[0], controls.column[1])] if controls.column and controls.changed == spot.name else []
    columns = {each: offered.get(each, " ".join(each)) for each in used or list(offered)[:1]}
    drawn = []
    for number, row in enumerate(every, 1):
        title, is_spare = f"Row {number}", row.value is None
        if not row.fits:
            drawn.append(Row([html("misfit")], handle=controls.handle(row, title)))
            continue
        cells = [controls.leaf(row.child(key), f"{title}: {row.shapes[key].words.label}", example="") for key in keys]
        cells += [
            _amount(controls, row.child(verb), key, f"{title}: {label}") for (verb, key), label in columns.items()
        ]
        shown = (*keys, *AMOUNTS)
        handle = controls.handle(row, title, *step_menu(row, f"add,{row.name}.", shown))
        is_changed = controls.claim_change(spot if is_spare and not controls.column else row)
        drawn.append(Row(cells, handle=handle, under=fields(row, shown), is_changed=is_changed))
    more = [(f"column,{spot.name},{','.join(each)}", label) for each, label in offered.items() if each not in columns]
    after = [html("adder", order=f"add,{spot.name}", label="More rows"), controls.menu("Add a column…", [("", more)])]
    headings = [*(every[-1].shapes[key].words.label for key in keys), *columns.values()]
    return html("grid", label=spot.words.label, headings=headings, rows=drawn, after=after, kind="results")


def _heading(label: str, does: str) -> str:
    owner, _, meter = label.partition(": ")
    return f"{owner} {does.removesuffix('s' * (owner == 'You'))} {meter}"


def _meters(spot: Spot) -> list[str]:
    return list(spot.shape.pairs(spot.value)) if isinstance(spot.shape, Pairs) and spot.fits else []


def pairs(controls: Controls, spot: Spot, shape: Pairs) -> SafeString:
    held, label = shape.pairs(spot.value), spot.words.label
    options = options_at(spot, *held) if spot.words.choices else None
    if options == {}:
        return html("picks")
    shown = list(held.items())
    if not held or controls.changed == spot.name:
        shown.append((next((key for key in options or () if key not in held), ""), None))
    drawn = []
    for key, value in shown:
        if options:
            left = controls.box(f"{spot.name}.chosen", key, f"{label}: which", "select", options=options.items())
        else:
            left = controls.box(f"{spot.name}.typed", key, f"{label}: name", example=spot.words.example)
        drawn.append([left, controls.value(spot, shape.item, f"{spot.name}.value", value, f"{label}: amount")])
    return html("pairs", rows=drawn)


def chart(controls: Controls, spot: Spot, shape: Chart) -> SafeString:
    name, cell, is_grid = spot.name, shape.single.item, shape.is_grid(spot.value)
    columns = list(dict.fromkeys(key for row in spot.value.values() for key in row)) if is_grid else []
    held = [(key, row) for key, row in spot.value.items() if key or row]
    headings = ["For", "It gives"]
    if is_grid:
        boxes = (controls.box(f"{name}.column", key, f"Column {n}") for n, key in enumerate(columns + [""] * SPARE, 1))
        headings = ["First ↓ Second →", *boxes]
    drawn = []
    for number, (key, row) in enumerate(held + [("", None)] * SPARE, 1):
        title = f"Row {number}"
        cells = [controls.box(f"{name}.{'row' if is_grid else 'typed'}", key, title)]
        if is_grid:
            for column, value in enumerate([*map((row or {}).get, columns), *[None] * SPARE], 1):
                cells.append(controls.value(spot, cell, f"{name}.cell", value, f"{title}, column {column}"))
        else:
            cells.append(controls.value(spot, cell, f"{name}.value", row, f"{title}: it gives"))
        drawn.append(Row(cells, is_changed=row is None and controls.claim_change(spot)))
    after = [html("adder", order=f"add,{name}", label="More room"), html("chart_help", key=spot.key, is_grid=is_grid)]
    return html("grid", label=spot.key, headings=headings, rows=drawn, after=after, kind="lookup")
