import datetime as dt

from dailies.catalogue import Mode, Outcome
from dailies.inputs import ResultInput
from dailies.services.results import record_result
from groups.access.actors import OPERATOR
from groups.models import Player
from groups.services.players import add_players
from tests.helpers import import_text

HEADER = "date,player,puzzle,result,hints,finished_at,mode"


def player(group, name):
    add_players(group, [name], by=OPERATOR)
    return Player.objects.get(name=name)


def result_input(figure, hints=0, mode=Mode.DAILY):
    """A figure, or an `Outcome` for no finish."""
    if isinstance(figure, Outcome):
        return ResultInput(figure, None, hints, mode)
    return ResultInput(Outcome.SOLVED, figure, hints, mode)


def solve(group, name, figure, puzzle="five-letters", *, date=None, by=OPERATOR, **how):
    """Types a result in: now or, with a date, as an admin vouching for it."""
    return record_result(
        group,
        player(group, name),
        puzzle,
        date or group.today(),
        result_input(figure, **how),
        on_the_day=date is not None,
        by=by,
    )


def import_csv(group, *rows):
    return import_text(group, "\n".join([HEADER, *rows]))


def utc(text):
    return dt.datetime.fromisoformat(text).replace(tzinfo=dt.UTC)
