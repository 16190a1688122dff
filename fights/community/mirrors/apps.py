from django.apps import AppConfig


class MirrorsConfig(AppConfig):
    name = "fights.community.mirrors"
    label = "mirrors"

    def ready(self) -> None:
        from fights.community.mirrors import sending
        from fights.community.notices.transports.discord import told_to_rest
        from runtime.background import every

        told_to_rest.connect(sending.rest)
        every(2, sending.send_due)
