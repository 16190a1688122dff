"""Finding what players have typed in a fight, beside the prose of its posts, and who typed it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from uuid import UUID

from accounts.models import Player
from fights.community.audience.models import ChatLine
from fights.community.moderation.models import HiddenWords, Kind
from fights.community.profiles.models import Award, Renaming
from fights.community.tournaments.models import Entry, Tournament
from fights.models import Fight, Outcome, Post, Remark, Seat
from rulesets import engine
from rulesets.errors import Illegal
from rulesets.faulty_plugins import RulesUnavailable, blaming_plugins
from rulesets.forms import Form
from rulesets.forms.answers import JsonAnswers
from rulesets.forms.fields import Text, walk

PLACEHOLDER = re.compile(r"\[hidden \d{4}\]")
FIGHT_COLUMNS = (Kind.TITLE, Kind.SCENE, Kind.STAKES, Kind.CONTENT_NOTE, Kind.REFEREE_NAME)
TOURNAMENT_COLUMNS = (Kind.TITLE, Kind.SCENE, Kind.CONTENT_NOTE)
SEAT_COLUMNS = (Kind.NAME, Kind.DESCRIPTION)


@dataclass(frozen=True)
class Words:
    kind: str
    text: str
    writer: Player | None
    fight: Fight | None = None
    number: int = 0  # of the post, the remark or the line of chat
    tournament: Tournament | None = None  # if they were found on its own page

    @property
    def key(self) -> str:
        """It changes with the text, so a button hides only what its page showed."""
        return sha256(f"{self.kind} {self.number} {self.text}".encode()).hexdigest()[:16]

    @property
    def can_be_hidden(self) -> bool:
        return bool(self.text) and not PLACEHOLDER.fullmatch(self.text)


def in_setup(fight: Fight) -> list[Words]:
    writer = writer_of_setup(fight)
    columns = [Words(column, getattr(fight, column), writer, fight) for column in FIGHT_COLUMNS]
    if renaming := fight.renamings.filter(text=fight.title, outcome=Outcome.AGREED).last():
        columns[0] = in_proposed(renaming)
    options = _typed(lambda: engine.read_options(fight.rules, fight.options, len(fight.cast)))
    return columns + [Words(Kind.PHRASE, text, writer, fight) for text in options]


def in_fighter(seat: Seat) -> list[Words]:
    if seat.is_open:
        return []
    fight = seat.fight
    columns = [Words(column, getattr(seat, column), seat.player, fight) for column in SEAT_COLUMNS]
    sheet = _typed(lambda: engine.read_sheet(fight.rules, seat.sheet, fight.options, seat.number))
    phrases = [Words(Kind.PHRASE, text, seat.player, fight) for text in sheet]
    return columns + phrases + _picture(Kind.PORTRAIT, seat.portrait_id, seat)


def in_tournament(tournament: Tournament) -> list[Words]:
    options = _typed(lambda: engine.read_options(tournament.rules, tournament.options, seats=2))
    found = [(column, getattr(tournament, column)) for column in TOURNAMENT_COLUMNS]
    found += [(Kind.PHRASE, text) for text in options]
    return [Words(kind, text, tournament.organiser, tournament=tournament) for kind, text in found]


def in_entry(entry: Entry) -> list[Words]:
    """What a bracket shows of it. The rest is seen, and reported, in its fights."""
    found = [(Kind.NAME, entry.name), *([(Kind.PORTRAIT, str(entry.portrait_id))] * _is_shown(entry.portrait_id))]
    return [Words(kind, text, entry.player, tournament=entry.tournament) for kind, text in found]


def in_biography(seat: Seat) -> list[Words]:
    """Of the character in that seat, as it is now."""
    if not seat.character:
        return []
    persona = seat.character.persona
    biography = Words(Kind.BIOGRAPHY, persona.biography, seat.player, seat.fight)
    return [biography, *_picture(Kind.ART, persona.art_id, seat)]


def in_proposed(proposed: Award | Renaming) -> Words:
    return Words(
        Kind.AWARD if isinstance(proposed, Award) else Kind.TITLE, proposed.text, proposed.writer, proposed.fight
    )


def in_icon(post: Post) -> list[Words]:
    return _picture(Kind.ICON, post.icon_id, post.seat) if post.seat else []


def in_move(post: Post) -> list[Words]:
    """What was typed into its move, or into the ruling that it makes or proposes."""
    fight, proposal = post.fight, getattr(post, "proposal", None)
    move = proposal.ruling if proposal else post.move
    if move is None:
        return []
    if proposal or post.seat is None:
        texts = list(strings_in(move.get("text")))
    else:
        seat = post.seat.number
        texts = _typed(lambda: engine.move_form(fight.rules, fight.state_before(post.number), seat, JsonAnswers(move)))
    return [Words(Kind.PHRASE, text, writer_of(post), fight, post.number) for text in texts]


def in_telling(post: Post) -> Words:
    return Words(Kind.TELLING, post.telling, post.teller.player if post.teller else None, post.fight, post.number)


def in_remark(remark: Remark) -> Words:
    return Words(Kind.REMARK, remark.text, remark.author, remark.fight, remark.number)


def in_chat_line(line: ChatLine) -> Words:
    return Words(Kind.CHAT, line.text, line.author, line.fight, line.number)


def in_name(player: Player) -> Words:
    return Words(Kind.PLAYER_NAME, str(player), player)


def phrases_of(fight: Fight) -> Iterator[Words]:
    """All that its sheets and moves hold, each where it was first typed."""
    yield from (words for seat in fight.cast for words in in_fighter(seat) if words.kind == Kind.PHRASE)
    seen = set(strings_in([seat.sheet for seat in fight.cast]))
    for number, *moves in fight.posts.values_list("number", "move", "proposal__ruling"):
        if new := set(strings_in(moves)) - seen:  # few moves have any, and only those need the rules
            yield from (words for words in in_move(fight.posts.get(number=number)) if words.text in new)
            seen |= new


def writer_of(post: Post) -> Player | None:
    """An agreed ruling is posted by the last to agree, but its words are the proposer's."""
    if post.move and post.seat is None:
        earlier = post.fight.proposals.filter(post__number__lt=post.number).order_by("pk").last()
        if earlier and (earlier.outcome, earlier.ruling) == (Outcome.AGREED, post.move):
            return earlier.post.author
    return post.author


def writer_of_setup(fight: Fight) -> Player | None:
    """A rematch keeps the title and the scene of the fight that it follows, and a match has its tournament's."""
    if tournament := tournament_of(fight):
        return tournament.organiser
    while fight.follows:
        fight = fight.follows
    return fight.host


def tournament_of(fight: Fight) -> Tournament | None:
    return Tournament.objects.filter(fights__fight=fight).first() if fight.round_name else None


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def _picture(kind: Kind, picture_id: UUID | None, seat: Seat) -> list[Words]:
    return [Words(kind, str(picture_id), seat.player, seat.fight)] if _is_shown(picture_id) else []


def _is_shown(picture_id: UUID | None) -> bool:
    return picture_id is not None and not HiddenWords.objects.filter(stand_in=picture_id).exists()


def _typed(answered: Callable[[], Form]) -> list[str]:
    """The answers to a form's text fields. Only the rules know which those are."""
    with suppress(Illegal, RulesUnavailable), blaming_plugins():
        values = [field.value for field in walk(answered().fields) if isinstance(field, Text)]
        return list(dict.fromkeys(strings_in(values)))
    return []
