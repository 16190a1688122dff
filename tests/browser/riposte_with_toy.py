"""The `riposte` command, with the toy ruleset registered and passwords that are cheap to hash."""

from config.cli import main
from rulesets.registry import register
from tests.rulesets.toy import Snowballs

if __name__ == "__main__":
    from django.contrib.auth.hashers import PBKDF2PasswordHasher  # here, since the workers import this module too

    PBKDF2PasswordHasher.iterations = 1
    register(Snowballs())
    main()
