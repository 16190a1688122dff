"""The admin's lists. Each row opens the same page as it does under /staff/."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.guests import player_or_404
from accounts.models import Player
from fights.community.moderation import staff_pages
from fights.community.moderation.cases.base import Case
from fights.community.moderation.cases.players import PlayerCase
from fights.community.moderation.cases.reported import HiddenPostCase, HiddenWordsCase, ReportCase
from fights.community.moderation.models import Outcome, Report
from fights.core.numbers import whole_number


class CaseAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    case: type[Case[Any]]
    actions: Any = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return self.case.open_to(player_or_404(request)).select_related(*self.case.listed_with).order_by("-pk")

    def begins(self, row: Any) -> str:
        return self.case(row).begins

    @admin.display(description="writer")
    def by(self, row: Any) -> Player | None:
        return self.case(row).player

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise Http404
        return staff_pages.case(request, self.case, whole_number(object_id) or 0)

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("staff_log")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column of the model, which spells out a secret one letter at a time."""
        return lookup in [getattr(each, "parameter_name", None) for each in self.list_filter]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class OutcomeFilter(admin.SimpleListFilter):
    """Shows the open reports unless it is asked for others."""

    title = parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return Outcome.choices

    def value(self) -> str:
        return super().value() or Outcome.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _, *without_all = super().choices(changelist)
        yield from without_all

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(outcome=self.value())


class ReportAdmin(CaseAdmin):
    case = ReportCase
    list_display = ("reason", "begins", "by", "title", "created_at")
    list_filter = (OutcomeFilter,)
    actions = ("hide", "dismiss")

    @admin.display(description="fight")
    def title(self, report: Report) -> str:
        return ReportCase(report).title

    @admin.action(description="Hide what was reported")
    def hide(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        for report in chosen:
            ReportCase(Report.objects.get(pk=report.pk)).carry_out(request, "hide")  # the last may have altered it

    @admin.action(description="Dismiss the reports")
    def dismiss(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        for report in chosen:
            if chosen.filter(pk=report.pk, outcome=Outcome.OPEN).exists():  # the last may have closed it
                ReportCase(report).carry_out(request, "dismiss")


class HiddenPostAdmin(CaseAdmin):
    case = HiddenPostCase
    list_display = ("__str__", "begins", "by", "created_at")


class HiddenWordsAdmin(CaseAdmin):
    case = HiddenWordsCase
    list_display = ("placeholder", "kind", "begins", "by", "created_at")
    search_fields = ("placeholder",)


class BanFilter(admin.SimpleListFilter):
    title, parameter_name = "ban", "banned"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Banned")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(ban__isnull=False) if self.value() else queryset


class PlayerAdmin(CaseAdmin):
    case = PlayerCase
    list_display = ("player", "account", "standing", "date_joined")
    list_filter = (BanFilter,)
    search_fields = ("name", "=username")

    @admin.display(ordering="name")
    def player(self, player: Player) -> str:
        return str(player)

    def account(self, player: Player) -> str:
        return "A guest" if player.is_guest else player.username

    def standing(self, player: Player) -> str:
        return "Banned" if hasattr(player, "ban") else player.role.capitalize()
