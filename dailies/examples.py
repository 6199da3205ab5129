"""The help page's figures. The engine works them out, so they cannot drift from the rules."""

from collections.abc import Sequence
from typing import Any

from dailies.explanations import rungs_in_words
from scoring.dailies import (
    ESTABLISHED_DAYS,
    FLOOR_PLACE,
    Award,
    Scale,
    average,
    award,
    awards,
    rung,
)

# The guesses taken so far, at two times of one evening. None ran out.
AT_SIX = (2, 3, 3, 3, 4, 4, 5, 6, None)
AT_TEN = (*AT_SIX, 2)


def help_figures(scale: Scale) -> dict[str, Any]:
    early, late = _by_guesses(AT_SIX, scale), _by_guesses(AT_TEN, scale)
    second, last = rung(2, 8, scale), rung(8, 8, scale)
    places = range(1, FLOOR_PLACE + 1)
    return {
        "ladder": [(place, rung(place, FLOOR_PLACE, Scale.HALF_POINT)) for place in places],
        "stretched": [rung(place, 5, Scale.STRETCHED) for place in range(1, 6)],
        "tie": rungs_in_words(award(1, 2, 5, scale)),
        "after_the_tie": rung(3, 5, scale),
        "evening": [(guesses, early[guesses], late[guesses]) for guesses in sorted(early)],
        "skip": {
            "second": second,
            "last": last,
            "skipping": average(second, 2),
            "finishing": average(second + last, 2),
        },
        "established_days": ESTABLISHED_DAYS,
    }


def _by_guesses(results: Sequence[int | None], scale: Scale) -> dict[int, Award]:
    earned = awards(dict(enumerate(results)), scale)
    return {guesses: earned[player] for player, guesses in enumerate(results) if guesses}
