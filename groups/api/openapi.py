"""The OpenAPI description: what ninja reads off the routes, and what the guard adds to them all."""

import json
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

from groups.api.access import RECALCULATING
from groups.api.errors import Errors
from groups.api.idempotency import KEY
from groups.api.models import KEY_LENGTH

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/{model}"
_SLUG = {
    "in": "path",
    "name": "slug",
    "required": True,
    "description": "The group, as in `/g/SLUG/`.",
    "schema": {"type": "string"},
}
_KEY = {
    "in": "header",
    "name": KEY,
    "required": False,
    "description": "A repeat with the same key saves nothing, and gets the first answer.",
    "schema": {"type": "string", "maxLength": KEY_LENGTH},
}
_RECALCULATING = {
    "description": "Sent, as `true`, while the figures are waiting for a recalculation.",
    "schema": {"type": "string"},
}
_FAILURE = {
    "description": "Turned down, with nothing saved.",
    "content": {"application/json": {"schema": {"$ref": _SCHEMAS.format(model="Errors")}}},
}


def completed(generated: Json) -> Json:
    """Add the introduction, the token, and the parameters and errors that all routes share."""
    description: Json = json.loads(json.dumps(generated))  # a copy, with status codes as text
    description["info"]["description"] = render_to_string(
        "api/introduction.md", {"rate_limit": settings.RATE_LIMITS["api"]}
    )
    components = description["components"]
    errors = Errors.model_json_schema(ref_template=_SCHEMAS)
    components["schemas"] |= {**errors.pop("$defs"), "Errors": errors}
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for operations in description["paths"].values():
        for method, operation in operations.items():
            keys = [_KEY] if method == "post" else []
            operation["parameters"] = [_SLUG, *operation["parameters"], *keys]
            operation["security"] = [{"token": []}, *([{}] if method == "get" else [])]
            for success in operation["responses"].values():
                success["headers"] = {RECALCULATING: _RECALCULATING}
            operation["responses"]["4XX"] = _FAILURE
    return description
