from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.fields import NameField
from accounts.links import new_secret
from fights.core.access import played_fight
from fights.core.changes import Refused
from fights.core.talk import say
from fights.live.talk import recent_html
from fights.models import LONGEST_KEY, LONGEST_REMARK
from fights.pages.replies import taken
from runtime.requests import Request

A_PAGE = 200


class RemarkForm(forms.Form):
    text = NameField(longest=LONGEST_REMARK, label="Say something, out of character")
    key = forms.SlugField(max_length=LONGEST_KEY, widget=forms.HiddenInput, initial=new_secret)

    def __init__(self, posted: QueryDict | None = None) -> None:
        super().__init__(posted, auto_id="talk-%s")
        self.fields["text"].widget.attrs |= {"autocomplete": "off", "data-keep": True, "data-clears": True}


def talk(request: Request, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    form = RemarkForm(request.POST or None)
    if form.is_valid():
        try:
            say(fight_id=fight.pk, player=player, **form.cleaned_data)
        except Refused as refusal:
            form.add_error("text", str(refusal))
    if is_said := form.is_valid():
        if not request.htmx:
            return redirect("talk", fight.pk)
        form = RemarkForm()
        fight.refresh_from_db()
    if request.htmx:
        response = render(request, "talk/panel.html", {"fight": fight, "form": form, "log": recent_html(fight)})
        return taken(response) if is_said else response
    pages = Paginator(fight.remarks.select_related("author"), A_PAGE)
    page = pages.get_page(request.GET.get("page", pages.num_pages))
    return render(request, "talk/page.html", {"fight": fight, "form": form, "remarks": page})
