import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("scripts", "status"), [(1, 1), (2000, 141)])
def test_a_reader_that_has_had_enough_causes_no_traceback_and_no_false_pass(tmp_path, scripts, status):
    (tmp_path / "illegal.jsonl").write_text("{}\n" * scripts)
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "manage.py", "replay", tmp_path / "illegal.jsonl"]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=buffered, check=False)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (status, b"")
