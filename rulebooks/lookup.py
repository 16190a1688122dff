"""Rules by key: a built-in ruleset, a plug-in, a starter, or a stored rulebook."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from django.core.validators import slug_re
from django.db.models import OuterRef, Subquery
from django.http import Http404

from accounts.models import SiteSettings
from rulebooks.models import HIDDEN_NAME, Rulebook, Version
from rulesets import rulebook
from rulesets.registry import RULESETS
from rulesets.ruleset import AnyRuleset

VERSIONS_IN_MEMORY = 128
MOST_FEATURED = 6


def find(key: str) -> AnyRuleset | None:
    """What a new fight or character would get. Any process may publish, so it always asks which version is latest."""
    if rules := _shipped(key):
        return rules
    if not slug_re.match(key):
        return None
    versions = Version.objects.filter(rulebook__key=key, rulebook__is_hidden=False, rulebook__is_trial=False)
    latest = versions.values_list("key", flat=True).last()
    return version(latest) if latest else None


def _shipped(key: str) -> AnyRuleset | None:
    return RULESETS.get(key) or (rulebook.starter(key) if key in rulebook.PLAYABLE_STARTERS else None)


def ruleset_or_404(key: str) -> AnyRuleset:
    """With no key, the site's usual one."""
    if not (rules := find(key) if key else usual()):
        raise Http404
    return rules


def to_read_or_404(key: str) -> AnyRuleset:
    """A version's own key finds it too, for those whose fight began under it."""
    if rules := find(key):
        return rules
    if not Version.objects.filter(key=key, rulebook__is_hidden=False).exists():
        raise Http404
    return version(key)


def stored(key: str) -> Version | None:
    """The version with that key, or the latest of the rulebook with it. Rules that ship with Riposte have none."""
    if key in RULESETS:
        return None
    versions = Version.objects.select_related("rulebook__author", "rulebook__based_on__author").defer("text")
    found = versions.filter(rulebook__key=key).last() or versions.filter(key=key).first()
    return found if found and found.rulebook.key not in rulebook.STARTERS else None


@lru_cache(maxsize=VERSIONS_IN_MEMORY)
def version(key: str) -> rulebook.Rulebook:
    return rulebook.load(*Version.objects.values_list("text", "rulebook__key").get(key=key))


def usual() -> AnyRuleset:
    return menu()[0]


def menu(chosen: AnyRuleset | None = None) -> list[AnyRuleset]:
    """The few that a page offers without being asked, the site's default first, and the one that it was asked for."""
    site = SiteSettings.current()
    offered = {each.key: each for each in [*RULESETS.values(), *featured()] if each.key not in site.rules_off_menus}
    if default := offered.get(site.default_rules) or _shipped(site.default_rules):
        offered = {default.key: default} | offered
    offered = offered or dict(islice(RULESETS.items(), 1))
    return [*offered.values(), *([chosen] if chosen and chosen.key not in offered else [])]


def featured() -> list[AnyRuleset]:
    latest = Version.objects.filter(rulebook=OuterRef("pk")).order_by("-number").values("key")[:1]
    books = Rulebook.objects.filter(is_listed=True, is_featured=True).order_by("pk").annotate(latest=Subquery(latest))
    return [version(key) for key in books.values_list("latest", flat=True)[:MOST_FEATURED]]


def shipped() -> list[AnyRuleset]:
    """The built-in rulesets, the plug-ins and the starters, whatever the host has taken off the menus."""
    return [*RULESETS.values(), *(rulebook.starter(key) for key in rulebook.PLAYABLE_STARTERS if key not in RULESETS)]


def starters() -> list[AnyRuleset]:
    left_out = {*RULESETS, *SiteSettings.current().rules_off_menus}
    return [rulebook.starter(key) for key in rulebook.PLAYABLE_STARTERS if key not in left_out]


def names_of(keys: Iterable[str]) -> dict[str, str]:
    """In one query at most. Rules that are gone are called by their key."""
    names = {key: key for key in keys}
    own = {key: rules.guide.name for key in names if (rules := _shipped(key))}
    rows = Rulebook.objects.filter(key__in=names.keys() - own).values_list("key", "name", "is_hidden")
    return names | own | {key: HIDDEN_NAME if is_hidden else name for key, name, is_hidden in rows}


def text_of(rules: AnyRuleset) -> str:
    """A rulebook's file, or the starter that copies a built-in ruleset. Empty if there is neither."""
    if isinstance(rules, rulebook.Rulebook):
        return rules.text
    return rulebook.starter_text(rules.key) if rules.key in rulebook.STARTERS else ""
