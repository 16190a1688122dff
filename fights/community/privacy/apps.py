from django.apps import AppConfig


class PrivacyConfig(AppConfig):
    name = "fights.community.privacy"
    label = "privacy"

    def ready(self) -> None:
        from accounts.guests import guest_has_an_account
        from fights.community.privacy.merging import merge_guest
        from fights.community.privacy.tidying import tidy
        from runtime.background import every

        guest_has_an_account.connect(merge_guest)
        every(60 * 60, tidy)
