"""Connecting a group's chat. The change log says which service, and never the address."""

import datetime as dt
from collections.abc import Collection

from django.utils import timezone

from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Change, Group
from groups.notices import catalogue, hosts
from groups.notices.models import Chat, Notice, Service, Way
from groups.notices.queueing import Destination, queue
from groups.notices.services.devices import TEST_LASTS
from groups.writes.writing import Write, writing

WRONG_ADDRESS = {
    Service.DISCORD: "That is not a Discord webhook. One starts https://discord.com/api/webhooks/.",
    Service.SLACK: "That is not a Slack webhook. One starts https://hooks.slack.com/services/.",
    Service.TELEGRAM: "That is not a Telegram bot's token. One is a number, a colon and letters.",
}


def connect(group: Group, service: Service, address: str, *, room: str = "", by: Actor) -> None:
    """It takes the place of any other, and hears only of what happens from now on."""
    with writing(group, by) as write:
        if group.is_trial:
            raise Refused("A trial cannot connect a chat. Keep the group first.")
        if not hosts.is_chat_address(service, address):
            raise Refused(WRONG_ADDRESS[service], field="address")
        if Chat.objects.filter(service=service, address=address, room=room).exists():
            return
        _disconnect(write)
        write.log("chat", "connected", after={"service": service.label})
        last = Change.objects.latest("pk").pk
        Chat.objects.create(group=group, service=service, address=address, room=room, read_to=last)


def disconnect(group: Group, *, by: Actor) -> None:
    with writing(group, by) as write:
        _disconnect(write)


def _disconnect(write: Write) -> None:
    if chat := Chat.objects.first():
        write.log("chat", "disconnected", after={"service": str(chat)})
        Notice.objects.filter(way=Way.CHAT).delete()
        chat.delete()


def choose(group: Group, wanted: Collection[str], *, by: Actor) -> None:
    """Of the kinds that the group's activities have. Any others stay as they were."""
    with writing(group, by):
        offered = {kind.key for kind in catalogue.choices(Way.CHAT, group)}
        muted = {*_connected().muted, *offered}.difference(wanted)
        Chat.objects.update(muted=sorted(muted))


def send_test(group: Group, *, by: Actor) -> None:
    with writing(group, by):
        to, until = [Destination.of_chat(_connected())], timezone.now() + TEST_LASTS
        queue(group, catalogue.TEST, catalogue.TEST.key, to, until=until, pause=dt.timedelta(0))


def _connected() -> Chat:
    if (chat := Chat.objects.first()) is None:
        raise Refused("No chat is connected. Somebody may have just disconnected it.")
    return chat
