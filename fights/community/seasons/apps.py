from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "fights.community.seasons"
    label = "seasons"

    def ready(self) -> None:
        from fights.community.seasons.results import FOLLOWER
        from fights.core.following import followers

        followers.append(FOLLOWER)
