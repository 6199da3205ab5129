import asyncio
import threading

import pytest

from config.server import threads
from config.server.threads import Threads


def side_by_side(count, *works):
    async def run():
        pool = Threads(count)
        return await asyncio.gather(*map(pool.run, works), return_exceptions=True)

    return asyncio.run(run())


@pytest.fixture
def everything_is_quick(monkeypatch):
    monkeypatch.setattr(threads, "HEAD_START_SECONDS", 60)


def test_quick_work_runs_in_turn_on_one_thread(everything_is_quick):
    used = side_by_side(8, *[threading.current_thread] * 20)
    assert len(set(used)) == 1


def test_work_that_waits_holds_up_no_other():
    all_here = threading.Barrier(3, timeout=60)
    assert sorted(side_by_side(3, *[all_here.wait] * 3)) == [0, 1, 2]


def test_no_more_threads_are_used_than_allowed():
    pair = threading.Barrier(2, timeout=60)

    def meet():
        pair.wait()
        return threading.current_thread()

    assert len(set(side_by_side(2, *[meet] * 6))) == 2


def test_work_that_fails_gives_its_thread_back(everything_is_quick):
    failure, answer = side_by_side(1, lambda: 1 / 0, lambda: 42)
    assert isinstance(failure, ZeroDivisionError)
    assert answer == 42
