"""After a restore, a server's secret key, caches and sockets all belong to a site that is gone. So it starts again."""

import logging
import os
import sys
from contextlib import suppress
from datetime import datetime

from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from config.upgrading import maintenance_lock
from runtime import background

LOOK_SECONDS = 2

logger = logging.getLogger(__name__)


def restart_after_a_restore() -> None:
    """Call it before the background jobs start."""
    built = _when_built()
    connection.close()

    def look() -> None:
        with suppress(DatabaseError):  # the other jobs will say that the database is down
            if _when_built() != built:
                with maintenance_lock():  # the restore has yet to write the key, and to migrate
                    logger.info("The site was restored from a backup, so the server is starting again")
                os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])

    background.every(LOOK_SECONDS, look)


def _when_built() -> datetime | None:
    """A restore runs every migration anew."""
    first = MigrationRecorder(connection).migration_qs.order_by("pk").values_list("applied", flat=True).first()
    return first if isinstance(first, datetime) else None
