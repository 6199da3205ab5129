import multiprocessing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from config import environment

PROCESSES, THREADS, REQUESTS, LIMIT = 4, 10, 200, 150
ADDRESS = "/api/v1/groups/nobody/players"


def call(_):
    try:
        return Client().get(ADDRESS).status_code
    finally:
        connection.close()


def call_from_threads(count):
    with ThreadPoolExecutor(THREADS) as threads:
        return Counter(threads.map(call, range(count)))


@pytest.fixture(autouse=True)
def _one_window(settings, time_machine):
    time_machine.move_to("2026-06-01", tick=False)
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "api": LIMIT}


@pytest.mark.parametrize("store", ["disk", "redis"])
def test_concurrent_requests_from_several_processes_are_counted_exactly(
    transactional_db, settings, request, tmp_path, store
):
    url = request.getfixturevalue("redis").url if store == "redis" else ""
    settings.CACHES = {"default": environment.cache(url, tmp_path)}
    connection.close()  # two processes must not share one
    with ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("fork")) as processes:
        counts = processes.map(call_from_threads, [REQUESTS // PROCESSES] * PROCESSES)
        assert sum(counts, Counter()) == {404: LIMIT, 429: REQUESTS - LIMIT}


def test_requests_are_served_and_still_limited_while_redis_is_down(
    client, settings, redis, tmp_path
):
    settings.CACHES = {"default": environment.cache(redis.url, tmp_path)}
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "api": 2}
    redis.stop()
    assert [client.get(ADDRESS).status_code for _ in range(3)] == [404, 404, 429]
