import atexit
import os
import shutil
import sys
import tempfile

from config import stores
from tests.services import PostgreSQL

for name in (
    "RIPOSTE_URL",
    "RIPOSTE_PROXIES",
    "EMAIL_URL",
    "DATABASE_URL",
    "REDIS_URL",
    "NARRATOR_URL",
    "NARRATOR_MODEL",
):
    os.environ.pop(name, None)
os.environ["RIPOSTE_RATE_LIMITS"] = "off"
os.environ["RIPOSTE_DATA_DIR"] = tempfile.mkdtemp(prefix="riposte-tests-")
atexit.register(shutil.rmtree, os.environ["RIPOSTE_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

if "--postgresql" in sys.argv:  # pytest has not read its options yet
    _server = PostgreSQL().__enter__()
    atexit.register(_server.__exit__)
    os.environ["RIPOSTE_TEST_DATABASE"] = _server.url()  # for the workers, which each make a database in it
if _url := os.environ.get("RIPOSTE_TEST_DATABASE"):
    DATABASES["default"] = stores.database(_url, DATA_DIR)
else:
    # A file, not memory, so that threads contend for it as they do in earnest.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
