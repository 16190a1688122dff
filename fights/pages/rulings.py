from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.fields import ProseField
from characters.liveforms import is_submitted, posted_answers
from fights.core.access import fight_to_run
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.core.rulings import consent, proposals, stopping
from fights.core.rulings.apply import ruling_context
from fights.models import LONGEST_REASON, Phase
from fights.pages.replies import back_to, refusals_shown
from rulesets.forms.answers import without_blanks
from runtime.requests import Request

ONE_TAP = {
    "query": ({"ruling": "take_back"}, "((That stat does not seem to fit the post. Shall we take the move back?))"),
    "pause": (proposals.PAUSE, ""),
    "resume": (proposals.RESUME, ""),
}


class ReasonForm(forms.Form):
    text = ProseField(longest=LONGEST_REASON, label="Why", rows=3, help_text="Optional. Everyone can read it.")


def propose(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    if fight.phase != Phase.LIVE or fight.is_read_only:
        return redirect(fight)
    ruling, reason = ruling_context(fight).form(posted_answers(request, "ruling")), ReasonForm(request.POST or None)
    if is_submitted(request) and ruling.ok and reason.is_valid():
        try:
            consent.propose(
                fight_id=fight.pk,
                player=player,
                ruling=without_blanks(ruling.clean()),
                seen=whole_number(request.POST.get("seen")) or 0,
                text=reason.cleaned_data["text"],
            )
        except Refused as refusal:
            reason.add_error(None, str(refusal))
        else:
            return redirect(f"{fight.get_absolute_url()}#latest")
    context = {"fight": fight, "names": fight.names, "ruling": ruling, "reason": reason}
    context["rules_alone"] = fight.is_ruled_by(player)
    context["wording"] = ruling.ok and proposals.wording_of(fight, without_blanks(ruling.clean()))
    return render(request, "rulings/propose.html", context | {"submitted": is_submitted(request)})


@require_POST
@refusals_shown
def vote(request: Request, fight_id: int) -> HttpResponse:
    """An answer to the open proposal, or a proposal that takes one tap."""
    fight, player = fight_to_run(request, fight_id)
    do = request.POST.get("do", "")
    if do in ONE_TAP:
        ruling, text = ONE_TAP[do]
        seen = whole_number(request.POST.get("seen")) or 0
        consent.propose(fight_id=fight.pk, player=player, ruling=ruling, seen=seen, text=text)
    elif do in ("agree", "decline"):
        proposal_id = whole_number(request.POST.get("proposal")) or 0
        consent.answer(fight_id=fight.pk, player=player, proposal_id=proposal_id, agrees=do == "agree")
    return back_to(request, fight.pk)


@require_POST
@refusals_shown
def stop(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    stopping.stop(fight_id=fight.pk, player=player)
    return back_to(request, fight.pk)
