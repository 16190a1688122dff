from django.http import HttpRequest
from ninja import Router, Status
from ninja.errors import HttpError

from fights.api import bodies, replies
from fights.api.prompts import questions
from fights.api.replies import or_errors
from fights.api.tokens import BearerToken, Call
from fights.core.seating import place_names
from rulebooks import lookup
from rulebooks.publishing import publish
from rulesets import engine
from rulesets.errors import Illegal
from rulesets.rulebook import Flaw
from rulesets.ruleset import AnyRuleset

router = Router(tags=["Rulesets"], auth=None)


@router.get("/rulesets", response=or_errors({200: list[replies.Ruleset]}))
def list_rulesets(request: HttpRequest) -> list[replies.Ruleset]:
    """Each ruleset's fields, presets and ready-made sheets. Players' rulebooks only if they are featured."""
    return [_show_ruleset(ruleset) for ruleset in [*lookup.shipped(), *lookup.featured()]]


@router.get("/rulesets/{slug:key}", response=or_errors({200: replies.Ruleset}))
def get_ruleset(request: HttpRequest, key: str) -> replies.Ruleset:
    if not (ruleset := lookup.find(key)):
        raise HttpError(404, "key: There is no such ruleset.")
    return _show_ruleset(ruleset)


@router.post("/rulebooks", auth=BearerToken(), response=or_errors({201: replies.Rulebook}))
def create_rulebook(request: Call, body: bodies.NewRulebook) -> Status[replies.Rulebook]:
    """Stores a rulebook file. Its `key` works wherever a `ruleset` does, for whoever has it."""
    try:
        book = publish(author=request.auth, text=body.text)
    except Flaw as flaw:
        raise Illegal(str(flaw), "text") from None
    return Status(201, replies.Rulebook(key=book.key, url=book.get_absolute_url()))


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
        most_sides=ruleset.most_sides,
        options=questions(options, names).fields,
        sheet=questions(engine.read_sheet(ruleset, {}, options.values, seat=0), names).fields,
        presets=[replies.Preset.model_validate(each, from_attributes=True) for each in guide.presets],
        ready_made=[replies.ReadyMade.model_validate(each, from_attributes=True) for each in guide.ready_made],
    )
