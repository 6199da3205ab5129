"""What requests and answers share. Input is read strictly: a guess could be a silent misread."""

import datetime as dt
import json
import re
from contextlib import suppress
from decimal import Decimal
from typing import Annotated, Any

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    WithJsonSchema,
)

from groups.errors import Refused
from groups.json_input import parse_json
from groups.models.results import FIRST_YEAR
from groups.names import PLAYER_NAME_LENGTH, tidy

# Any later, and the season or the week around a date could run off the calendar.
LAST_YEAR = 8999


class ExactParser(Parser):
    """Keeps 0.1 exact, and lets NaN through to the field that will refuse it by name."""

    def parse_body(self, request: HttpRequest) -> Any:
        try:
            return parse_json(
                request.body, parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_object
            )
        except json.JSONDecodeError as error:
            raise Refused(f"The body is not JSON. {error}.") from None
        except UnicodeDecodeError:
            raise Refused("The body is not in UTF-8.") from None
        except (ValueError, ArithmeticError):
            raise Refused("The body has a number too long, or nests too deep, to read.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Refused(f"The body gives {json.dumps(name[:60])} twice in one object.")
        found[name] = value
    return found


def _date(value: Any) -> dt.date:
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError):
            date = dt.date.fromisoformat(value)
            if FIRST_YEAR <= date.year <= LAST_YEAR:
                return date
    raise ValueError(f"Give a date such as 2026-03-14, from {FIRST_YEAR} to {LAST_YEAR}.")


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("Text cannot hold a null character.")
    return text


def _name(text: str) -> str:
    if name := tidy(_storable(text)):
        return name
    raise ValueError("A name cannot be blank.")


IS_STORABLE = AfterValidator(_storable)
IS_A_NAME = AfterValidator(_name)
IS_A_NUMBER = WithJsonSchema({"type": "number"})

Date = Annotated[dt.date, BeforeValidator(_date)]
PlayerName = Annotated[str, Field(max_length=PLAYER_NAME_LENGTH), IS_A_NAME]
Version = Annotated[
    StrictInt, Field(description="The version you last read. If it has moved on, you get 409.")
]
# Whole numbers are written without a point, as `groups.standings.boards.as_json` leaves them.
Number = Annotated[int | float, IS_A_NUMBER]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Output(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


def example(**body: Any) -> ConfigDict:
    """A request body for the reference page to show."""
    return ConfigDict(json_schema_extra={"examples": [body]})
