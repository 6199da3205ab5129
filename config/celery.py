"""For `celery -A config worker` and `beat`. Imported on demand: it slows every command's start."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("tabletopper")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.conf.beat_sync_every = 1  # the age of beat's file then tells a health check that it is alive
