from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    """A file as it was handed to us."""

    name: str
    data: bytes
