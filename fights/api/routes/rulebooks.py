from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError

from fights.api import replies
from fights.api.prompts import questions
from fights.api.replies import or_errors
from fights.core.seating import place_names
from rulesets import engine
from rulesets.registry import RULESETS
from rulesets.ruleset import AnyRuleset

router = Router(tags=["Rulesets"], auth=None)


@router.get("/rulesets", response=or_errors({200: list[replies.Ruleset]}))
def list_rulesets(request: HttpRequest) -> list[replies.Ruleset]:
    """Each ruleset's fields, presets and ready-made sheets."""
    return [_show_ruleset(ruleset) for ruleset in RULESETS.values()]


@router.get("/rulesets/{slug:key}", response=or_errors({200: replies.Ruleset}))
def get_ruleset(request: HttpRequest, key: str) -> replies.Ruleset:
    if key not in RULESETS:
        raise HttpError(404, "key: There is no such ruleset.")
    return _show_ruleset(RULESETS[key])


def _show_ruleset(ruleset: AnyRuleset) -> replies.Ruleset:
    guide, names = ruleset.guide, place_names((0, 1))
    options = engine.read_options(ruleset, {}, seats=2)
    return replies.Ruleset(
        key=ruleset.key,
        name=guide.name,
        summary=guide.summary,
        credit=guide.credit,
        revision=ruleset.revision,
        most_fighters=ruleset.most_fighters,
        options=questions(options, names).fields,
        sheet=questions(engine.read_sheet(ruleset, {}, options.values, seat=0), names).fields,
        presets=[replies.Preset.model_validate(each, from_attributes=True) for each in guide.presets],
        ready_made=[replies.ReadyMade.model_validate(each, from_attributes=True) for each in guide.ready_made],
    )
