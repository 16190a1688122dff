"""Readies a site's database and static files for this release, however many processes start at once."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from config import schema
from config.backups.saving import back_up, own_backup
from config.logs import in_brief

ADVISORY_LOCK = int.from_bytes(b"riposte")
UNUSED_STATIC_FILES = ["*-4.*", "ext"]  # django-htmx also ships htmx 4, and extensions

logger = logging.getLogger(__name__)


def bring_up_to_date() -> None:
    logger.info("Starting, with %s", schema.whereabouts())
    with maintenance_lock():
        migrate()
        collect_static_files()
    connection.close()  # or this thread would keep one of the pool's connections for good


@contextmanager
def maintenance_lock() -> Iterator[None]:
    """Waits until no other process is upgrading, backing up or restoring, in this data folder or on this database."""
    with (settings.DATA_DIR / "lock").open("a") as lock, ExitStack() as held:
        locks.lock(lock, locks.LOCK_EX)
        _connect()
        if connection.vendor == "postgresql":
            cursor = held.enter_context(connection.cursor())
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            held.callback(cursor.execute, "SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
        yield


def _connect() -> None:
    """Refuses a database that cannot be opened, or that this release could only damage."""
    try:
        if connection.vendor == "postgresql":
            # The pool would try for ten seconds, and then say only that it has no connection.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        strange = schema.unknown(schema.applied())
    except (DatabaseError, connection.Database.Error) as fault:  # type: ignore[attr-defined]
        raise CommandError(f"Cannot open {schema.whereabouts()}: {fault}") from None
    if strange:
        raise CommandError(
            f"A newer release of Riposte, or another program, has used {schema.whereabouts()}: it has the migration "
            f"{strange[0]}. Nothing was changed. Install that release, or restore a backup into a new, empty site."
        )


def migrate(*, back_up_first: bool = True) -> None:
    executor = MigrationExecutor(connection)
    pending = [str(migration) for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]
    had = schema.applied()
    if had and pending and back_up_first and connection.vendor == "sqlite":
        # A server that fails and is restarted over and over writes the same file each time, and fills no disk.
        path = own_backup(f"before-upgrade-{timezone.now():%Y-%m-%d}-{len(had)}")
        back_up(path)
        logger.info("Backed up to %s", path)
    if pending:
        logger.info("Migrating: %s", ", ".join(pending) if had else "a new database")
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except Exception as fault:
        logger.exception("Could not migrate")  # Python's own traceback would quote the row that it failed on
        raise CommandError(f"Could not bring {schema.whereabouts()} up to date: {in_brief(fault)}") from None


def collect_static_files() -> None:
    """Only if they have changed: collecting deletes and rewrites files, which another process may be serving."""
    digest = hashlib.sha256()
    found = (each for finder in get_finders() for each in finder.list(UNUSED_STATIC_FILES))
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(path).read_bytes())
    stamp = settings.STATIC_ROOT / f".collected-{digest.hexdigest()}"
    if not stamp.exists():
        for earlier in settings.STATIC_ROOT.glob(".collected-*"):
            earlier.unlink()
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED_STATIC_FILES)
        stamp.touch()
