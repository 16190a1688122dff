"""Storing a rulebook's text for play. It is read before any lock is taken, and nothing that has a flaw is stored."""

from django.db import transaction

from accounts.models import Holders, Player, SiteSettings
from rulebooks.drafts import start_draft
from rulebooks.models import Draft, Rulebook, Version
from rulesets import rulebook
from rulesets.ruleset import AnyRuleset
from runtime.limits import Limit

MOST_VERSIONS = 200  # of one rulebook


def obstacle(player: Player, book: Rulebook | None = None) -> str:
    """Why the player may not publish, if they may not."""
    publishers = SiteSettings.current().publishers
    if book and book.is_hidden:
        return "The host has hidden this rulebook, so it cannot have a new version."
    if publishers == Holders.HOSTS and not player.is_superuser:
        return "On this site, only a host can publish rules. Download yours, and send them the file."
    if publishers == Holders.ACCOUNTS and player.is_guest:
        return "On this site, you need an account to publish rules. Your draft comes with you when you sign up."
    return ""


def publish(*, author: Player, text: str) -> Rulebook:
    """A new rulebook, with a draft for its next version. Raises `Flaw`, or `TooFast`."""
    rules = _checked(author, text, None)
    with transaction.atomic():
        return _publish(start_draft(owner=author, text=text), rules)


def publish_draft(draft: Draft) -> Rulebook:
    """Its first version, or its next. Raises `Flaw`, or `TooFast`."""
    return _publish(draft, _checked(draft.owner, draft.text, draft.rulebook))


def store_trial(draft: Draft) -> Version:
    """For one sparring fight. It is tidied away with that fight. Raises `Flaw`, or `TooFast`."""
    Limit.RULEBOOKS.spend(draft.owner_id)
    rules = rulebook.load(draft.text)
    return _add_version(Rulebook.objects.create(is_trial=True), rules)


def version_of(rules: AnyRuleset) -> str | None:
    """The key of the version that a fight or a study under these rules is to keep. Rules in Python have none."""
    if not isinstance(rules, rulebook.Rulebook):
        return None
    stored = Version.objects.filter(rulebook__key=rules.key, text=rules.text).values_list("key", flat=True).last()
    with transaction.atomic(savepoint=False):
        return stored or _add_version(Rulebook.objects.select_for_update().get_or_create(key=rules.key)[0], rules).key


def _checked(author: Player, text: str, book: Rulebook | None) -> rulebook.Rulebook:
    if why := obstacle(author, book):
        raise rulebook.Flaw(why)
    Limit.RULEBOOKS.spend(author.pk)
    return rulebook.load(text)


@transaction.atomic
def _publish(draft: Draft, rules: rulebook.Rulebook) -> Rulebook:
    locked = Draft.objects.select_for_update().get(pk=draft.pk)
    book = draft.rulebook = locked.rulebook or Rulebook.objects.create(author=draft.owner, based_on=draft.based_on)
    draft.save(update_fields=["rulebook"])
    _add_version(book, rules)
    return book


def _add_version(book: Rulebook, rules: rulebook.Rulebook) -> Version:
    """The same text twice running is one version."""
    latest = book.versions.last()
    if latest and latest.text == rules.text:
        return latest
    if latest and latest.number >= MOST_VERSIONS:
        raise rulebook.Flaw(f"A rulebook can have {MOST_VERSIONS} versions. Copy this one, and publish the copy.")
    book.name, book.summary = rules.guide.name, rules.guide.summary
    book.save(update_fields=["name", "summary"])
    return book.versions.create(number=latest.number + 1 if latest else 1, text=rules.text)
