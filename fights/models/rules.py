from typing import Any

from django.db import models
from django.urls import reverse

from rulebooks import lookup
from rulebooks.models import Rulebook
from rulesets.faulty_plugins import RulesUnavailable
from rulesets.registry import RULESETS
from rulesets.ruleset import AnyRuleset


def has_its_rules() -> models.Q:
    """The rows that are not read-only."""
    return models.Q(ruleset__in=RULESETS) | models.Q(rulebook_version__isnull=False)


class WithRules:
    """For a fight or a tournament, which is played by a ruleset or by one version of a rulebook."""

    # Each model has its own columns for these.
    ruleset: Any
    ruleset_name: Any
    rulebook_version_id: Any

    @property
    def is_read_only(self) -> bool:
        """Whether its ruleset is a plug-in that was removed, or failed to load."""
        return not self.rulebook_version_id and self.ruleset not in RULESETS

    def check_writable(self) -> None:
        if self.is_read_only:
            what = type(self).__name__.lower()
            raise RulesUnavailable(f"{self.ruleset_name} is not available here now, so this {what} is read-only.")

    @property
    def rules(self) -> AnyRuleset:
        self.check_writable()
        return lookup.version(self.rulebook_version_id) if self.rulebook_version_id else RULESETS[self.ruleset]

    @property
    def rules_path(self) -> str:
        return reverse("rules", args=[self.rulebook_version_id or self.ruleset])

    @property
    def has_hidden_rules(self) -> bool:
        """Then what has begun plays on, and nothing new may follow from it."""
        return bool(self.rulebook_version_id) and Rulebook.objects.filter(key=self.ruleset, is_hidden=True).exists()
