from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from config import upgrading


class Command(createsuperuser.Command):
    help = "Makes an account for a host. It works before the first `serve` too."
    requires_system_checks = ()  # they would open the database, and crash where we can say what is wrong
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        with upgrading.maintenance_lock():
            upgrading.migrate()
        super().handle(*args, **options)
