"""Idempotency keys, which let a post be sent again without saving twice."""

import datetime as dt
import re
from collections.abc import Callable
from typing import TypeVar

from django.http import HttpResponse
from django.utils import timezone

from groups.api.access import ApiRequest
from groups.api.models import KEY_LENGTH, Receipt
from groups.api.schemas import Input, Output
from groups.api.tokens import digest_of
from groups.errors import Conflict, Refused
from groups.outages import skipped_in_an_outage
from groups.transactions import locked, snapshot

KEY = "Idempotency-Key"
# Keys are kept for good. Answers are not, since they hold names, which people may take back.
ANSWERS_KEPT = dt.timedelta(days=1)

Ids = TypeVar("Ids")


def save_once(
    request: ApiRequest,
    body: Input,
    save: Callable[[], Ids],
    show: Callable[[ApiRequest, Ids], Output],
) -> HttpResponse:
    """Save, unless this key already has, and answer 201. `save` returns JSON for `show`.

    The answer is made after the commit, because only then is a back-dated result rated.
    """
    key = _key(request)
    digest = digest_of(request.path + body.model_dump_json(exclude_defaults=True))
    with locked(request.group):
        expired = timezone.now() - ANSWERS_KEPT
        Receipt.objects.filter(answer__gt="", at__lt=expired).update(answer="")
        receipt = Receipt.objects.filter(key=key).first() if key else None
        if receipt is None:
            receipt = Receipt(group=request.group, key=key, digest=digest, saved=save())
            if key:
                receipt.save()
        elif receipt.digest != digest:
            raise Conflict("This key has already been used for something else.", field=KEY)
    answer = receipt.answer
    if not answer:
        with snapshot():
            answer = show(request, receipt.saved).model_dump_json()
        # Of two calls that get here together, the first to store its answer speaks for both.
        if key and receipt.at >= expired:
            stored = Receipt.objects.filter(pk=receipt.pk)
            with skipped_in_an_outage(wait=1):  # the result is saved, so the call must not fail now
                stored.filter(answer="").update(answer=answer)
                answer = stored.get().answer
    return HttpResponse(answer, status=201, content_type="application/json")


def _key(request: ApiRequest) -> str:
    key = request.headers.get(KEY)
    if key is not None and not re.fullmatch(rf"[ -~]{{1,{KEY_LENGTH}}}", key):
        raise Refused(f"A key is from 1 to {KEY_LENGTH} printable ASCII characters.", field=KEY)
    return key or ""
