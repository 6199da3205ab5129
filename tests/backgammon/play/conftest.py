import datetime as dt

import pytest
import time_machine


@pytest.fixture
def clock():
    """Stands still, at noon, until it is shifted."""
    with time_machine.travel(dt.datetime(2026, 6, 1, 11, tzinfo=dt.UTC), tick=False) as traveller:
        yield traveller
