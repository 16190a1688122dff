from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from config import schema
from config.backups import archive, engines, rows
from config.datafolder import secret_key


def back_up(path: Path) -> None:
    """Call it in `maintenance_lock`: a PostgreSQL snapshot does not hide what a migration or a restore does."""
    with engines.snapshot():
        write_out(path)


def write_out(path: Path) -> None:
    """The caller sees to it that the database holds still."""
    tables = schema.tables()
    if not tables:
        raise CommandError(
            f"There is no site in {schema.whereabouts()}. Set RIPOSTE_DATA_DIR and DATABASE_URL as the server has them."
        )
    cover = archive.Cover(archive.FORMAT, timezone.now(), schema.applied(), secret_key(settings.DATA_DIR))
    try:
        if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or archive.is_backup(path))):
            raise CommandError(f"{path} is there already, and is not a backup. Give the name of a new file.")
        archive.write(path, cover, _lines(tables))
    except OSError as fault:
        raise CommandError(f"Cannot write {path}: {fault.strerror}.") from None


def own_backup(name: str) -> Path:
    """Where to keep a backup that nobody asked for."""
    folder: Path = settings.DATA_DIR / "backups"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as fault:
        raise CommandError(f"Cannot write {folder}: {fault.strerror}.") from None
    return folder / f"{name}.backup"


def _lines(tables: dict[str, schema.Table]) -> Iterator[archive.Heading | tuple[Any, ...]]:
    for name, table in tables.items():
        yield archive.Heading(name, list(rows.columns(table)), engines.last_id(table))
        yield from rows.read(table)
