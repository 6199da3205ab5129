"""The real settings, pointed away from any real site's data."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="tabletopper-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for name in [*os.environ]:
    if name.startswith("TABLETOPPER_") or name in ("REDIS_URL", "EMAIL_URL"):
        del os.environ[name]
os.environ["TABLETOPPER_DATA_DIR"] = _data
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
# Playwright runs an event loop in the thread that the tests query from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from config.settings import *  # noqa: E402, F403
from config.settings import CACHES, DATABASES, STORAGES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: a database in memory locks differently.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0  # or the live server's threads would each leave one open
CACHES["default"] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # spares each test client a scan of the static files
# A test that runs `serve` collects hashed files, which the live server could not then find.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PUZZLE_STOCK = 0  # or every test that runs the jobs would wait for boards
