from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "fights.community.profiles"
    label = "profiles"
