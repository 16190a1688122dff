from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "fights.community.moderation"
    label = "moderation"

    def ready(self) -> None:
        from fights.community.moderation.bans import clear_up_after_bans
        from runtime.background import every

        every(60 * 60, clear_up_after_bans)
