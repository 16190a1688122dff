from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_or_404
from accounts.links import next_page
from characters.builder import Builder
from characters.detour import asked_limits, with_chosen
from characters.models import Character, Portrait
from characters.roster import own_sheet_or_404, ready_made, with_ruleset_names
from rulebooks import lookup
from rulebooks.lookup import ruleset_or_404
from rulesets.pasted import Pasted
from rulesets.pasted.exported import as_json
from runtime.downloads import file_name

FIGHTERS_A_PAGE = 10


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    sheets = player_or_404(request).characters
    active = sheets.filter(retired=False)
    personas = active.values_list("persona", flat=True).annotate(latest=Max("updated_at"))
    page = Paginator(personas.order_by("-latest", "-persona"), FIGHTERS_A_PAGE).get_page(request.GET.get("page"))
    shown = with_ruleset_names(active.filter(persona__in=list(page)).order_by("pk"))
    retired = Paginator(sheets.filter(retired=True), FIGHTERS_A_PAGE).get_page(request.GET.get("retired"))
    context = {
        "page": page,
        "active": [[sheet for sheet in shown if sheet.persona_id == persona] for persona in page],
        "retired_page": retired,
        "retired": with_ruleset_names(retired),
        "rulesets": lookup.menu(),
    }
    return render(request, "characters/index.html", context)


def create(request: HttpRequest, ruleset: str) -> HttpResponse:
    """Starts from a blank sheet, or from the ready-made fighter that `?from=` numbers."""
    rules = ruleset_or_404(ruleset)
    models = {str(index): character for index, character in enumerate(ready_made(rules))}
    character = models.get(request.GET.get("from", ""), Character(ruleset=ruleset))
    character.built_for = asked_limits(request, rules)
    return _build(request, character, "New fighter")


def edit(request: HttpRequest, character_id: int) -> HttpResponse:
    return _build(request, own_sheet_or_404(request, character_id), "Edit fighter")


def copy(request: HttpRequest, character_id: int) -> HttpResponse:
    """As a new character."""
    model = own_sheet_or_404(request, character_id)
    character = Character(**model.likeness, ruleset=model.ruleset, sheet=model.sheet, built_for=model.built_for)
    return _build(request, character, "Copy fighter")


@require_safe
def download(request: HttpRequest, character_id: int) -> HttpResponse:
    own = own_sheet_or_404(request, character_id)
    content = as_json(own.ruleset, Pasted(own.sheet, own.name, own.description, own.colour, own.built_for))
    name = file_name(own.name, ".json", untitled="fighter")
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(content, content_type="application/json", headers=headers)


@require_POST
def retire(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_sheet_or_404(request, character_id)
    character.retired = "return" not in request.POST
    character.save(update_fields=["retired"])
    return redirect("characters")


@require_safe
@cache_control(private=True, max_age=365 * 24 * 60 * 60, immutable=True)
def portrait(request: HttpRequest, portrait_id: UUID) -> HttpResponse:
    """The address cannot be guessed, and only those who may see the fighter are given it."""
    picture = get_object_or_404(Portrait, pk=portrait_id)
    if picture.is_hidden and not request.user.is_staff:
        raise Http404
    return HttpResponse(picture.webp, content_type="image/webp")


def _build(request: HttpRequest, character: Character, heading: str) -> HttpResponse:
    builder = Builder(request, character, ruleset_or_404(character.ruleset))
    back = next_page(request, "")
    if not builder.is_complete():
        return builder.page(heading=heading, action="Save fighter", back=back, offers_ready_made=not character.sheet)
    messages.success(request, f"{builder.save()} is saved.")
    return redirect(with_chosen(back, character) if back else "characters")
