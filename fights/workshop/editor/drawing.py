"""Spots as HTML."""

from django.utils.safestring import SafeString

from fights.workshop.editor import grids, known
from fights.workshop.editor.controls import Controls, html, id_of, removal_of, step_menu
from fights.workshop.editor.from_schema import keys_of
from fights.workshop.editor.leaves import Flag, Text, as_list, options_at
from fights.workshop.editor.pages import Page
from fights.workshop.editor.shapes import Boxes, Chart, Items, Named, Pairs, Picks, Record
from fights.workshop.editor.spots import Spot
from rulesets.rulebook import schema

LEADING = ("label", "order", "steps")  # keys that come first, whatever their place in the schema


def draw(page: Page, controls: Controls) -> list[SafeString]:
    """Raises `TooLarge`."""
    drawer = _Drawer(controls, page.title)
    if page.is_section:
        return [drawer.field(spot, is_heading=not isinstance(spot.shape, Text)) for spot in page.spots]
    [spot] = page.spots
    body = drawer.body(spot)
    return [html("whole", spot=spot, body=body, problem=controls.claim_problem(spot))]


def _is_a(spot: Spot, part: type) -> bool:
    return isinstance(spot.shape, Record) and issubclass(spot.shape.part, part)


class _Drawer:
    def __init__(self, controls: Controls, title: str) -> None:
        self.controls, self.title = controls, title

    def field(self, spot: Spot, *, is_heading: bool = False, is_in_a_step: bool = False) -> SafeString:
        """With its label and its help. A step's parts give their help only until they are filled in."""
        shape, body = spot.shape, self.body(spot)
        is_optional = isinstance(shape, Record) and shape.is_optional and spot.value is not None
        can_go = is_optional or (is_in_a_step and bool(spot.words.group)) or not spot.fits
        return html(
            "field",
            spot=spot,
            body=body,
            id=id_of(spot.name) if isinstance(shape, Text) and spot.fits else "",
            is_flag=isinstance(shape, Flag) and spot.fits,
            is_heading=is_heading,
            repeats_title=spot.words.label == self.title,
            help="" if is_in_a_step and spot.value and spot.key != "rows" else spot.words.help,
            removal=removal_of(spot) if can_go else "",
            takes_another=isinstance(shape, Pairs | Boxes),
            problem=self.controls.claim_problem(spot),
            is_changed=self.controls.claim_change(spot),
        )

    def body(self, spot: Spot) -> SafeString:
        controls = self.controls
        match shape := spot.shape:
            case _ if not spot.fits:
                return html("misfit")
            case Record() if shape.is_optional and spot.value is None:
                return html("adder", order=f"add,{spot.name}", label=f"Add {spot.words.noun}")
            case Record():
                return self._step(spot) if _is_a(spot, schema.Step) else self._record(spot)
            case Items() if shape.item.part is schema.Row:
                return grids.rows(controls, spot, self._step_fields)
            case Items():
                return self._items(spot)
            case Named():
                return grids.named(controls, spot)
            case Pairs():
                return grids.pairs(controls, spot, shape)
            case Chart():
                return grids.chart(controls, spot, shape)
            case Boxes():
                return self._boxes(spot, shape)
            case Picks():
                return self._picks(spot)
        return controls.leaf(spot)

    def _record(self, spot: Spot) -> SafeString:
        """What is usual or has been given comes first, and the rest is folded away."""
        children = [child for child in map(spot.child, spot.shapes) if not child.words.fixed]
        offered = [child for child in children if child.value is not None or _applies(child, spot)]
        wanted = (self.controls.changed, self.controls.problem and self.controls.problem.name)
        shown = [child for child in offered if child.words.usual or child.value is not None or child.name in wanted]
        shown.sort(key=lambda child: child.key not in LEADING)
        folded = [child for child in offered if child.key not in [each.key for each in shown]]
        folded.sort(key=lambda child: child.key in keys_of(schema.Labelled))
        return html(
            "record",
            spot=spot,
            id=id_of(spot.name),
            fields=[*self._kind(spot), *map(self.field, shown), *self._strays(spot)],
            folded=[self.field(child) for child in folded],
            folded_labels=[child.words.label for child in folded],
        )

    def _kind(self, spot: Spot) -> list[SafeString]:
        """A question's. It has a menu and no box, since the rest of the page changes with it."""
        if not _is_a(spot, schema.Question):
            return []
        kind, starts = known.kind_of(spot.value), enumerate(spot.words.starts)
        others = [
            (f"kind,{spot.name},{at}", each["label"]) for at, each in starts if known.kind_of(each["value"]) != kind
        ]
        menu = self.controls.menu("Change its kind…", [("", others)], adds=False)
        return [html("kind", kind=spot.shapes["kind"].words.options.get(kind, kind), menu=menu)]

    def _strays(self, spot: Spot) -> list[SafeString]:
        strays = [key for key in spot.parts if key not in spot.shapes]
        self.controls.count(len(strays))
        return [html("stray", key=key, removal=f"remove,{spot.name},{key}") for key in strays]

    def _step(self, spot: Spot) -> SafeString:
        menu = self.controls.menu(f"Add to this {spot.words.noun}…", step_menu(spot, f"add,{spot.name}."))
        return html("record", fields=[*self._step_fields(spot), menu])

    def _step_fields(self, spot: Spot, without: tuple[str, ...] = ()) -> list[SafeString]:
        """Only those that it has, in the order that they take effect."""
        brought = [key for each in spot.children() for key in each.words.comes_with]
        keys = [key for key in spot.shapes if (key in spot.parts or key in brought) and key not in without]
        return [*(self.field(spot.child(key), is_in_a_step=True) for key in keys), *self._strays(spot)]

    def _items(self, spot: Spot) -> SafeString:
        controls, cards, noun = self.controls, [], spot.words.noun
        for number, item in enumerate(spot.children(), 1):
            title = f"{spot.words.label if noun == 'one' else noun.capitalize()} {number}"
            card = {"spot": item, "title": title, "handle": controls.handle(item, title), "body": self.body(item)}
            cards.append(card | {"problem": controls.claim_problem(item), "is_changed": controls.claim_change(item)})
        new, adding = spot.child(str(len(cards))), f"Add {grids.one(noun)}"
        if spot.parent and _is_a(spot.parent, schema.Step) and noun == "step":
            adding += f" to “{spot.words.label}”"
        if _is_a(new, schema.Step):
            usual = [(f"append,{spot.name},{index}", each["label"]) for index, each in enumerate(new.words.starts)]
            adder = controls.menu(f"{adding}…", [("Usual", usual), *step_menu(new, f"append,{spot.name},", ["roll"])])
        else:
            adder = html("adder", order=f"append,{spot.name}", label=adding)
        return html("items", cards=cards, adder=adder)

    def _boxes(self, spot: Spot, shape: Boxes) -> SafeString:
        values = as_list(spot.value)
        values = [*values, None] if not values or self.controls.changed == spot.name else values
        how = {"label": spot.words.label, "example": spot.words.example}
        return html("boxes", boxes=[self.controls.value(spot, shape.item, spot.name, each, **how) for each in values])

    def _picks(self, spot: Spot) -> SafeString:
        held = self.controls.typed.get(spot.name) or as_list(spot.value)
        options = options_at(spot, *held)
        self.controls.count(len(options) + 1)
        return html("picks", name=spot.name, options=options.items(), held=held)


def _applies(child: Spot, record: Spot) -> bool:
    words, holder = child.words, record.parent.key if record.parent else ""
    return holder in (words.within or [holder]) and (not words.kinds or known.kind_of(record.value) in words.kinds)
