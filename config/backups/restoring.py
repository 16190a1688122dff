"""A restore makes the tables as they were when the backup was taken, fills them, and then upgrades as `serve` would."""

from itertools import groupby
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config import schema, upgrading
from config.backups import archive, engines, rows
from config.backups.saving import own_backup, write_out
from config.datafolder import replace_secret_key
from config.logs import in_brief

FILLED_BY_DJANGO = ("django_content_type", "auth_permission")


def restore(path: Path, *, replace: bool) -> tuple[archive.Cover, Path | None]:
    """Returns the backup's cover, and where the site that it replaced was saved, if there was one."""
    cover = archive.check(path)
    if strange := schema.unknown(cover.migrations):
        raise CommandError(
            f"{path} was made by a newer release of Riposte, which has the migration {strange[0]}. "
            "Upgrade, and then restore it."
        )
    with upgrading.maintenance_lock():
        old = schema.tables()
        if not replace:
            _refuse_if_in_use(old)  # at once, without holding up the site's players
        try:
            with engines.alone_with(old):
                if not replace:
                    _refuse_if_in_use(old)
                kept = _keep() if _is_in_use(old) else None
                engines.drop(old)
                _build(cover.migrations)
                _fill(path)
        except DatabaseError as fault:
            raise CommandError(f"The database refused the backup: {in_brief(fault)}. Nothing was changed.") from None
        replace_secret_key(settings.DATA_DIR, cover.secret_key)
        upgrading.migrate(back_up_first=False)
    return cover, kept


def _is_in_use(tables: dict[str, schema.Table]) -> bool:
    return any(table._base_manager.exists() for name, table in tables.items() if name not in FILLED_BY_DJANGO)


def _refuse_if_in_use(tables: dict[str, schema.Table]) -> None:
    if _is_in_use(tables):
        raise CommandError(
            f"There is a site in {schema.whereabouts()} already. Nothing was changed. "
            "To put the backup in its place, add --replace."
        )


def _keep() -> Path:
    path = own_backup(f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}")
    write_out(path)
    return path


def _build(steps: list[schema.Step]) -> None:
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.flush()
    executor = MigrationExecutor(connection)
    migrations = executor.loader.graph.nodes
    executor.migrate(None, plan=[(migrations[step], False) for step in steps if step in migrations])  # it orders them


def _fill(path: Path) -> None:
    tables = schema.tables()
    engines.defer_checks()
    engines.empty(tables)  # of any rows that migrations put there
    for heading, lines in groupby(archive.contents(path), key=lambda line: line[0]):
        table = tables.pop(heading.name, None)
        if table is None or set(heading.columns) != set(rows.columns(table)):
            raise CommandError(f"The backup's table {heading.name} does not fit its migrations. Nothing was changed.")
        try:
            rows.insert(table, heading.columns, (row for _, row in lines if row is not None))
        except DatabaseError as fault:
            raise CommandError(
                f"The database refused a row of {heading.name}: {in_brief(fault)}. Nothing was changed."
            ) from None
        if heading.last_id:
            engines.set_last_id(table, heading.last_id)
    if tables:
        raise CommandError(f"The backup lacks the table {min(tables)}. Nothing was changed.")
