"""Rules by key: a built-in ruleset, a plug-in, a starter, or a stored rulebook."""

from collections.abc import Iterable
from functools import lru_cache

from django.core.validators import slug_re
from django.http import Http404

from rulebooks.models import Rulebook, Version
from rulesets import rulebook
from rulesets.registry import RULESETS
from rulesets.ruleset import AnyRuleset

VERSIONS_IN_MEMORY = 128


def find(key: str) -> AnyRuleset | None:
    """What a new fight or character would get. Any process may publish, so it always asks which version is latest."""
    if key in RULESETS:
        return RULESETS[key]
    if key in rulebook.PLAYABLE_STARTERS:
        return rulebook.starter(key)
    if not slug_re.match(key):
        return None
    latest = Version.objects.filter(rulebook__key=key).values_list("key", flat=True).last()
    return version(latest) if latest else None


def ruleset_or_404(key: str) -> AnyRuleset:
    """With no key, the site's usual one."""
    if not (rules := find(key) if key else usual()):
        raise Http404
    return rules


def to_read_or_404(key: str) -> AnyRuleset:
    """A version's own key finds it too, for those whose fight began under it."""
    try:
        return find(key) or version(key)
    except Version.DoesNotExist:
        raise Http404 from None


@lru_cache(maxsize=VERSIONS_IN_MEMORY)
def version(key: str) -> rulebook.Rulebook:
    return rulebook.load(*Version.objects.values_list("text", "rulebook__key").get(key=key))


def usual() -> AnyRuleset:
    return next(iter(RULESETS.values()))


def menu(chosen: AnyRuleset | None = None) -> list[AnyRuleset]:
    """The few that a page offers without being asked, and the one that it was asked for."""
    return [*RULESETS.values(), *([chosen] if chosen and chosen.key not in RULESETS else [])]


def starters() -> list[AnyRuleset]:
    return [rulebook.starter(key) for key in rulebook.PLAYABLE_STARTERS if key not in RULESETS]


def names_of(keys: Iterable[str]) -> dict[str, str]:
    """In one query at most. Rules that are gone are called by their key."""
    names = {key: key for key in keys}
    shipped = {key for key in names if key in RULESETS or key in rulebook.PLAYABLE_STARTERS}
    stored = Rulebook.objects.filter(key__in=names.keys() - shipped).values_list("key", "name")
    return names | dict(stored) | {key: ruleset_or_404(key).guide.name for key in shipped}


def text_of(rules: AnyRuleset) -> str:
    """A rulebook's file, or the starter that copies a built-in ruleset. Empty if there is neither."""
    if isinstance(rules, rulebook.Rulebook):
        return rules.text
    return rulebook.starter_text(rules.key) if rules.key in rulebook.STARTERS else ""
