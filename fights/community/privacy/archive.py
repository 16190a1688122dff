"""A player's data as a ZIP file, made while it is being sent. docs/players/your-data.md has its format."""

import json
from collections.abc import Iterable, Iterator
from io import RawIOBase
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from characters.models import Icon
from fights.community.privacy.belongings import edits_of, portraits_of
from fights.community.privacy.player_columns import AWARD, PLAYER_COLUMNS
from fights.community.profiles.models import Award
from fights.core.access import fights_of
from fights.exports.record import write_record
from fights.models import Fight, Post
from rulebooks.models import Version

FORMAT = 1
BATCH = 200
ACCOUNT_COLUMNS = (
    "id",
    "name",
    "username",
    "email",
    "is_guest",
    "is_staff",
    "in_member_list",
    "date_joined",
    "last_login",
)

Section = tuple[str, QuerySet[Any], str]  # its name, rows and columns


class Buffer(RawIOBase):
    """A file that keeps what is written to it only until it is drained."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self.pieces.append(bytes(piece))
        return len(piece)

    def drain(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def write_archive(player: Player) -> Iterator[bytes]:
    buffer = Buffer()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, pieces in _files(player):
            with archive.open(name, "w") as file:
                for piece in pieces:
                    file.write(piece.encode() if isinstance(piece, str) else piece)
                    if buffer.pieces:
                        yield buffer.drain()
    yield buffer.drain()


def _files(player: Player) -> Iterator[tuple[str, Iterable[str | bytes]]]:
    yield "data.json", _data(player)
    for fight_id in list(fights_of(player).values_list("pk", flat=True)):
        if fight := Fight.objects.filter(pk=fight_id).first():
            yield f"fights/{fight_id}.json", write_record(fight)
    for version in _in_batches(
        Version.objects.filter(rulebook__author=player).values("pk", "rulebook", "number", "text")
    ):
        yield f"rulebooks/{version['rulebook']}-{version['number']}.toml", [version["text"]]
    for portrait in _in_batches(portraits_of(player).filter(is_hidden=False).values("pk", "webp")):
        yield f"portraits/{portrait['pk']}.webp", [bytes(portrait["webp"])]


def _data(player: Player) -> Iterator[str]:
    account = {column: getattr(player, column) for column in ACCOUNT_COLUMNS}
    yield f'{{"format": {FORMAT}, "made_at": {_json(timezone.now())},\n"account": {_json(account)}'
    for name, rows, columns in _sections(player):
        paths = {column.partition("=")[0]: column.rpartition("=")[2] for column in columns.split()}
        yield f',\n"{name}": ['
        for index, row in enumerate(_in_batches(rows.values("pk", *paths.values()))):
            yield f"{',' if index else ''}\n  {_json({column: row[path] for column, path in paths.items()})}"
        yield "]"
    yield "}\n"


def _sections(player: Player) -> Iterator[Section]:
    yield from ((held.section, held.rows_of(player), held.columns) for held in PLAYER_COLUMNS if held.section)
    yield "tellings", Post.objects.filter(teller__player=player).exclude(telling=""), "fight number text=telling"
    yield "icons", Icon.objects.filter(persona__owner=player), "persona picture label"
    yield "awards", Award.objects.filter(seat__player=player), AWARD
    yield "earlier_versions", edits_of(player), "fight=post__fight number=post__number part text replaced_at"


def _in_batches(rows: QuerySet[Any, Any]) -> Iterator[dict[str, Any]]:
    """Holds no cursor open while a slow download is waited for."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:BATCH]):
        yield from batch
        rest = rows.filter(pk__gt=batch[-1]["pk"])


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
