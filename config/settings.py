"""Everything a host can set is an environment variable: see docs/hosts/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from config import logs, narrator, stores
from config.addresses import mail_settings, with_login_escaped
from config.datafolder import data_folder, secret_key

env = environ.Env()

# A wheel carries templates/, static/ and the example rulebooks inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_folder()
SECRET_KEY = secret_key(DATA_DIR)
DEBUG = False

INSTALLED_APPS = [
    "config",
    "fights",
    "fights.community.notices",
    "fights.api",
    "fights.community.lobby",
    "fights.community.profiles",
    "fights.community.moderation",
    "fights.community.mirrors",
    "fights.community.seasons",
    "fights.community.tournaments",
    "fights.community.privacy",
    "fights.community.search",
    "fights.community.audience",
    "characters",
    "rulebooks",
    "accounts",
    "rulesets",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "django_htmx",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",
    "config.requestlog.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.middleware.PageHeadersMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.logins.LoginsMiddleware",
    "accounts.returning.ReturningMiddleware",
    "config.throttle.ThrottleMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.members_only.MembersOnlyMiddleware",
    "config.middleware.PluginFaultMiddleware",
    "fights.community.notices.middleware.ReadOnOpeningMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TIME_ZONE = "UTC"
USE_I18N = False

# The public address

PUBLIC_URL: str = env.str("RIPOSTE_URL", default="").strip().lower().rstrip("/")
LOCAL_URL = "http://127.0.0.1:8000"  # for links in mail when there is no public address; `serve` corrects it
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _address = urlsplit(PUBLIC_URL)
    if _address.scheme not in ("http", "https") or not _address.hostname or _address.path:
        raise ImproperlyConfigured(f"RIPOSTE_URL must look like https://fights.example.org, not {PUBLIC_URL!r}.")
    ALLOWED_HOSTS.append(f"[{_address.hostname}]" if ":" in _address.hostname else _address.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = _address.scheme

# Guards: see docs/hosts/guards.md

if PUBLIC_URL.startswith("https:"):
    MIDDLEWARE.insert(0, "config.https.BehindTLSMiddleware")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60  # short enough for a host to change their mind
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

_proxies = env.str("RIPOSTE_PROXIES", default="").strip() or "0"
_limits = env.str("RIPOSTE_RATE_LIMITS", default="").strip().lower() or "on"
if not _proxies.isdecimal():
    raise ImproperlyConfigured(f"RIPOSTE_PROXIES must be a whole number, not {_proxies!r}.")
if _limits not in ("on", "off"):
    raise ImproperlyConfigured(f"RIPOSTE_RATE_LIMITS must be on or off, not {_limits!r}.")
PROXIES, RATE_LIMITS = int(_proxies), _limits == "on"
# Logins and sign-ups are counted in runtime/limits.py. allauth counts wrong passwords, and the mail it sends.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {"login": None, "signup": None, "login_failed": "30/m/ip,5/5m/key"}
SECURE_REFERRER_POLICY = "strict-origin"  # links carry secrets in their paths
CSRF_FAILURE_VIEW = "config.views.csrf_failure"

# Storage and delivery

DATABASES = {"default": stores.database(with_login_escaped(env.str("DATABASE_URL", default="")), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL: str = with_login_escaped(env.str("REDIS_URL", default=""))
CACHES = {"default": stores.cache(REDIS_URL), "template_fragments": stores.FRAGMENTS}
CHANNEL_LAYERS = {"default": stores.channel_layer(REDIS_URL)}

_mail_url = env.str("EMAIL_URL", default="").strip()
SENDS_MAIL = bool(_mail_url)
vars().update(mail_settings(_mail_url))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = (
    env.str("EMAIL_FROM", default="").strip() or f"riposte@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.site",
                "accounts.social.context",
                "fights.community.notices.context.unread",
            ]
        },
    }
]
FORM_RENDERER = "config.forms.Renderer"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000
FILE_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024  # a larger body waits its turn on disk
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

# Signing in with Discord: see docs/hosts/discord.md

_discord = {
    "client_id": env.str("DISCORD_CLIENT_ID", default="").strip(),
    "secret": env.str("DISCORD_CLIENT_SECRET", default="").strip(),
}
if any(_discord.values()) and not (_discord["client_id"].isdecimal() and _discord["secret"]):
    raise ImproperlyConfigured("Set both DISCORD_CLIENT_ID, which is a number, and DISCORD_CLIENT_SECRET, or neither.")
SOCIALACCOUNT_PROVIDERS = {"discord": {"SCOPE": ["identify"], **({"APP": _discord} if _discord["secret"] else {})}}
SOCIALACCOUNT_ADAPTER = "accounts.social.SocialAdapter"

# The sparring partner's language model: see docs/hosts/narrator.md

NARRATOR_MODEL: str = env.str("NARRATOR_MODEL", default="").strip()
NARRATOR_URL = narrator.endpoint(env.str("NARRATOR_URL", default="").strip(), NARRATOR_MODEL)
NARRATOR_KEY = narrator.checked_key(env.str("NARRATOR_KEY", default="").strip())
NARRATOR_SECONDS = narrator.count("NARRATOR_SECONDS", env.str("NARRATOR_SECONDS", default="").strip() or "30", 600)
NARRATOR_DAILY_POSTS = narrator.count(
    "NARRATOR_DAILY_POSTS", env.str("NARRATOR_DAILY_POSTS", default="").strip() or "100", 100_000
)

# Players

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["accounts.sessions.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # a guest has no password to come back with
LOGIN_URL = "start"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # a guest is logged in, and must still reach sign-up
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_PREVENT_ENUMERATION = SENDS_MAIL  # it answers by mail, so without mail it would answer nothing
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_USER_DISPLAY = str

LOGGING = logs.LOGGING
