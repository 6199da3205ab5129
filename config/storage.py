from functools import cache
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

_IMPORT = (r'(?P<matched>(?P<lead>from |import[ (])"(?P<url>\.[^"]+)")', '%(lead)s"%(url)s"')


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed once `serve` has collected the files; plain until then."""

    # A module's imports get hashed addresses too, so that an upgrade never mixes old with new.
    # Django's own switch for this covers every package's scripts, and fails on some of htmx's.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", [_IMPORT]))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Every page asks for a dozen, and each takes several parsings of its address.
        self.url = cache(super().url)

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name

    def save_manifest(self) -> None:
        super().save_manifest()
        self.url.cache_clear()
