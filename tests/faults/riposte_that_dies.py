"""The `riposte` command, killed inside the transaction that counts a result, once it has made the next fight."""

import os
import signal
from unittest.mock import patch

import django

from config.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from fights.community.tournaments.matchmaking import make_fight

    def make_and_die(tournament, position, round_name, entries):
        made = make_fight(tournament, position, round_name, entries)
        return os.kill(os.getpid(), signal.SIGKILL) if round_name == "Final" else made

    with patch("fights.community.tournaments.running.make_fight", make_and_die):
        main()
