from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.fields import ProseField
from accounts.guests import player_or_404
from accounts.models import SiteSettings
from fights.community.moderation.staff import log
from fights.models import LONGEST_POST


class SiteSettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    rules = ProseField(longest=LONGEST_POST, label="Site rules", rows=12, help_text="Format them like a post.")

    class Meta:
        model = SiteSettings
        fields = ("rules", "allows_signups", "allows_guests", "allows_mature")
        help_texts = {
            "allows_signups": "Those who have an account can still log in.",
            "allows_guests": "Earlier guests can always play.",
        }


class SiteSettingsAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SiteSettingsForm

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is only the one row."""
        return redirect("admin:accounts_sitesettings_change", SiteSettings.current().pk)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> SiteSettings:
        return SiteSettings.current()

    def log_change(self, request: HttpRequest, obj: SiteSettings, message: Any) -> Any:
        log(player_or_404(request), "Changed in the admin.", subject=str(obj))

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("staff_log")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
