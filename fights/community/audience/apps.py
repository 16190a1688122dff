from django.apps import AppConfig


class AudienceConfig(AppConfig):
    name = "fights.community.audience"
    label = "audience"

    def ready(self) -> None:
        from accounts.models import renamed
        from fights.community.audience import chat, follows
        from fights.community.audience.live import LiveAudience
        from fights.core.following import followers
        from fights.live.rooms import addons

        addons.append(LiveAudience)
        followers.append(follows.FOLLOWER)
        renamed.connect(chat.redraw_where_heard)
