"""A notice in Discord, Slack or Telegram. Whatever people typed stays text, and mentions nobody."""

import html
import json
import re
from typing import Any

from django.conf import settings

from groups.notices import hosts
from groups.notices.carriers.failures import Ended
from groups.notices.carriers.posting import post
from groups.notices.kinds import Message
from groups.notices.models import Chat, Service

# Discord takes 2,000 characters, and escaping may double them.
LONGEST = 850
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]|:(?!\d)|^\s*-", re.MULTILINE)
_SUPPRESS_EMBEDS = 4


def send(chat: Chat, message: Message) -> None:
    if not hosts.is_chat_address(chat.service, chat.address):
        raise Ended("The site no longer sends to this address.")
    text = "\n".join(filter(None, [message.title, message.body]))[:LONGEST]
    # Unseen, it stops a name such as @everyone from being read as a mention.
    text = text.replace("@", "@\N{WORD JOINER}")
    body = _request(chat, text, f"{settings.SITE_URL}{message.path}")
    post(chat.address, json.dumps(body).encode(), {"Content-Type": "application/json"})


def _request(chat: Chat, text: str, link: str) -> dict[str, Any]:
    if chat.service == Service.DISCORD:
        escaped = _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
        return {
            "content": f"{escaped}\n{link}",
            "allowed_mentions": {"parse": []},
            "flags": _SUPPRESS_EMBEDS,
        }
    if chat.service == Service.SLACK:
        return {
            "text": f"{html.escape(text, quote=False)}\n<{link}>",
            "mrkdwn": False,
            "unfurl_links": False,
        }
    # With no `parse_mode`, Telegram reads no markup.
    return {
        "chat_id": chat.room,
        "text": f"{text}\n{link}",
        "link_preview_options": {"is_disabled": True},
    }
