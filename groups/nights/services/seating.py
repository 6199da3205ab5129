"""Turns a play as it was described into rows, by the same checks wherever it came from."""

from decimal import Decimal

from groups.errors import Refused
from groups.imports.files import check_seats
from groups.names import PLAYER_NAME_LENGTH, tidy
from groups.nights.inputs import PlayInput
from groups.nights.models import NOTE_LENGTH, TEAM_LENGTH, Game, Play, Seat
from groups.writes.players import PlayerFinder
from groups.writes.results import check_date
from scoring.plays import Scoring, place_seats, scores_by_side, side_scores

# SQLite keeps a decimal as a float, which is exact to this many digits.
SCORE_DIGITS = 15


def describe_play(play: Play, record: PlayInput, game: Game) -> None:
    check_date(record.date, latest=play.group.today())
    if len(record.note) > NOTE_LENGTH:
        raise Refused(f"A note can be up to {NOTE_LENGTH:,} characters.", field="note")
    play.date, play.game, play.rated, play.note = record.date, game, record.rated, record.note
    play.scoring = (record.scoring or _usual_scoring(record, game)).value
    play.summed = record.summed and _summing_must_be_noted(record, Scoring(play.scoring))


def seats_for(play: Play, record: PlayInput, roster: PlayerFinder) -> list[Seat]:
    check_seats(len(record.seats))
    entries = [seat.entry for seat in record.seats]
    placings = place_seats(entries, Scoring(play.scoring), summed=play.summed)
    seats, seated = [], set()
    for seat, placing in zip(record.seats, placings, strict=True):
        player = roster.get_or_add(seat.player) if seat.player is not None else None
        if player is not None and player in seated:
            raise Refused(f"{player} is in this play twice.")
        seated.add(player)
        if len(seat.entry.team) > TEAM_LENGTH:
            raise Refused(f"A team's name can be up to {TEAM_LENGTH} characters.")
        seats.append(
            Seat(
                group=play.group,
                play=play,
                player=player,
                guest_name="" if player else tidy(seat.guest_name)[:PLAYER_NAME_LENGTH],
                team=seat.entry.team,
                score=_checked(seat.entry.score),
                side=placing.side,
                place=placing.place,
            )
        )
    return seats


def _summing_must_be_noted(record: PlayInput, scoring: Scoring) -> bool:
    """Only where the scores alone would be read otherwise, so that one play has one form."""
    sides = scores_by_side([seat.entry for seat in record.seats], scoring)
    return not scoring.co_op and side_scores(sides, summed=True) != side_scores(sides)


def _checked(score: Decimal | None) -> Decimal | None:
    if score is not None and len(score.normalize().as_tuple().digits) > SCORE_DIGITS:
        raise Refused(f"The score {score} has more than {SCORE_DIGITS} digits.")
    return score


def _usual_scoring(record: PlayInput, game: Game) -> Scoring:
    """For a file that gives scores, and leaves what they mean to the game."""
    usual = Scoring(game.scoring)
    if usual.co_op:
        flags = [seat.entry.winner for seat in record.seats if seat.entry.winner is not None]
        if any(flags) and not all(flags):
            return Scoring.HIGHEST  # some won and some lost, so this time it was a contest
        return Scoring.CO_OP_WON if all(flags) else Scoring.CO_OP_LOST
    if record.game.scoring is Scoring.LOWEST and not game.is_played_for_high_scores:
        return Scoring.LOWEST
    return game.direction
