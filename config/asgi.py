import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.server.handler import Handler  # noqa: E402

# A thread that holds SQLite's lock needs Python's own back after each statement. At the usual 5 ms a
# turn, a busy site's saves would spend most of their time in the lock waiting for it.
sys.setswitchinterval(0.0005)

application = Handler()
