from django.urls import path

from fights.community.seasons import pages

urlpatterns = [
    path("lobby/seasons/", pages.seasons, name="seasons"),
    path("seasons/<int:season_id>/", pages.standings, name="season"),
    path("staff/seasons/new/", pages.edit, name="edit_season"),
    path("staff/seasons/<int:season_id>/", pages.edit, name="edit_season"),
    path("staff/seasons/<int:season_id>/void/", pages.void, name="void_result"),
]
