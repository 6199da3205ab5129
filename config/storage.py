"""Storage for static files."""

from whitenoise.storage import CompressedManifestStaticFilesStorage

_IMPORT = (r'(?P<matched>(?P<lead>from |import[ (])"(?P<url>\.[^"]+)")', '%(lead)s"%(url)s"')


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed once `serve` has collected the files; plain until then."""

    # A module's imports get hashed addresses too, so that an upgrade never mixes old with new.
    # Django's own switch for this covers every package's scripts, and fails on some of htmx's.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", [_IMPORT]))
    # Each pass may settle only one more link in a chain of imports. Django allows five.
    max_post_process_passes = 20

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name
