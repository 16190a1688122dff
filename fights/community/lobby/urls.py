from django.urls import path

from fights.community.lobby.pages import lists, received, safety

urlpatterns = [
    path("lobby/", lists.challenges, name="lobby"),
    path("lobby/watch/", lists.fights_to_watch, name="public_fights"),
    path("challenges/<int:challenge_id>/", received.received, name="challenge_received"),
    path("challenges/<int:challenge_id>/decline/", received.decline, name="decline"),
    path("blocks/", safety.blocked_players, name="blocks"),
    path("blocks/<int:pk>/", safety.block, name="block"),
    path("blocks/<int:pk>/lift/", safety.unblock, name="unblock"),
    path("mature/", safety.mature_fights, name="mature"),
    path("mature/pass/", safety.pass_notice, name="pass_notice"),
]
