from django.urls import path

from fights.community.profiles import pages

urlpatterns = [
    path("players/<int:pk>/", pages.player, name="player"),
    path("fighters/<int:character_id>/record/", pages.fighter, name="fighter"),
]
