"""What a host is handed keeps up with the code, though no test builds the image."""

import re
import subprocess
import tomllib

import pytest

from tests.server import ROOT


def test_the_image_is_given_all_that_the_package_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], project["project"]["readme"]}
    let_in = set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert let_in == needed | {"pyproject.toml", "constraints.txt"}


def test_the_manual_lists_every_setting():
    code = (ROOT / "config/settings.py").read_text() + (ROOT / "config/datafolder.py").read_text()
    read = set(re.findall(r'\benv(?:iron)?\.\w+\("([A-Z_]+)"', code))
    assert read == set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosts/hosting.md").read_text(), re.MULTILINE))


@pytest.mark.parametrize("ending", ["", "/"])
def test_compose_gives_caddy_an_address_with_no_path(tmp_path, ending):
    script = re.search(r"command: \[sh, -c, '(.*caddy run.*)'\]", (ROOT / "deploy/compose.yaml").read_text())[1]
    (tmp_path / "caddy").write_text('#!/bin/sh\necho "$RIPOSTE_URL"')
    (tmp_path / "caddy").chmod(0o700)
    environment = {"PATH": str(tmp_path), "RIPOSTE_URL": f"https://fights.example.org{ending}"}
    given = subprocess.check_output(["/bin/sh", "-c", script.replace("$$", "$")], env=environment, text=True)
    assert given == "https://fights.example.org\n"
