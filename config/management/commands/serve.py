import asyncio
import gc
from argparse import ArgumentParser
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from accounts import first_host
from config.backups.restarting import restart_after_a_restore
from config.datafolder import claim_for_serving
from config.servers import CannotListen
from config.upgrading import bring_up_to_date
from runtime import background, broadcast, workers

WITHOUT_REDIS = (
    "With no REDIS_URL, run only one process. Readers on another would hear of each post up to 15 seconds late, "
    "and would not see who is here. Each process would count rate limits alone."
)


class Command(BaseCommand):
    help = "Brings the database up to date, and serves the site."
    requires_system_checks = ()  # they would open the database, and crash where we can say what is wrong

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        parser.add_argument("--port", default=8000, type=int)
        parser.add_argument("--server", default="daphne", choices=("daphne", "uvicorn"))

    def handle(self, *args: Any, host: str, port: int, server: str, **options: Any) -> None:
        if not find_spec(server):
            raise CommandError(f'{server} is not installed. In a checkout, run: .venv/bin/pip install -e ".[{server}]"')
        if connection.vendor == "sqlite" and not claim_for_serving(settings.DATA_DIR):
            raise CommandError(
                f"Another `riposte serve` is using {settings.DATA_DIR}. A site on SQLite has one process, since "
                "readers on a second would hear of posts late. Stop the other, set RIPOSTE_DATA_DIR for a separate "
                "site, or use PostgreSQL and Redis for several processes."
            )
        workers.started()  # they load the rules while the rest starts
        bring_up_to_date()
        self.host_link = first_host.link_path()
        restart_after_a_restore()
        if not settings.PUBLIC_URL and not settings.SENDS_MAIL and host not in ("127.0.0.1", "localhost", "::1"):
            # Guests on a home network come by whatever name the machine has there. With mail on, a forged
            # name would get into password-reset links, so then only RIPOSTE_URL will do.
            settings.ALLOWED_HOSTS.append("*")

        from config.asgi import application  # only now: it indexes the static files as it loads

        gc.freeze()  # all that is loaded stays for good, so no collection need pause to look through it
        gc.set_threshold(20_000)  # a request makes thousands of objects that die with it, and need no collecting
        try:
            import_module(f"config.servers.{server}").serve(application, host, port, self.ready)
        except CannotListen:
            why = f"Cannot listen on {host}, port {port}. If it is in use, choose another with --port."
            raise CommandError(why) from None

    def ready(self, host: str, port: int) -> None:
        shown = f"[{host}]" if ":" in host else host.replace("0.0.0.0", "127.0.0.1")
        settings.LOCAL_URL = f"http://{shown}:{port}"
        broadcast.start(asyncio.get_event_loop())
        background.start(asyncio.get_event_loop())
        self.stdout.write(f"Riposte is at {settings.LOCAL_URL}/ (Ctrl+C stops it)")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        if self.host_link:
            self.stdout.write("It has no host yet. To become its host, open this link, which works once:")
            self.stdout.write(f"  {settings.PUBLIC_URL or settings.LOCAL_URL}{self.host_link}")
        if connection.vendor == "postgresql" and not settings.REDIS_URL:
            self.stdout.write(WITHOUT_REDIS)
        self.stdout.flush()
