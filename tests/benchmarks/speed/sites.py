"""Stocks sites, and serves copies of them from any commit, as a host would."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tests.benchmarks.speed.processes import family
from tests.server import ROOT, Server
from tests.services import PostgreSQL, Redis

RELEASE = "95b99c7"
MANAGE = (sys.executable, "-m", "manage")
SLOW_TO_BACK_UP = 100_000_000  # bytes
SERVERS = ("daphne", "uvicorn")
HERE = Path(__file__).parent


def temporary_folder(stack):
    return Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="riposte-speed-")))


def unpack(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE)
    subprocess.run(["tar", "-x"], cwd=folder, check=True, input=archive.stdout)
    return folder


def run(server, *arguments):
    try:
        server.run(*arguments)
    except subprocess.CalledProcessError as failure:
        raise RuntimeError(failure.stderr) from None


@dataclass
class Stock:
    folder: Path
    database_url: str

    @property
    def facts(self):
        return json.loads((self.folder / "facts.json").read_text())


@dataclass
class Site:
    folder: Path
    facts: dict
    ports: list
    pids: list
    store_pids: list


class OnSQLite(ExitStack):
    title, processes = "SQLite, one process", 1

    def __init__(self, release, server, stocks):
        super().__init__()
        self.release, self.server, self.stocks = release, server, stocks

    def stock(self, name, kind, **arguments):
        """Has the release run a function of stock.py, unless that is done already."""
        folder, order = self.stocks / name, json.dumps([kind, arguments])
        stock = Stock(folder, self.database_url(name))
        if (folder / "facts.json").exists() and (folder / "order.json").read_text() == order:
            return stock
        assert not folder.exists(), f"{folder} holds something else. Delete it, or keep the sites in another folder."
        folder.mkdir(parents=True)
        (folder / "order.json").write_text(order)
        self.create_database(name)
        server = Server(folder, MANAGE, self.release, DATABASE_URL=stock.database_url, RIPOSTE_RATE_LIMITS="off")
        main = f"runpy.run_path({str(HERE / 'stock.py')!r})['main'](pathlib.Path({str(folder / 'order.json')!r}))"
        run(server, "shell", "--no-imports", "--command", f"import pathlib, runpy; {main}")
        return stock

    @contextmanager
    def serving(self, stock, code, *, command=MANAGE):
        with ExitStack() as stack:
            folder = temporary_folder(stack)
            shutil.copytree(stock.folder / "data", folder / "data")
            environment, store_pids = self.stores(stock, stack)
            environment |= {"RIPOSTE_RATE_LIMITS": "on", "RIPOSTE_PROXIES": "1"}
            servers = [Server(folder, command, code, **environment) for _ in range(self.processes)]
            if (code / "fights/community/search").exists():
                script = f"import runpy; runpy.run_path({str(HERE / 'backlog.py')!r})"
                run(Server(folder, MANAGE, code, **environment), "shell", "--no-imports", "--command", script)
            elif any(file.stat().st_size > SLOW_TO_BACK_UP for file in folder.glob("data/*.sqlite3")):
                run(servers[0], "migrate")  # `serve` would make a backup first
            with ThreadPoolExecutor() as threads:
                starts = [threads.submit(each.start, "--server", self.server) for each in servers]
            for each in servers:
                stack.callback(self.stop, each)
            for start in starts:
                start.result()
            os.sync()  # or the first commits would wait for the copy to reach the disk
            ports, pids = [each.port for each in servers], [each.process.pid for each in servers]
            yield Site(folder, stock.facts, ports, pids, store_pids)

    @staticmethod
    def stop(server):
        """Its workers too, which may be busy for a long while yet."""
        for pid in family([server.process.pid]):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        server.stop()

    def database_url(self, name):
        return ""

    def create_database(self, name):
        pass

    def stores(self, stock, stack):
        return {"DATABASE_URL": "", "REDIS_URL": ""}, []


class OnPostgreSQL(OnSQLite):
    title, processes = "PostgreSQL and Redis, two processes", 2

    def __init__(self, release, server, stocks):
        super().__init__(release, server, stocks)
        self.stocks = temporary_folder(self)  # its databases do not outlast the run
        self.postgresql = self.enter_context(PostgreSQL(durable=True))

    def database_url(self, name):
        return self.postgresql.url(name)

    def create_database(self, name):
        self.execute(f'CREATE DATABASE "{name}"')

    def stores(self, stock, stack):
        name, redis = next(self.postgresql.names), stack.enter_context(Redis())
        self.execute(f'CREATE DATABASE {name} TEMPLATE "{stock.folder.name}" STRATEGY FILE_COPY')
        stack.callback(self.execute, f"DROP DATABASE {name} WITH (FORCE)")
        environment = {"DATABASE_URL": self.database_url(name), "REDIS_URL": redis.url()}
        return environment, [self.postgresql.process.pid, redis.process.pid]

    def execute(self, statement):
        with psycopg.connect(self.postgresql.url(), autocommit=True) as connection:
            connection.execute(statement)
