import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

import pytest

from runtime import workers

SERVER = """
from runtime import workers
tasks = "__import__('fights.practice.lab.batches') and __import__('fights.practice.sparring.thinking')"
print(workers.run(eval, tasks + " and 'django' in __import__('sys').modules"), flush=True)
input()
"""


def test_workers_import_no_django_and_end_with_a_killed_server():
    server = subprocess.Popen([sys.executable, "-c", SERVER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    has_django = server.stdout.readline()
    server.kill()
    # The workers share its output, which therefore ends only when they all have.
    assert (has_django, server.communicate(timeout=60)[0]) == ("False\n", "")


def test_a_long_task_does_not_keep_another_waiting(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as threads:
        long_task = threads.submit(workers.run, Path.read_text, pipe)
        with pipe.open("w") as release:
            assert threads.submit(workers.run, abs, -1).result(timeout=60) == 1
            release.write("done")
        assert long_task.result() == "done"


def test_the_pool_recovers_from_a_dead_worker():
    with pytest.raises(BrokenProcessPool):
        workers.run(os._exit, 1)
    assert workers.run(os.getppid) == os.getpid()
