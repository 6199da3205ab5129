from config.storage import StaticStorage


class HashedOnce(StaticStorage):
    """The first `serve` in a data folder hashes and compresses the files for those after it."""

    def post_process(self, *args, **options):
        return () if self.hashed_files else super().post_process(*args, **options)
