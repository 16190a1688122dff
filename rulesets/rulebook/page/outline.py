"""The sections of the rules page, in order. One with nothing to say is left out."""

from collections.abc import Iterator
from typing import Any

from rulesets.formulas.numbers import as_plain
from rulesets.guide import Section
from rulesets.rulebook.formula import Chart
from rulesets.rulebook.page import parts
from rulesets.rulebook.page.parts import joined
from rulesets.rulebook.page.sentences import StepWriter, band_in_words, sentence
from rulesets.rulebook.play import bosses
from rulesets.rulebook.schema import Action, Book, Judging, Phase, Question, Step
from rulesets.rulebook.wording import count_in_words, in_words
from rulesets.words import figure, listed

TARGETS = {
    "ally": "its target is an ally",
    "friend": "its target is you or an ally",
    "anyone": "its target can be anyone",
    "random enemy": "its target is an enemy, picked by a die",
}
MOMENTS = {
    "fight_starts": "As the fight starts",
    "round_starts": "As each round starts",
    "turn_starts": "As your turn starts",
    "action_ends": "After each of your actions",
    "turn_ends": "As your turn ends",
    "round_ends": "As each round ends",
    "falling": "Just before you would be out",
}
COMBINED = {"sum": "the judges' totals are added up", "average": "the judges' totals are averaged"}


def sections(book: Book) -> list[Section]:
    introduction = [" ".join(each.split()) for each in book.introduction.split("\n\n") if each.strip()]
    written = [
        Section("Introduction", introduction),
        *_sheet(book),
        _rows("Meters", "Meter", {each.label: parts.meter_in_words(book, each) for each in book.meters.values()}),
        *_turns(book),
        *(
            section
            for action in (*book.actions.values(), *book.responses.values())
            for section in _action(book, action)
        ),
        *(section for rule in book.rules.values() for section in _steps(book, rule.label, [rule.help], rule.steps)),
        *(s for key, title in MOMENTS.items() for s in _steps(book, title, [], getattr(book.when, key))),
        *_effects(book),
        *(_chart(book, key, chart) for key, chart in book.charts.items()),
        Section("How it ends", list(filter(None, _ending(book)))),
        *(_judging(book, book.judging) if book.judging else []),
        _questions(book, "House rules", book.options, _boss(book)),
    ]
    return [section for section in written if section.paragraphs or section.table]


def first_turn(book: Book) -> list[str]:
    phase = book.phases[0]
    menu = [book.actions[key] for key in phase.menu or book.actions]
    choosing = (
        f"Pick your move, such as {listed((each.label for each in menu[:3]), 'or')}, and post." if menu[1:] else ""
    )
    lines = ["Write what you try, but not whether it works.", choosing or "Post it.", _how_turns_go(book, phase)]
    return [*lines, next(filter(None, _ending(book)))]


def _boss(book: Book) -> list[str]:
    meter = bosses.life_meter(book)
    own = {bosses.MAX_HP: f"their own maximum {meter and meter.label}", bosses.TURNS: "extra turns"}
    given = listed(own[key] for key in bosses.option_keys(book))
    return [f"A challenge can make one fighter a boss, with {given}."] if given else []


def _rows(title: str, heading: str, rows: dict[str, str], paragraphs: list[str] | None = None) -> Section:
    return Section(title, paragraphs or [], [[heading, "Rules"], *map(list, rows.items())] if rows else ())


def _questions(book: Book, title: str, questions: dict[str, Question], paragraphs: list[str] | None = None) -> Section:
    return _rows(
        title, "Name", {each.label: parts.question_in_words(book, each) for each in questions.values()}, paragraphs
    )


def _steps(book: Book, title: str, opening: list[str], steps: list[Step]) -> list[Section]:
    writer = StepWriter(book, title)
    return [Section(title, [*filter(None, opening), *writer.sentences(steps)]), *writer.tables]


def _sheet(book: Book) -> Iterator[Section]:
    yield _questions(book, "Your sheet", book.sheet, [parts.limit_in_words(book, limit) for limit in book.limits])
    for key, entries in book.lists.items():
        rows = {}
        for entry in entries.values():
            brings = listed(map(book.label_of, entry.actions))
            rows[entry.label] = joined(entry.help, *parts.terms_in_words(book, entry), brings and f"brings {brings}")
        yield _rows(sentence(key.replace("_", " "))[:-1], "Name", rows if any(rows.values()) else {})
    yield _rows("Worked out", "Name", {v.label: joined(in_words(book, v.is_), v.help) for v in book.values.values()})


