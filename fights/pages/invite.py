"""The invite link. Opening it changes nothing: joining is a POST."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.forms import NewcomerForm
from accounts.guests import recognise_retry
from characters import limits
from characters.builder import Builder
from characters.liveforms import is_submitted
from characters.models import Character
from characters.roster import candidates
from fights.community.lobby.mature import notice_before
from fights.core.admission import check_welcome
from fights.core.challenges import check_not_kept_for_others, join, join_as_referee, places_for, why_too_late
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.models import Fight, Seat
from fights.pages.entry import EntryForm, posted_salt
from rulesets import engine
from rulesets.errors import Illegal
from rulesets.forms.fields import PerSeat, walk
from rulesets.forms.summary import Line, summary
from rulesets.words import named
from runtime.requests import Request, plain_refusal


def refusals_explained(view: Callable[[Request, str], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answered(request: Request, secret: str) -> HttpResponse:
        try:
            return view(request, secret)
        except Refused as refusal:
            if request.htmx:
                return plain_refusal(refusal, 404)
            return render(request, "challenge/closed.html", {"why": refusal}, status=404)

    return answered


@refusals_explained
def invite(request: Request, secret: str) -> HttpResponse:
    fight, place = _invitation(request, secret)
    if place is None:
        return redirect(fight)
    if notice := notice_before(request, fight):
        return notice
    form = EntryForm(request, request.POST or None)
    form.offer(candidates(request.user, fight.rules, fight.options, place.number), fight.names)
    if is_submitted(request) and form.is_valid():
        return _join(request, place, form.character(), form.cleaned_data["agrees_to_listing"])
    context = {
        "fight": fight,
        "names": fight.names,
        "form": form,
        "place": place,
        "boss_terms": _boss_terms(fight),
        "cautions": _cautions(place, form),
        "places": places_for(fight, request.user),
        "builder_path": reverse("build_and_join", args=[secret], query={"seat": place.number}),
        "submitted": is_submitted(request),
    }
    return render(request, "challenge/invite.html", context)


@refusals_explained
def build_and_join(request: Request, secret: str) -> HttpResponse:
    # Building takes a while. Whoever loses the place meanwhile can still finish, and keeps the fighter.
    fight, place = _invitation(request, secret, even_if_taken=request.method == "POST")
    if place is None:
        return redirect(fight)
    if notice := notice_before(request, fight):
        return notice
    builder = Builder(request, Character(ruleset=fight.ruleset), fight.rules, fight.options, place.number)
    if builder.is_complete():
        return _join(request, place, builder.save(), bool(request.POST.get("agrees_to_listing")))
    heading = f"A fighter for “{fight}”"
    return builder.page(
        "challenge/build.html", fight=fight, heading=heading, action="Save and join", back=fight.invite_path
    )


@refusals_explained
def referee_invite(request: Request, secret: str) -> HttpResponse:
    fight = get_object_or_404(Fight, referee_secret=secret)
    recognise_retry(request)
    if fight.admits(request.user):
        return redirect(fight)
    if not fight.awaits_referee or fight.is_read_only:
        raise Http404
    check_welcome(fight, request.user, as_referee=True)
    if notice := notice_before(request, fight):
        return notice
    form = NewcomerForm(request, request.POST or None)
    if form.is_valid():
        try:
            return redirect(join_as_referee(fight_id=fight.pk, player=form.player()))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "challenge/referee.html", {"fight": fight, "names": fight.names, "form": form})


def _invitation(request: Request, secret: str, *, even_if_taken: bool = False) -> tuple[Fight, Seat | None]:
    """The fight and the place on offer. A player who has no place left to take gets none."""
    fight = get_object_or_404(Fight, invite_secret=secret)
    recognise_retry(request)
    asked = whole_number(request.POST.get("seat") or request.GET.get("seat"))
    own_seats, places = fight.seats_of(request.user), places_for(fight, request.user)
    if fight.admits(request.user) and (not places or any(seat.number == asked for seat in own_seats)):
        return fight, None
    if not even_if_taken:
        check_not_kept_for_others(fight, request.user)
    if fight.is_read_only or not (places or fight.in_lobby or request.method == "POST"):
        raise Http404
    if not (places or even_if_taken):
        raise Refused(why_too_late(fight))
    check_welcome(fight, request.user)
    wanted = [seat for seat in fight.cast if seat.number == asked and (seat in places or is_submitted(request))]
    return fight, (wanted or places or fight.cast[-1:])[0]


def _boss_terms(fight: Fight) -> list[Line]:
    """The house rules that set a seat apart, if they make a boss. Nobody should have to look for those."""
    rules, seats = fight.rules, range(len(fight.cast))
    if not any(limits.makes_a_boss(rules, limits.for_seat(rules, fight.options, seat)) for seat in seats):
        return []
    fields = walk(engine.read_options(rules, fight.options, len(seats)).fields)
    return summary([each for each in fields if isinstance(each, PerSeat) and isinstance(each.value, list)])


def _cautions(place: Seat, form: EntryForm) -> list[str]:
    """What the rules have to say of the match-up, if the chosen fighter would complete it."""
    fight = place.fight
    chosen = form.chosen.character if form.chosen and not form.chosen.problem else None
    if chosen is None or any(seat.is_open for seat in fight.cast if seat != place):
        return []
    sheets = [chosen.sheet if seat == place else seat.sheet for seat in fight.cast]
    names = [chosen.name if seat == place else seat.name for seat in fight.cast]
    setup = engine.set_up(fight.rules, fight.options, sheets, [seat.side for seat in fight.cast])
    return [named(caution, names) for caution in fight.rules.cautions(setup)]


def _join(request: Request, place: Seat, character: Character, agrees_to_listing: bool) -> HttpResponse:
    try:
        fight = join(
            fight_id=place.fight_id,
            character=character,
            seat=place.number,
            salt=posted_salt(request.POST),
            agrees_to_listing=agrees_to_listing,
            is_ranked=bool(request.POST.get("is_ranked")),
        )
    except (Refused, Illegal) as refusal:
        messages.error(request, f"{refusal} {character} is saved among your fighters.")
        return redirect("lobby" if place.fight.in_lobby else "home")
    return redirect(fight)
