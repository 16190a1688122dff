"""Steps as sentences, addressed to the fighter whose steps they are."""

from collections.abc import Iterable, Iterator
from dataclasses import fields

from rulesets.formulas import tree
from rulesets.guide import Section
from rulesets.rulebook.formula import Band, Formula, Saying
from rulesets.rulebook.schema import Book, Row, Step
from rulesets.rulebook.wording import amount_in_words, in_words, name_in_words, roll_in_words
from rulesets.words import listed

ENDED = (".", ".”", "!”", "?”")
SUBJECTS = {
    "": "you",
    "me": "you",
    "target": "the target",
    "enemies": "each enemy",
    "allies": "each ally",
    "others": "each other fighter",
    "everyone": "everyone",
}


def sentence(text: str) -> str:
    return text and text[0].upper() + text[1:] + ("" if text.endswith(ENDED) else ".")


def band_in_words(book: Book, band: Band | None) -> str:
    if band is None or band.text == "else":
        return "Otherwise"
    return listed(map(book.label_of, band.words), "or") or band.text.replace("-", "–")


class StepWriter:
    """Writes the steps under one title. Their tables are kept, to follow as sections of their own."""

    def __init__(self, book: Book, title: str) -> None:
        self.book, self.title = book, title
        self.tables: list[Section] = []

    def sentences(self, steps: Iterable[Step]) -> list[str]:
        texts = (self._cases(step) if _has_only_cases(step) else [self._step(step)] for step in steps)
        return [sentence(text) for each in texts for text in each if text]

    def _cases(self, step: Step) -> list[str]:
        return _as_alternatives([text for each in step.first_of if (text := self._step(each))])

    def _steps(self, steps: list[Step]) -> str:
        texts = [text for step in steps if (text := self._step(step))]
        return f"({'; '.join(texts)})" if texts[1:] else "".join(texts)

    def _step(self, step: Step) -> str:
        deeds = self._deeds(step)
        if step.if_:
            deeds = f"if {in_words(self.book, step.if_)}: {deeds or 'nothing happens'}"
        if step.else_:
            deeds = _in_one_line(_as_alternatives([deeds, self._steps(step.else_)]))
        return deeds and self._repeats(step) + deeds

    def _repeats(self, step: Step) -> str:
        if step.as_:
            return f"with {SUBJECTS[step.as_]} as “you”, "
        if step.against:
            return f"with {SUBJECTS[step.against]} as the target, "
        if step.each_die:
            return f"for the face of each die of {name_in_words(self.book, tuple(step.each_die.split('.')))}, "
        return f"{in_words(self.book, step.times)} times over, " if step.times else ""

    def _deeds(self, step: Step) -> str:
        deeds = listed(filter(None, [*self._changes(step), *self._turns(step)]))
        done = ", then ".join(filter(None, [*self._working(step), deeds, *self._sequels(step)]))
        # A line that names the fighters only tells what the rest of the step says.
        if not step.say or (done and step.say.pieces[1:]):
            return done
        said = f"“{self._saying(step.say)}”"
        if step.dice or step.let:
            return f"{done} ({said})"
        return f"{said} {done[:1].upper()}{done[1:]}".rstrip()

    def _working(self, step: Step) -> Iterator[str]:
        book = self.book
        if step.dice:
            owner, _, name = step.roll.rpartition(".")
            whose = "their" if owner == "target" else "your"
            yield f"{_does(owner, 'make')} {whose} {roll_in_words(book, name)} with {in_words(book, step.dice)}"
        for written, formula in step.let.items():
            yield f"{name_in_words(book, tuple(written.split('.')))} is worked out as {in_words(book, formula)}"

    def _changes(self, step: Step) -> Iterator[str]:
        book = self.book
        for verb, changes in (("lose", step.lose), ("gain", step.gain)):
            for written, formula in changes.items():
                owner, _, name = written.rpartition(".")
                yield _change(book, owner, verb, name, formula)
        for written, formula in step.set.items():
            yield f"set {name_in_words(book, tuple(written.split('.')))} to {in_words(book, formula)}"
        for verb, effects in (("lose", step.remove), ("get", step.give)):
            for owner, _, name in (written.rpartition(".") for written in effects):
                yield f"{_does(owner, verb)} the effect {book.labels[name]}"

    def _turns(self, step: Step) -> Iterator[str]:
        yield "you get another action" * step.again
        yield f"{_does(step.skip, 'skip')} a turn" if step.skip else ""
        yield "the turn ends" * step.end_turn
        yield f"{_does(step.loses, 'lose')} the fight {step.how}".strip() if step.loses else ""
        yield f"{_does(step.wins, 'win')} the fight {step.how}".strip() if step.wins else ""
        yield "the fight ends with no winner" * bool(step.draw)
        yield "the fight is decided on points" * step.decide

    def _sequels(self, step: Step) -> Iterator[str]:
        book = self.book
        if step.referee:
            yield f"the referee gives {listed(question.label for question in step.referee.values())}"
        if step.respond:
            yield f"{_does(step.by, 'answer')} with {listed((book.responses[key].label for key in step.respond), 'or')}"
        if step.rows:
            yield self._table(step)
        if step.first_of:
            yield _in_one_line(self._cases(step))
        if step.do:
            yield f"follow the rule “{book.rules[step.do].label}”"
        yield self._steps(step.then)
        yield "the action ends there" * step.stop

    def _table(self, step: Step) -> str:
        book = self.book
        looked_up = in_words(book, step.table or tree.Name(0, tuple(step.roll.split("."))))
        place = len(self.tables)
        self.tables.append(Section(""))  # kept for this one, since its rows may have tables too
        title = f"{self.title}: table{f' {place + 1}' if place else ''}"
        rows = [[band_in_words(book, row.on), self._row(row)] for row in step.rows]
        self.tables[place] = Section(title, table=[[sentence(looked_up)[:-1], "What happens"], *rows])
        return f"look {'it' if step.dice and not step.table else looked_up} up in “{title}”"

    def _row(self, row: Row) -> str:
        return sentence(self._step(row)) or "Nothing."

    def _saying(self, saying: Saying) -> str:
        stand_ins = {"me": "[your name]", "target": "[the target]"}
        pieces = (
            piece if isinstance(piece, str) else stand_ins.get(piece.text) or f"[{in_words(self.book, piece)}]"
            for piece in saying.pieces
        )
        return "".join(pieces)


def _has_only_cases(step: Step) -> bool:
    given = [each.name for each in fields(step) if each.init and getattr(step, each.name) not in (each.default, [], {})]
    return given == ["first_of"]


def _as_alternatives(branches: list[str]) -> list[str]:
    return [f"Otherwise, {text}" if number else text for number, text in enumerate(branches)]


def _in_one_line(sentences: list[str]) -> str:
    *earlier, last = sentences or [""]
    return " ".join([*(text if text.endswith(ENDED) else f"{text}." for text in earlier), last])


def _change(book: Book, owner: str, verb: str, name: str, amount: Formula) -> str:
    if book.meters[name].shared:
        return f"{'lower' if verb == 'lose' else 'raise'} {book.labels[name]} by {in_words(book, amount)}"
    return f"{_does(owner, verb)} {amount_in_words(book, amount, book.labels[name])}"


def _does(owner: str, verb: str) -> str:
    return f"you {verb}" if SUBJECTS[owner] == "you" else f"{SUBJECTS[owner]} {verb}s"
