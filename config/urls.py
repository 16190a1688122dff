from django.urls import include, path

from accounts.views import forbidden
from config import outages, throttle, views

urlpatterns = [
    path("", include("fights.pages.urls")),
    path("", include("fights.pages.tournaments.urls")),
    path("", include("fights.community.notices.urls")),
    path("", include("fights.api.urls")),
    path("", include("fights.workshop.urls")),
    path("", include("fights.community.lobby.urls")),
    path("", include("fights.community.profiles.urls")),
    path("", include("fights.community.moderation.urls")),
    path("", include("fights.community.hosting.urls")),
    path("", include("fights.community.seasons.urls")),
    path("", include("fights.community.mirrors.urls")),
    path("", include("fights.community.privacy.urls")),
    path("", include("fights.community.search.urls")),
    path("", include("fights.community.audience.urls")),
    path("", include("characters.urls")),
    path("", include("accounts.urls")),
    path("healthz", views.healthz, name="healthz"),
]
handler403 = forbidden
handler429 = throttle.too_fast  # for allauth
handler500 = outages.server_error
