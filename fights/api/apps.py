from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "fights.api"
    label = "api"

    def ready(self) -> None:
        from accounts.guests import resume_link_revoked
        from fights.api.models import Token
        from fights.api.tokens import revoke_all
        from fights.community.privacy.holdings import HOLDINGS, Fate, Holding

        resume_link_revoked.connect(revoke_all)
        HOLDINGS.append(Holding(Token, "owner", Fate.DELETED, "api_tokens", "name created_at", follows_a_guest=False))
