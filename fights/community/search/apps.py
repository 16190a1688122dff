from django.apps import AppConfig


class SearchConfig(AppConfig):
    name = "fights.community.search"
    label = "search"

    def ready(self) -> None:
        from accounts.models import renamed
        from fights.community.search import indexing
        from fights.core.following import followers
        from runtime.background import every

        followers.append(indexing.FOLLOWER)
        renamed.connect(indexing.follow_new_name)
        every(1, indexing.work_on_backlog)
