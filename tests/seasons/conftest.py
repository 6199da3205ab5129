import datetime as dt

import pytest
import time_machine


@pytest.fixture(autouse=True)
def clock():
    """Starts on 20 May 2026, in the middle of a quarter."""
    with time_machine.travel(dt.datetime(2026, 5, 20, 19, tzinfo=dt.UTC)) as traveller:
        yield traveller
