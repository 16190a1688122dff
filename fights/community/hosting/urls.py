from django.urls import path, re_path

from fights.community.hosting import forms
from fights.community.hosting.pages import discord, invitations, look, settings

urlpatterns = [
    path("staff/", settings.index, name="staff"),
    path("staff/look/", settings.edit, {"form_class": forms.LookForm}, name="site_look"),
    path("staff/announcement/", settings.edit, {"form_class": forms.AnnouncementForm}, name="site_announcement"),
    path("staff/rules/", settings.edit, {"form_class": forms.RulesForm}, name="edit_site_rules"),
    path("staff/access/", settings.edit, {"form_class": forms.AccessForm}, name="site_access"),
    path("staff/tournaments/", settings.edit, {"form_class": forms.TournamentsForm}, name="site_tournaments"),
    path("staff/rulesets/", settings.edit, {"form_class": forms.RulesetsForm}, name="site_rulesets"),
    path("staff/invitations/", invitations.invitations, name="invitations"),
    path("staff/discord/", discord.channels, name="site_discord"),
    re_path(r"^site/accent-(?P<colour>[0-9a-f]{6})\.css$", look.accent, name="site_accent"),
    path("site/icon-<slug:icon>.png", look.icon, name="site_icon"),
    path("site/announcement/dismiss/", look.dismiss_announcement, name="dismiss_announcement"),
]
