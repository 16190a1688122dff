from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from config import schema, upgrading
from config.backups.saving import back_up
from config.logs import in_brief


class Command(BaseCommand):
    help = "Saves the whole site in one file. The server may be running."
    requires_system_checks = ()  # they would open the database, and crash where we can say what is wrong

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a folder, a new file, or an earlier backup to write over")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        file = file.expanduser().resolve()
        if file.is_dir():
            file /= f"riposte-{timezone.now():%Y-%m-%d-%H%M%S}.backup"
        try:
            with upgrading.maintenance_lock():
                back_up(file)
        except DatabaseError as fault:
            raise CommandError(f"Could not read {schema.whereabouts()}: {in_brief(fault)}.") from None
        self.stdout.write(f"Saved {schema.whereabouts()} in {file} ({filesizeformat(file.stat().st_size)}).")
        self.stdout.write("It holds the site's secrets, so keep it private.")
