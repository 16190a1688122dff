"""What a stranger may reach on a site for members only. All else is closed, whatever routes and sockets are added.

A member is any player who is logged in, or who sends a token.
"""

from accounts.models import SiteSettings

# By the names of their routes.
ALWAYS_OPEN = {
    *("account_login", "account_inactive", "resume", "discord_login", "discord_callback"),
    *("account_signup", "join", "account_confirm_email", "account_email_verification_sent"),
    *("account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key", "account_reset_password_from_key_done"),
    *("site_accent", "site_icon", "manifest", "service_worker"),
    *("unsubscribe", "healthz"),
}
# By how their paths start. Each needs a secret, but for the adults-only notice, which opens nothing by itself.
FOR_SPECTATORS = ("/watch/", "/portraits/", "/mature/pass/")


def is_open_to_strangers(path: str, site: SiteSettings) -> bool:
    return site.strangers_may_watch if path.startswith(FOR_SPECTATORS) else not site.is_members_only
