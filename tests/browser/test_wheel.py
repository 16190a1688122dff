import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.browser.site import whose_move
from tests.server import ROOT, Server


@pytest.mark.long
def test_a_wheel_installed_outside_the_checkout_serves_a_duel(person, tmp_path):
    def run(*command):
        subprocess.run([sys.executable, "-m", *command], cwd=ROOT, check=True)

    run("hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    venv.create(home := tmp_path / "venv")
    run("pip", "--python", home / "bin/python", "install", "--quiet", "--no-deps", *tmp_path.glob("*.whl"))
    # The dependencies are borrowed, to need no network. A path named here does not bring its editable installs.
    next(home.rglob("site-packages")).joinpath("borrowed.pth").write_text(sysconfig.get_path("purelib"))

    (tmp_path / "data").mkdir()  # empty, so that the wheel's own migrations and static files must fill it
    server = Server(tmp_path, [home / "bin/riposte"], cwd=tmp_path, PYTHONPATH="").start()
    try:
        assert str(home) in server.run("shell", "--command", "import fights; print(fights.__file__)").stdout
        ada, ben = person("Ada", server), person("Ben", server)
        ben.join(ada.challenge("Opposed d20", "Brisk", round_limit=1))
        for _ in range(4):
            whose_move(ada, ben).post("Onward.")
        ada.sees("round limit", "#ending")
    finally:
        server.stop()
