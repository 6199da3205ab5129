"""Web push (RFC 8030), encrypted for one device (RFC 8291) and signed by the site (RFC 8292)."""

import datetime as dt
import json
from urllib.parse import urlsplit

from django.conf import settings
from django.templatetags.static import static
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from django.utils.text import Truncator

from groups.notices import hosts
from groups.notices.carriers.failures import Ended
from groups.notices.carriers.posting import post
from groups.notices.keys import push_keys
from groups.notices.kinds import Message
from groups.notices.models import Device, Notice

# Services take 4,096 bytes, and a character may be four.
LONGEST_TITLE, LONGEST_BODY = 150, 600
# They refuse a signature that lasts over a day by their own clocks.
SIGNED_FOR = dt.timedelta(hours=12)


def send(notice: Notice, device: Device, message: Message) -> None:
    if not hosts.push_service(device.endpoint):
        raise Ended("The site no longer sends to this service.")
    now = timezone.now()
    shown = {
        "title": Truncator(message.title).chars(LONGEST_TITLE),
        "body": f"{message.body[:LONGEST_BODY]}\n{notice.group}".strip(),
        "path": message.path,
        "icon": static("icons/icon-192.png"),
    }
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        # How long the service may hold it for a phone that is off.
        "TTL": str(max(0, int((notice.expires_at - now).total_seconds()))),
        "Urgency": "high",  # or a sleeping phone is not woken
        **_signature(device, now),
    }
    post(device.endpoint, _encrypted(json.dumps(shown, ensure_ascii=False), device), headers)


# These libraries are large, so only a process that sends a push imports them.


def _signature(device: Device, now: dt.datetime) -> dict[str, str]:
    from py_vapid import Vapid

    claims = {
        "aud": hosts.split(device.endpoint)[0],
        "exp": int((now + SIGNED_FOR).timestamp()),
        "sub": f"https://{urlsplit(settings.SITE_URL).hostname}",
    }
    signer = Vapid.from_raw(push_keys().private.encode())
    signer.conf["no-strict"] = True  # or it refuses a site whose name has no dot
    return dict(signer.sign(claims))


def _encrypted(text: str, device: Device) -> bytes:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        return bytes(
            http_ece.encrypt(
                text.encode(),
                private_key=ec.generate_private_key(ec.SECP256R1()),
                dh=urlsafe_base64_decode(device.p256dh),
                auth_secret=urlsafe_base64_decode(device.auth),
            )
        )
    except ValueError:
        raise Ended("The device's key is not a key.") from None
