"""What a draft has named so far. It is read from the file as it stands, since a draft need not load."""

from collections.abc import Iterator
from typing import Any

from rulesets.rulebook.functions import FUNCTIONS
from rulesets.rulebook.loading.names import BUILT_IN
from rulesets.rulebook.wording import label_for

Table = dict[str, Any]

DECLARED = ("sheet", "meters", "values", "effects", "options")
OWNERS = {"": "You", "target.": "Target"}
GROUPS = {"enemies.": "Each enemy", "allies.": "Each ally", "others.": "Each other fighter"}


def table(value: object) -> Table:
    return value if isinstance(value, dict) else {}


def title(key: str, value: object) -> str:
    return str(table(value).get("label") or label_for(key or "?"))


def titles(named: object) -> dict[str, str]:
    return {key: title(key, value) for key, value in table(named).items()}


def kind_of(question: object) -> str:
    given = table(question)
    return "text" if given.get("each") else "choice" if given.get("from") else str(given.get("kind", "number"))


def entries(data: Table, question: object) -> dict[str, str]:
    """What a question's `from` offers."""
    return titles(_list_of(data, question) or dict.fromkeys(_from(question)))


def choices(data: Table, source: str) -> dict[str, str]:
    """By value, their labels. With `own` or `their`, each is offered for every fighter, and that one first."""
    whose, _, what = source.rpartition(" ")
    if whose:
        owners = dict(reversed(OWNERS.items())) if whose == "their" else OWNERS
        if what != "rolls":
            owners = owners | (GROUPS if data.get("most_fighters", 2) != 2 else {}) | {"everyone.": "Everyone"}
        named = choices(data, what).items()
        return {prefix + key: f"{owner}: {label}" for prefix, owner in owners.items() for key, label in named}
    if what == "numbers":
        return titles({key: each for key, each in table(data.get("sheet")).items() if kind_of(each) == "number"})
    if what == "moves":
        return titles(data.get("actions")) | titles(data.get("responses"))
    return titles(dict.fromkeys(rolls(data)) if what == "rolls" else data.get(what))


def declared(data: Table) -> list[str]:
    return [name for key in DECLARED for name in table(data.get(key))]


def rolls(data: Table) -> list[str]:
    return [name for each in _tables(data) if (name := str(each.get("roll", "")).rpartition(".")[2])]


def names(data: Table) -> list[str]:
    """Those that stand for something in a formula."""
    found = [*rolls(data), *declared(data)]
    for each in _tables(data):
        for key, value in table(each.get("let")).items():
            found += list(value) if isinstance(value, dict) else [key.rpartition(".")[2]]
        found += [name for key in ("ask", "referee", "marks") for name in table(each.get(key))]
    return list(dict.fromkeys(found))


def completions(data: Table) -> list[str]:
    """For a formula's box, the likeliest first."""
    questions = table(data.get("sheet")) | table(data.get("options"))
    for each in _tables(data):
        questions |= table(each.get("ask"))
    attributes = [f"action.{key}" for each in table(data.get("actions")).values() for key in _has(each)]
    for name, question in questions.items():
        listed = _list_of(data, question)
        keys = [*table(table(question).get("each")), *(key for entry in listed.values() for key in table(entry))]
        attributes += [f"{name}.{key}" for key in keys if key not in ("label", "help", "aliases", "actions")]
    calls = [f"{name}(" for name in (*table(data.get("charts")), *FUNCTIONS)]
    return list(dict.fromkeys(["target.", *names(data), *attributes, *calls, "action", "response", *BUILT_IN]))


def _from(question: object) -> list[str]:
    given = table(question).get("from", [])
    return [str(word) for word in (given if isinstance(given, list) else [given])]


def _list_of(data: Table, question: object) -> Table:
    """The entries of the list that a question's `from` names, if it names one."""
    words = _from(question)
    return table(table(data.get("lists")).get(words[0])) if len(words) == 1 else {}


def _has(action: object) -> Table:
    return table(table(action).get("has"))


def _tables(value: object) -> Iterator[Table]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _tables(inner)
