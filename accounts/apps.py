from typing import Any

from django.apps import AppConfig
from django.db import transaction
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from accounts.logins import session_replaced
        from accounts.sockets import check_sockets_of, check_strangers_sockets

        def after_replacement(player_id: int, old_key: str, new_key: str | None, **signal: Any) -> None:
            check_sockets_of(player_id, renewed=old_key if new_key else None)

        def after_reset(user: Any, **signal: Any) -> None:
            check_sockets_of(user.pk)

        def after_new_settings(**signal: Any) -> None:
            transaction.on_commit(check_strangers_sockets)

        session_replaced.connect(after_replacement, weak=False)
        password_reset.connect(after_reset, weak=False)
        post_save.connect(after_new_settings, sender="accounts.SiteSettings", weak=False)
