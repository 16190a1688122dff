from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config import schema
from config.backups.restoring import restore
from fights.models import UNFINISHED, Fight
from rulesets.words import counted


class Command(BaseCommand):
    help = "Puts a backup into this site. The server may be running, and then restarts by itself."
    requires_system_checks = ()  # they would open the database, and crash where we can say what is wrong

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `riposte backup` wrote")
        parser.add_argument("--replace", action="store_true", help="replace the site that is here, after saving it")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        cover, kept = restore(file.expanduser(), replace=replace)
        self.stdout.write(f"Restored the site as it was at {cover.made_at:%Y-%m-%d %H:%M} UTC.")
        self.stdout.write(f"It is in {schema.whereabouts()}.")
        if kept:
            self.stdout.write(f"The site that it replaced is saved in {kept}")
        if unfinished := Fight.objects.filter(phase__in=UNFINISHED).count():
            self.stdout.write(
                f"It has {counted(unfinished, 'unfinished fight')}. Any that went on after the backup will roll the "
                "same dice again, which its players have seen. Tell them, so that they can choose to start afresh."
            )
