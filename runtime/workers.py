"""Processes for the sparring partner's thinking and the lab's fights, which would otherwise slow every page.

They are spawned, not forked, and what they run imports no Django. The partner and the lab each hand over one task
at a time, so with a worker apiece, neither waits for the other.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from importlib import import_module
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

WORKERS = 2

preloaded: list[str] = []  # modules that a worker imports as it starts, and not while somebody waits

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


class Closing(Exception):
    """The server is shutting down, and its workers take no more tasks."""


def run(task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Waits for the task's result. If a worker has died, the task is tried once more, in a new pool."""
    pool = started()
    try:
        return pool.submit(task, *args, **kwargs).result()
    except BrokenProcessPool:
        return started(replacing=pool).submit(task, *args, **kwargs).result()
    except RuntimeError:
        if threading.main_thread().is_alive():
            raise
        raise Closing from None


def started(replacing: ProcessPoolExecutor | None = None) -> ProcessPoolExecutor:
    global _pool
    with _lock:
        if _pool is None or _pool is replacing:
            _pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _prepare, (preloaded,))
            for _ in range(WORKERS):
                _pool.submit(os.getpid)  # a pool spawns on demand, which would keep the first real task waiting
        return _pool


def _prepare(modules: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then closes the pool
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    for module in modules:
        import_module(module)


def _exit_with_the_server() -> None:
    """A server that is killed closes nothing, so each worker watches for itself."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
