"""The spectators' chat. A fight's page has its latest lines, and these pages have the rest."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.links import new_secret, next_page
from fights.community.audience import chat
from fights.community.audience.forms import ChatForm
from fights.core.access import fight_to_run, thread_address
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.models import Fight
from fights.pages.readers import for_the_audience
from fights.pages.replies import refusal
from runtime.requests import Request


@for_the_audience
def page(request: Request, fight: Fight) -> HttpResponse:
    form = ChatForm(request, request.POST or None)
    if form.is_valid():
        try:
            chat.say(fight_id=fight.pk, player=form.player(), key=form["key"].data, text=form.cleaned_data["text"])
        except Refused as why:
            form.add_error("text", str(why))
        else:
            taken = trigger_client_event(HttpResponse(status=204), "taken", {"key": new_secret()})
            return taken if request.htmx else redirect(next_page(request, request.path))
    if request.htmx:
        return refusal(form)
    lines, earlier = chat.recent(fight, request.user, before=whole_number(request.GET.get("before")))
    audience = {"chat_form": form, "lines": lines, "earlier": earlier, "is_closed": chat.is_closed(fight)}
    context = {"fight": fight, "thread": thread_address(request, fight), "audience": audience}
    return render(request, "audience/chat_page.html", context)


@for_the_audience
def line(request: Request, fight: Fight, number: int) -> HttpResponse:
    found, thread = get_object_or_404(chat.lines_of(fight), number=number), thread_address(request, fight)
    may_remove = found.author == request.user or fight.is_run_by(request.user)
    if may_remove and request.method == "POST":
        chat.remove(found)
        return redirect(f"{thread}?chat")
    return render(request, "audience/line_page.html", {"line": found, "thread": thread, "may_remove": may_remove})


@require_POST
def look_after(request: Request, fight_id: int) -> HttpResponse:
    fight, _ = fight_to_run(request, fight_id)
    match request.POST.get("do"):
        case "close" | "open" as choice:
            chat.set_closed(fight_id=fight.pk, closed=choice == "close")
        case "clear":
            chat.clear(fight_id=fight.pk)
    return HttpResponse(status=204) if request.htmx else redirect(f"{fight.get_absolute_url()}?chat")
