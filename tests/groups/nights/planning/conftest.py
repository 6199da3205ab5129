import datetime as dt

import pytest


@pytest.fixture(autouse=True)
def _a_monday_in_march(time_machine):
    """London's clocks go forward on Sunday the 28th."""
    time_machine.move_to(dt.datetime(2027, 3, 1, 12, tzinfo=dt.UTC))
