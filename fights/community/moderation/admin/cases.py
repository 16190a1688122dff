"""Admin pages that show a row and offer decisions about it, but have no field to edit."""

from typing import Any

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from fights.core.changes import Refused


class CaseAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    case_template: str
    actions: Any = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER

    def details(self, case: Any) -> dict[str, Any]:
        """The context for `case_template`, which alone chooses what is shown."""
        raise NotImplementedError

    def decide(self, request: HttpRequest, case: Any, decision: str) -> str:
        """Carries out the button that was pressed, and says what was done. It may raise `Refused`."""
        raise NotImplementedError

    def stays_after(self, decision: str) -> bool:
        """Whether there may be more to decide on the same page."""
        return False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise Http404
        case = self.get_object(request, object_id)
        the_list = redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        if case is None:
            messages.warning(request, f"That {self.opts.verbose_name} is no longer here.")
            return the_list
        decision = request.POST.get("do", "")
        if request.method == "POST" and self.carry_out(request, case, decision):
            return redirect(request.path) if self.stays_after(decision) else the_list
        context = {"title": str(case), "opts": self.opts, "case": case, **self.details(case)}
        return render(request, self.case_template, self.admin_site.each_context(request) | context)

    def carry_out(self, request: HttpRequest, case: Any, decision: str) -> bool:
        try:
            if not super().has_change_permission(request, case):
                raise Refused("Your account may look, but not decide.")
            done = self.decide(request, case, decision)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return False
        self.log_change(request, case, done)
        messages.success(request, f"{case}: {done}")
        return True

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column of the model, which spells out a secret one letter at a time."""
        return lookup in [getattr(each, "parameter_name", None) for each in self.list_filter]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
