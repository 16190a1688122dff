"""A book's questions, offers, meters and effects, each in a sentence or two."""

from collections.abc import Iterable, Iterator

from rulesets.rulebook.formula import Formula
from rulesets.rulebook.page.sentences import sentence
from rulesets.rulebook.schema import Book, Effect, Limit, Meter, Need, Offer, Question
from rulesets.rulebook.wording import amount_in_words, count_in_words, in_words
from rulesets.words import figure, listed, signed

YES_OR_NO = {"true": "yes", "false": "no"}


def joined(*parts: str) -> str:
    return " ".join(sentence(part) for part in parts if part)


def needs_in_words(book: Book, needs: Iterable[Need]) -> str:
    conditions = "; and ".join(in_words(book, need.that) for need in needs)
    return conditions and f"only if {conditions}"


def question_in_words(book: Book, question: Question) -> str:
    least, most = (in_words(book, bound) if bound else "" for bound in (question.least, question.most))
    is_dealt = question.place[0] == "sheet" and any(limit.deal and question.key in limit.over for limit in book.limits)
    if question.kind == "number":
        kind = "a number that is dealt" if is_dealt else f"{least or 0} to {most}{', in halves' * question.halves}"
    elif question.kind == "choice":
        among = listed((each.label for each in question.entries.values()), "or")
        among = f"your {book.labels[question.source]}" if question.source else among
        kind = f"{f'{least} to' if least else 'up to'} {most} of {among}" if most else f"one of {among}"
    else:
        kind = "yes or no" if question.kind == "yes/no" else f"your own words{f', up to {most} lines' * bool(most)}"
    asked = f"asked if {in_words(book, question.if_)}" if question.if_ else ""
    terms = [
        f"each can be used {_times(book, question.uses)} in a {question.per}" if question.uses else "",
        f"before you use the same again, wait {count_in_words(book, question.wait, 'turn')}" if question.wait else "",
        *(f"for each, its {each.label}: {question_in_words(book, each)}" for each in question.each.values()),
    ]
    return joined(kind, _default(book, question), asked, needs_in_words(book, question.needs), question.help, *terms)


def limit_in_words(book: Book, limit: Limit) -> str:
    over = listed(book.labels[key] for key in limit.over)
    total = (
        limit.points and f"{over} add up to {'exactly' if limit.exact else 'at most'} {in_words(book, limit.points)}"
    )
    deal = limit.deal and f"deal out {listed(map(figure, limit.deal))}, one each to {over}"
    legal = limit.needs and f"a sheet is legal {needs_in_words(book, limit.needs)}"
    return joined(total or "", deal or "", legal or "", limit.help)


def terms_in_words(book: Book, offer: Offer) -> Iterator[str]:
    if offer.if_:
        yield f"offered if {in_words(book, offer.if_)}"
    yield needs_in_words(book, offer.needs)
    if offer.cost:
        yield f"costs {listed(amount_in_words(book, amount, book.labels[key]) for key, amount in offer.cost.items())}"
    if offer.uses:
        yield f"it can be used {_times(book, offer.uses)} in a {offer.per}"
    if offer.wait:
        yield f"before you use it again, wait {count_in_words(book, offer.wait, 'turn')}"
    for key, formula in offer.has.items():
        yield f"{key.replace('_', ' ')}: {YES_OR_NO.get(formula.text) or in_words(book, formula)}"


def meter_in_words(book: Book, meter: Meter) -> str:
    floor = "can fall below 0" if meter.least else "never falls below 0"
    ceiling = "has no ceiling" if meter.most or meter.start.constant == 0 else "never rises above its start"
    return joined(
        listed(
            [
                f"starts at {in_words(book, meter.start)}",
                f"never falls below {in_words(book, meter.least)}" if isinstance(meter.least, Formula) else floor,
                f"goes up to {in_words(book, meter.most)}" if isinstance(meter.most, Formula) else ceiling,
            ]
        ),
        "it counts in halves" * meter.halves,
        "everyone shares it" * meter.shared,
        meter.help,
    )


def effect_in_words(book: Book, effect: Effect) -> str:
    bonuses = [f"{_bonus(book, bonus)} on {book.labels[key]} rolls" for key, bonus in effect.rolls.items()]
    bonuses += [f"{signed(change)} {book.labels[key]}" for key, change in effect.stats.items()]
    barred = listed(map(book.label_of, effect.bars), "or")
    return joined(
        effect.help,
        listed(bonuses),
        barred and f"you cannot choose {barred}",
        "you miss your turns" * effect.skips_turns,
        "it adds up if it is given again" * effect.stacks,
    )


def lasting_in_words(book: Book, effect: Effect) -> str:
    whose = "the giver's" if effect.whose == "giver" else "your"
    ends = [f"{in_words(book, effect.turns)} of {whose} turns"] if effect.turns else []
    ends += [f"{count_in_words(book, effect.rounds, 'round')}, counting this one"] if effect.rounds else []
    ends += [f"until {whose} next turn"] if effect.until == "next turn" else []
    ends += ["for the next roll that it changes"] if effect.until == "next roll" else []
    return sentence(listed(ends, "or") or "for the fight, unless a rule ends it")


def _default(book: Book, question: Question) -> str:
    if question.default is None or question.default is False:
        return "it may be left out" * question.optional
    usual = "yes" if question.default is True else book.word_labels.get(question.default) or figure(question.default)
    return f"usually {usual}"


def _times(book: Book, uses: Formula) -> str:
    return {1: "once", 2: "twice"}.get(uses.constant) or count_in_words(book, uses, "time")


def _bonus(book: Book, bonus: Formula) -> str:
    words = in_words(book, bonus)
    return words if words.startswith("−") else f"+{words}"
