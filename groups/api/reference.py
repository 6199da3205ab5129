"""The OpenAPI description, rearranged for the reference page."""

import json
from collections import defaultdict
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from groups.api.openapi import Json

_LIMITS = {
    "minimum": "from {:,}",
    "maximum": "up to {:,}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,}",
}


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    is_needed: bool
    description: SafeString
    parts: list["Field"]


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    path: str
    summary: str
    description: SafeString
    parameters: list[Field]
    body: list[Field]
    example: str
    status: str
    answer: list[Field]


class Reference:
    def __init__(self, description: Json, site: str) -> None:
        self.schemas, self.site = description["components"]["schemas"], site
        sections = defaultdict(list)
        for path, operations in description["paths"].items():
            for method, operation in operations.items():
                sections[operation["tags"][0]].append(self._operation(method, path, operation))
        self.sections = list(sections.items())

    def _operation(self, method: str, path: str, operation: Json) -> Operation:
        status, success = next(iter(operation["responses"].items()))
        body = self._content(operation.get("requestBody", {}))
        return Operation(
            name=operation["operationId"],
            method=method.upper(),
            path=path.partition("{slug}")[2],
            summary=operation["summary"],
            description=_with_code(operation.get("description", "")),
            parameters=[
                self._field(each["name"], each["schema"] | each, each["required"])
                for each in operation["parameters"]
                if each["name"] != "slug" and "description" in each
            ],
            body=self._fields(body),
            example=self._curl(path, body["examples"][0]) if method == "post" else "",
            status=status,
            answer=self._fields(self._content(success), is_input=False),
        )

    def _curl(self, path: str, body: Json) -> str:
        return (
            f'curl "{self.site}{path.format(slug="$GROUP")}" \\\n'
            '  -H "Authorization: Bearer $TOKEN" \\\n'
            '  -H "Content-Type: application/json" \\\n'
            f"  -d '{json.dumps(body, indent=2)}'"
        )

    def _content(self, message: Json) -> Json:
        return self._plain(message.get("content", {}).get("application/json", {}).get("schema", {}))

    def _plain(self, schema: Json) -> Json:
        """With references followed, and "or null" taken out."""
        if "$ref" in schema:
            return self._plain(self.schemas[schema["$ref"].rpartition("/")[2]])
        options = schema.get("allOf") or schema.get("anyOf")
        return self._plain(options[0]) if options else schema

    def _fields(self, schema: Json, *, is_input: bool = True) -> list[Field]:
        needed = schema.get("required", []) if is_input else []
        return [
            self._field(name, each, name in needed, is_input=is_input)
            for name, each in schema.get("properties", {}).items()
        ]

    def _field(self, name: str, schema: Json, is_needed: bool, *, is_input: bool = True) -> Field:
        plain = self._plain(schema)
        facts = [self._kind(plain)]
        facts += [words.format(int(plain[key])) for key, words in _LIMITS.items() if key in plain]
        if {"type": "null"} in schema.get("anyOf", []):
            facts.append("or null")
        if schema.get("default") not in (None, "", []):
            facts.append(f"{json.dumps(schema['default'])} if left out")
        parts = self._fields(self._plain(plain.get("items", plain)), is_input=is_input)
        description = _with_code(schema.get("description", ""))
        return Field(name, ", ".join(facts), is_needed, description, parts)

    def _kind(self, schema: Json) -> str:
        if "enum" in schema:
            return " | ".join(map(json.dumps, schema["enum"]))
        if "items" in schema:
            return f"list of {self._kind(self._plain(schema['items']))}s"
        kind = schema.get("format") or schema["type"]
        return kind if isinstance(kind, str) else " or ".join(kind)


def _with_code(text: str) -> SafeString:
    """Descriptions are Markdown, of which they use only the backtick."""
    parts = (
        [format_html("<code>{}</code>", part) if number % 2 else part]
        for number, part in enumerate(text.split("`"))
    )
    return format_html_join("", "{}", parts)
