"""The database, the cache and the channel layer: built in for one process, or PostgreSQL and Redis for several."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

Setting = dict[str, Any]

IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CONNECTIONS = 16  # for each process. PostgreSQL allows 100 in all, unless it is told otherwise
REDIS_PATIENCE_SECONDS = 5
# For {% cache %}. Its keys name all that a fragment shows, so no process has to hear of a change.
FRAGMENTS = {"BACKEND": IN_MEMORY, "LOCATION": "fragments", "OPTIONS": {"MAX_ENTRIES": 2000}}


def database(url: str, folder: Path) -> Setting:
    if not url:
        # SQLite ignores select_for_update, so each transaction takes the write lock as it begins.
        options = {"transaction_mode": "IMMEDIATE", "timeout": 20}
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        file = folder / "riposte.sqlite3"
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options, "CONN_MAX_AGE": None}
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://name:password@host:5432/database.")
    from config.postgresql import Connection  # a site on SQLite need not load the driver

    pool = {"min_size": 2, "max_size": CONNECTIONS, "timeout": 10, "connection_class": Connection}
    setting: Setting = environ.Env.db_url_config(url)
    setting["OPTIONS"] = {"pool": pool, **setting.get("OPTIONS", {})}
    return setting | {"CONN_HEALTH_CHECKS": True}  # or a restart would cost one request for each pooled connection


def cache(url: str) -> Setting:
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    backend = "config.cache.SharedCache" if url else IN_MEMORY
    # With Django's default of 300 entries, a busy site would forget its rate limits.
    return {"BACKEND": backend, "LOCATION": url, "OPTIONS": {"MAX_ENTRIES": 50_000}}


def channel_layer(url: str) -> Setting:
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    # Without the health check, a subscription that died without closing would never be noticed.
    waits = dict.fromkeys(("socket_connect_timeout", "socket_timeout", "health_check_interval"), REDIS_PATIENCE_SECONDS)
    # Redis's channels belong to the whole server, so two sites that share it are kept apart by their database numbers.
    prefix = f"riposte:{parse_url(url).get('db', 0)}:"  # type: ignore[no-untyped-call]
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",  # the other one times out when it is idle
        "CONFIG": {"hosts": [{"address": url, "socket_keepalive": True, **waits}], "prefix": prefix},
    }
