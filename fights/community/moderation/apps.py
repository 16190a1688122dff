from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class ModerationConfig(AppConfig):
    name = "fights.community.moderation"
    label = "moderation"

    def ready(self) -> None:
        from fights.community.moderation.admin.players import forget_history

        pre_delete.connect(forget_history, sender=settings.AUTH_USER_MODEL)
