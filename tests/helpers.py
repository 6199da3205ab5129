import io
import re
import threading
from html import unescape

from django.core.management import call_command
from django.test import Client, TestCase
from django_scopes.state import state

from groups.access.actors import OPERATOR
from groups.activities import boards_of
from groups.imports.files import File
from groups.imports.options import Options
from groups.imports.services import import_files
from groups.replay.recalculation import catch_up_all, differences
from groups.standings.boards import as_json


class FaithfulClient(Client):
    """Like a real request, it starts in no group's scope and runs its on-commit work."""

    def request(self, **request):
        outer = state.set({})
        try:
            with TestCase.captureOnCommitCallbacks(execute=True):
                return super().request(**request)
        finally:
            state.reset(outer)


def client_for(user):
    client = FaithfulClient()
    if user:
        client.force_login(user)
    return client


def text_of(response):
    """A page's words, without its markup."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def mail_threads():
    return [thread for thread in threading.enumerate() if thread.name == "mail"]


def wait_for_mail():
    for thread in mail_threads():
        thread.join()


def command(*args):
    output = io.StringIO()
    call_command(*map(str, args), stdout=output)
    return output.getvalue()


def import_text(group, text, name="sheet.csv", **options):
    file = File(name, text.encode())
    [report] = import_files(group, [file], Options(**options), by=OPERATOR)
    catch_up_all(group)
    return report


def board(group, name, date=None):
    """A board as `standings` gives it, once it is up to date and equal to a replay."""
    catch_up_all(group)
    assert [str(wrong) for wrong in differences(group)] == []
    return as_json(boards_of(group)[name].rows(group, date or group.today()))


def column(rows, key):
    return {row["player"]: row[key] for row in rows}
