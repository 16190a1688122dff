"""Storing a rulebook's text. It is read before any lock is taken, and nothing that has a flaw is stored."""

from django.db import transaction

from accounts.links import new_secret
from accounts.models import Player
from rulebooks.models import Rulebook, Version
from rulesets import rulebook
from rulesets.ruleset import AnyRuleset
from runtime.limits import Limit

MOST_RULEBOOKS = 100  # of one author
MOST_VERSIONS = 200  # of one rulebook


def publish(*, author: Player, text: str, replacing: Rulebook | None = None) -> Rulebook:
    """A new rulebook, or the next version of one. Raises `Flaw`, or `TooFast`."""
    Limit.RULEBOOKS.spend(author.pk)
    rules = rulebook.load(text, replacing.key if replacing else new_secret())
    with transaction.atomic():
        if not replacing and author.rulebooks.count() >= MOST_RULEBOOKS:
            raise rulebook.Flaw(f"You have {MOST_RULEBOOKS} rulebooks, which is the limit. Remove one first.")
        return _store(rules, author).rulebook


def version_of(rules: AnyRuleset) -> str | None:
    """The key of the version that a fight or a study under these rules is to keep. Rules in Python have none."""
    if not isinstance(rules, rulebook.Rulebook):
        return None
    stored = Version.objects.filter(rulebook__key=rules.key, text=rules.text).values_list("key", flat=True).last()
    return stored or _store(rules, author=None).key


@transaction.atomic
def _store(rules: rulebook.Rulebook, author: Player | None) -> Version:
    """The same text twice running is one version."""
    about = {"name": rules.guide.name, "summary": rules.guide.summary}
    book, _ = Rulebook.objects.update_or_create(
        key=rules.key, defaults=about, create_defaults=about | {"author": author}
    )
    latest = book.versions.last()
    if latest and latest.text == rules.text:
        return latest
    if latest and latest.number >= MOST_VERSIONS:
        raise rulebook.Flaw(f"A rulebook can have {MOST_VERSIONS} versions. Load this as a new rulebook.")
    return book.versions.create(number=latest.number + 1 if latest else 1, text=rules.text)
