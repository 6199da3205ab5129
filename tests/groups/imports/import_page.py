"""An admin at the import page."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from groups.imports.models import Name, Upload
from groups.replay.recalculation import catch_up_all
from groups.ui.forms import new_form_token
from tests.helpers import text_of


def plays_csv(*plays, game="Azul"):
    """Each play is its players, best first, on a day of January 2026."""
    rows = [
        f"2026-01-{day:02},{game},{name},{place}"
        for day, names in enumerate(plays, 1)
        for place, name in enumerate(names.split(), 1)
    ]
    return "\n".join(["date,game,player,place", *rows])


def as_files(texts):
    return [SimpleUploadedFile(f"{n}.csv", text.encode()) for n, text in enumerate(texts, 1)]


class ImportPage:
    def __init__(self, group, client):
        self.group, self.client = group, client

    def upload(self, *texts, form_token=None):
        data = {"uploads": as_files(texts), "token": form_token or new_form_token()}
        self.url = self.client.post(self.group.url("import"), data).url
        return self.read()

    def read(self, path=""):
        return text_of(self.client.get(self.url + path))

    def post(self, path, data=None):
        return text_of(self.client.post(self.url + path, data or {}, follow=True))

    def answer(self, file, **answers):
        return self.post(f"files/{Upload.objects.get(name=file).public_id}/", answers)

    def choose(self, kind="player", **choices):
        """Each name's choice is "keep", "guest", or a name to type."""
        data = {}
        for name, choice in choices.items():
            field = Name.objects.get(kind=kind, name=name).public_id
            data[field] = choice if choice in ("keep", "guest") else "other"
            data[f"{field}_other"] = choice
        return self.post(f"{kind}s/", data)

    def version(self):
        return re.search(r'name="version" value="(\d+)"', self.client.get(self.url).text)[1]

    def confirm(self):
        words = self.post("confirm/", {"version": self.version()})
        catch_up_all(self.group)
        return words

    def bring(self, *texts):
        self.upload(*texts)
        return self.confirm()

    def undo(self):
        words = self.post("undo/", {"confirmed": ""})
        catch_up_all(self.group)
        return words
