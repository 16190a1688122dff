"""A bracket to paste in a forum. It uses only tags that every forum has."""

from collections.abc import Callable, Iterator

from fights.community.tournaments.display import Card, Display, Side
from fights.prose import escape_bbcode

Linker = Callable[[str], str]  # from a path to a whole address


def write_bracket(display: Display, link: Linker) -> str:
    return "\n\n".join("\n".join(lines) for lines in _paragraphs(display, link))


def _paragraphs(display: Display, link: Linker) -> Iterator[list[str]]:
    tournament = display.tournament
    address = link(tournament.share_path + (f"?read={display.read}" if display.is_hiding else ""))
    about = escape_bbcode(f"{tournament.get_format_display()}, under {tournament.ruleset_name}")
    yield [f"[b][url={address}]{escape_bbcode(tournament.title)}[/url][/b]", about]
    if display.champion:
        yield [f"[b]Champion: {_name(display.champion)}[/b]"]
    if not display.parts:
        yield ["[u]Entrants[/u]", *map(_name, display.entrants)]
    if table := display.table:
        rows = (f"{place}. {_name(side)}: {line.points}" for place, (side, line) in enumerate(table, 1))
        yield ["[u]Points[/u]", *rows]
    for _, columns in display.parts:
        for column in columns:
            if cards := [card for card in column.cards if not card.is_empty]:
                yield [f"[u]{column.name}[/u]", *(_match(card, link) for card in cards)]


def _match(card: Card, link: Linker) -> str:
    names = " against ".join(f"[b]{_name(side)}[/b]" if side.has_won else _name(side) for side in card.sides)
    if card.is_bye:
        return f"{names} has a bye"
    number = f"[url={link(card.thread)}]Match {card.number}[/url]" if card.thread else f"Match {card.number}"
    return f"{number}: {names}{f' [i]{card.status}[/i]' if card.status else ''}"


def _name(side: Side) -> str:
    return escape_bbcode(side.label) if side.entry else side.placeholder
