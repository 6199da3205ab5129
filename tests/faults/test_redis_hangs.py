"""Redis takes connections, but answers nothing."""

import signal

from redis import Redis as Client

from config import environment
from groups.background import broker
from groups.streams.channels import RedisChannel, redis_channel
from tests.groups.nights.live.factories import score, start
from tests.servers import wait_until


def test_only_the_first_call_waits_and_pages_are_nudged_afterwards(
    group, as_member, redis, settings, tmp_path, django_capture_on_commit_callbacks
):
    sheet = start(group)
    settings.REDIS_URL = redis.url
    settings.CACHES = {"default": environment.cache(redis.url, tmp_path)}
    with Client.from_url(redis.url) as client, client.pubsub() as subscription:
        subscription.subscribe(RedisChannel.NAME)
        assert subscription.get_message(timeout=5)["type"] == "subscribe"
        redis.process.send_signal(signal.SIGSTOP)
        try:
            assert as_member.get(group.url("sync_sheet", sheet.public_id)).status_code == 200
            assert redis_channel(redis.url).breaker.is_tripped
            with django_capture_on_commit_callbacks(execute=True):
                score(sheet, 0, 1)
            assert not broker.send("groups.tasks.recalculate", group, "nights")
        finally:
            redis.process.send_signal(signal.SIGCONT)

        assert wait_until(subscription.get_message, "a nudge")["data"] == b"missed"
        assert not redis_channel(redis.url).breaker.is_tripped
        # Calls that were made would have been waiting in its sockets.
        assert client.keys() == []
