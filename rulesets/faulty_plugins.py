"""A plug-in's crash becomes a refusal, with its traceback in the log. Any other crash stays a crash."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from rulesets.errors import Illegal
from rulesets.registry import BUILT_IN, RULESETS
from rulesets.ruleset import AnyRuleset

logger = logging.getLogger(__name__)


class RulesUnavailable(Illegal):
    """The fight's plug-in is missing, or has just crashed."""


@contextmanager
def blaming_plugins() -> Iterator[None]:
    try:
        yield
    except Exception as fault:
        if trouble := blamed_on_a_plugin(fault):
            raise trouble from None
        raise


def blamed_on_a_plugin(fault: Exception) -> RulesUnavailable | None:
    if isinstance(fault, Illegal) or (plugin := _culprit(fault)) is None:
        return None
    logger.error("The plug-in %s has crashed", plugin.key, exc_info=fault)
    return RulesUnavailable(f"The {plugin.guide.name} plug-in has a fault. Tell the host of this site.")


def _culprit(fault: Exception) -> AnyRuleset | None:
    """The plug-in that was running, or that the engine was running: a state of the wrong shape fails there."""
    plugins = {id(rules): rules for rules in RULESETS.values() if rules not in BUILT_IN}
    for frame, _ in walk_tb(fault.__traceback__):
        in_the_engine = frame.f_globals.get("__name__", "").startswith("rulesets.")
        if plugin := plugins.get(id(frame.f_locals.get("ruleset" if in_the_engine else "self"))):
            return plugin
    return None
