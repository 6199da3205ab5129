"""The site's VAPID keys. They are in the database, so that backups and all containers have them."""

from django.utils.http import urlsafe_base64_encode

from groups.notices.models import PushKeys


def new_pair() -> dict[str, str]:
    """In the raw forms that browsers and py-vapid take."""
    # Large, and needed once in a site's life.
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_numbers().private_value.to_bytes(32)
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return {"private": urlsafe_base64_encode(private), "public": urlsafe_base64_encode(public)}


def push_keys() -> PushKeys:
    """A migration makes them. They are made again if an operator deletes them."""
    return PushKeys.objects.first() or PushKeys.objects.get_or_create(pk=1, defaults=new_pair())[0]