def _turns(book: Book) -> Iterator[Section]:
    turns, posts = book.turns, book.posts
    order = "the challenger goes first" * (not all(phase.together for phase in book.phases))
    if turns.order:
        ties = "a tie is rolled again" if turns.order[-1].rolls else "a tie goes to the challenger"
        formulas = ", and then by ".join(in_words(book, each) for each in turns.order)
        order = f"turn order goes by {formulas}, highest first{', anew each round' * turns.reorder}; {ties}"
    lengths = [
        f"{word} {count_in_words(book, n, 'word')}"
        for word, n in (("at least", posts.least_words), ("at most", posts.most_words))
        if n
    ]
    lines = [
        joined(order, f"each round has {len(book.phases)} phases" * bool(book.phases[1:])),
        joined(f"up to {book.most_fighters} can fight, in teams or each for themselves" * (book.most_fighters > 2)),
        joined(f"a post with a move has {listed(lengths)}" * bool(lengths)),
        joined("a challenge may name counters, such as HP, and any post may change them" * posts.counters),
        joined("a post may carry rolls" * posts.rolls),
    ]
    if turns.phases:
        yield Section("Turns", list(filter(None, lines)))
    for number, phase in enumerate(book.phases, 1):
        title = f"Phase {number}{phase.label and f': {phase.label}'}" if turns.phases else "Turns"
        then = "Once all have moved, each fighter does the following." * bool(phase.then)
        yield from _steps(book, title, [_how_turns_go(book, phase), *([] if turns.phases else lines), then], phase.then)


def _how_turns_go(book: Book, phase: Phase) -> str:
    if phase.together:
        how = (
            "everyone chooses in secret, and all is revealed at once"
            if phase.secret
            else "everyone posts, in any order"
        )
    else:
        how = "fighters take turns" + (
            f", with {count_in_words(book, phase.actions, 'action')} each" if phase.actions else ""
        )
    menu = listed((book.actions[key].label for key in phase.menu), "or")
    return joined(how, f"you take part if {in_words(book, phase.if_)}" if phase.if_ else "", menu and f"choose {menu}")


def _action(book: Book, action: Action) -> list[Section]:
    granted = listed((book.label_of(word) for _, word in action.granted_by), "or")
    terms = joined(
        action.help,
        granted and f"it comes with {granted}",
        *parts.terms_in_words(book, action),
        TARGETS.get(action.target, ""),
        f"it takes {action.takes or 'none'} of your turn's actions" * (action.takes != 1),
    )
    asked = [f"{question.label}: {parts.question_in_words(book, question)}" for question in action.ask.values()]
    title = action.label + " (an answer)" * (action.place[0] == "responses")
    return _steps(book, title, [terms, *asked], action.steps)


def _effects(book: Book) -> Iterator[Section]:
    writer, rows = StepWriter(book, "Effects"), []
    for effect in book.effects.values():
        does = [parts.effect_in_words(book, effect)]
        for key in ("turn_starts", "turn_ends"):
            if steps := getattr(effect, key):
                does += [f"{MOMENTS[key]}:", *writer.sentences(steps)]
        rows.append([effect.label, " ".join(filter(None, does)), parts.lasting_in_words(book, effect)])
    if rows:
        yield Section("Effects", table=[["Effect", "Does", "Lasts"], *rows])
    yield from writer.tables


def _chart(book: Book, key: str, chart: Chart) -> Section:
    def shown(cell: Any) -> str:
        return cell[0] if isinstance(cell, tuple) else figure(as_plain(cell))

    title = f"The {key.replace('_', ' ')} chart"
    if chart.depth == 1:
        return Section(title, table=[["For", "It gives"], *([band_in_words(book, b), shown(c)] for b, c in chart.rows)])
    columns = list({each: None for _, row in chart.rows for band, _ in row.rows for each in band.word_by_word()})
    rows = [["Left against top", *(band_in_words(book, band) for band in columns)]]
    for band, row in chart.rows:
        cells = {each: cell for band, cell in reversed(row.rows) for each in band.word_by_word()}
        rows.append([band_in_words(book, band), *(shown(cells[each]) if each in cells else "" for each in columns)])
    return Section(title, table=rows)


def _ending(book: Book) -> Iterator[str]:
    ending = book.ending
    yield joined(
        f"you are out when {in_words(book, ending.loses)}" if ending.loses else "",
        f"you win when {in_words(book, ending.wins)}" if ending.wins else "",
        "the round is finished first, so it can be a draw" * ending.finish_round,
    )
    score = "the judges' marks" if book.judging else "how far they are from defeat"
    score = in_words(book, ending.score) if ending.score else score
    rounds = ending.rounds and count_in_words(book, ending.rounds, "round")
    when = f"after {rounds}" if rounds else "at a round limit, if a challenge sets one"
    tie = "a tie plays on, a round at a time" if ending.overtime else "a tie is a draw"
    deciding = joined(f"{when}, sides are compared by {score}", tie)
    agreeing = "Anyone may concede, and the players or their referee may end the fight by a ruling."
    yield from [deciding, agreeing] if ending.rounds else [agreeing, deciding]


def _judging(book: Book, judging: Judging) -> list[Section]:
    about = joined(
        f"a fight has {count_in_words(book, judging.judges, 'judge') if judging.judges else '1 judge'}",
        f"they mark each fighter {judging.when}" + (f", if {in_words(book, judging.if_)}" if judging.if_ else ""),
        f"the marks are worth {in_words(book, judging.total)}" if judging.total else "",
        COMBINED.get(judging.combine, "each judge's favourite gets one mark"),
        "marks are sealed until all are in",
    )
    return [
        _questions(book, "Judging", judging.marks, [about]),
        *_steps(book, "Once the marks are in", [], judging.then),
    ]
