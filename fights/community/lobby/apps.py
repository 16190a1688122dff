from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "fights.community.lobby"
    label = "lobby"
