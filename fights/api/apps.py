from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "fights.api"
    label = "api"

    def ready(self) -> None:
        from accounts.guests import resume_link_revoked
        from fights.api.models import Token
        from fights.api.tokens import revoke_all
        from fights.community.privacy.player_columns import PLAYER_COLUMNS, Fate, PlayerColumn

        resume_link_revoked.connect(revoke_all)
        PLAYER_COLUMNS.append(
            PlayerColumn(Token, "owner", Fate.DELETED, "api_tokens", "name created_at", follows_a_guest=False)
        )
