"""Real processes at one group at once, on whichever database the suite is using."""

import datetime as dt
import multiprocessing
import random
from collections import Counter
from contextlib import ExitStack, suppress

import pytest

from config.server.runner import run_in_background
from groups.access.actors import OPERATOR
from groups.errors import Conflict
from groups.models import Change
from groups.nights.models import Play
from groups.nights.services.plays import correct_play
from groups.writes.results import delete_result
from tests.config.backups import contents
from tests.faults.watching import is_fresh
from tests.groups.nights.factories import described, play
from tests.helpers import command
from tests.processes import forked, succeeds
from tests.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)

WRITERS = 8
TURNS = 4


def some_order(dice):
    return " ".join(dice.sample(["Ann", "Bo", "Cy", "Di", "Ed"], 3))


def record(group, dice):
    play(group, some_order(dice))


def record_correct_and_delete(group, dice):
    date = group.today() - dt.timedelta(dice.randrange(200))
    own = play(group, some_order(dice), date=date)
    correct_play(own, described("Flo Ann", date=date), version=own.version, by=OPERATOR)
    delete_result(play(group, some_order(dice)), by=OPERATOR)
    # All eight fight over this one. Losing is no error, and changes nothing.
    shared = Play.objects.earliest("id")
    with suppress(Conflict):
        again = described(some_order(dice), date=shared.date)
        correct_play(shared, again, version=shared.version, by=OPERATOR)


def all_at_once(group, turn):
    start = multiprocessing.get_context("fork").Barrier(WRITERS)

    def write(seed):
        dice = random.Random(seed)
        start.wait()
        for _ in range(TURNS):
            turn(group, dice)

    with ExitStack() as stack:
        writers = [stack.enter_context(forked(write, seed)) for seed in range(WRITERS)]
        assert all(succeeds(writer) for writer in writers)


def test_eight_processes_record_correct_and_delete_at_once(group):
    each = WRITERS * TURNS
    # First with no edits, since the replay after one would put right anything a race had spoilt.
    all_at_once(group, record)
    assert "match its results" in command("recalculate", group.slug, "--check")

    with forked(run_in_background):
        all_at_once(group, record_correct_and_delete)
        wait_until(lambda: is_fresh(group), "the runner")
    assert "match its results" in command("recalculate", group.slug, "--check")
    assert Play.objects.filter(deleted_at=None).count() == 2 * each
    assert Counter(Change.objects.filter(kind="play").values_list("verb", flat=True)) == {
        "recorded": 3 * each,
        "deleted": each,
        "corrected": each + Play.objects.earliest("id").version - 1,
    }


def test_a_backup_made_while_the_site_is_in_use_is_of_one_moment(group, tmp_path):
    def keep_recording():
        for _ in range(5000):
            play(group)

    with forked(keep_recording) as writer:
        wait_until(Play.objects.exists, "the first play")
        command("backup", tmp_path / "site")
        saved = contents(tmp_path / "site")
        plays = len(saved["nights_play"])
        wait_until(lambda: Play.objects.count() > plays, "the writer to carry on")
        assert writer.is_alive()
    assert len(saved["nights_seat"]) == 2 * plays
    assert sum(entry["verb"] == "recorded" for entry in saved["groups_change"]) == plays
    command("restore", tmp_path / "site", "--overwrite")
    assert Play.objects.count() == plays
    assert "match its results" in command("recalculate", group.slug, "--check")
