from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class ModerationConfig(AppConfig):
    name = "fights.community.moderation"
    label = "moderation"

    def ready(self) -> None:
        from fights.community.moderation.admin.players import forget_history
        from fights.community.moderation.bans import clear_up_after_bans
        from runtime.background import every

        pre_delete.connect(forget_history, sender=settings.AUTH_USER_MODEL)
        every(60 * 60, clear_up_after_bans)
