from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from fights.core.access import fight_to_run
from fights.core.clock.choices import choose
from fights.pages.replies import back_to, refusals_shown
from runtime.requests import Request


class ShownForm(forms.Form):
    deadline = forms.DateTimeField()


@require_POST
@refusals_shown
def clock(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    shown = ShownForm(request.POST)
    deadline = shown.cleaned_data["deadline"] if shown.is_valid() else None
    choose(fight_id=fight.pk, player=player, choice=request.POST.get("do", ""), deadline=deadline)
    return back_to(request, fight.pk)
