import os
import subprocess
import sys

import pytest

from rulesets import registry
from tests.server import ROOT


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder into which pip has installed the example plug-in, with no network."""
    folder = tmp_path_factory.mktemp("packages")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", folder, ROOT / "examples/joust"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
    return folder


@pytest.fixture
def discover(monkeypatch):
    """Finds the plug-ins in a folder, as a site does when it starts. They are forgotten after the test."""

    def discover(folder):
        monkeypatch.syspath_prepend(folder)
        registry.register_plugins()

    yield discover
    registry.LEFT_OUT.clear()
    sys.modules.pop("riposte_joust", None)


@pytest.fixture
def joust(installed, discover):
    discover(installed)
    return registry.RULESETS["joust"]
