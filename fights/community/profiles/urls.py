from django.urls import path

from fights.community.profiles.pages import biography, faces, members, public, sheets

urlpatterns = [
    path("members/", members.members, name="members"),
    path("players/<int:pk>/", public.player, name="player"),
    path("fighters/<int:character_id>/record/", public.fighter, name="fighter"),
    path("fighters/<int:character_id>/biography/", biography.biography, name="biography"),
    path("fighters/<int:character_id>/faces/", faces.faces, name="faces"),
    path("fighters/<int:character_id>/faces/<uuid:portrait_id>/", faces.face, name="face"),
    path("fighters/<int:character_id>/sheets/", sheets.sheets, name="sheets"),
]
