import pytest

from backgammon.computer.availability import why_no_computer

needs_bgsage = pytest.mark.skipif(bool(why_no_computer()), reason=why_no_computer() or "")
