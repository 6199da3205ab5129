import pytest

from tests.dailies.factories import utc
from tests.dailies.play.playing import CRANE, Tab, set_daily


@pytest.fixture(autouse=True)
def clock(time_machine):
    """Stopped at noon in London, until a test moves it."""
    time_machine.move_to(utc("2026-03-10T12:00"), tick=False)
    return time_machine


@pytest.fixture
def tab(group, member):
    """Mo, who has started a Five Letters whose word is CRANE."""
    set_daily(group, "five-letters", CRANE)
    tab = Tab(member)
    tab.start()
    return tab
