from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options
from groups.nights.readers import read_plays
from scoring.plays import Scoring, place_seats


def read(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_plays(File("file", data), Options(**options))


def places(play):
    placings = place_seats([seat.entry for seat in play.seats], play.scoring or Scoring.HIGHEST)
    return [
        (seat.player, placing.place) for seat, placing in zip(play.seats, placings, strict=True)
    ]


def is_sound_or_refused(data, **options):
    """Anything but a refusal, or plays in order with nobody seated twice, is a fault."""
    try:
        found = read(data, **options)
    except Refused:
        return True
    plays = found.plays if found else ()
    tables = [[name for name, _ in places(play) if name] for play in plays]
    dates = [play.date for play in plays]
    seated = all(play.seats for play in plays)
    return (
        seated and dates == sorted(dates) and all(len(names) == len(set(names)) for names in tables)
    )
