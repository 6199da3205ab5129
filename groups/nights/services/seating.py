"""Turns a `PlayInput` into a play and its seats, by the same checks wherever it came from."""

from decimal import Decimal

from groups.errors import Refused
from groups.imports.files import check_seats
from groups.names import PLAYER_NAME_LENGTH, tidy
from groups.nights.inputs import PlayInput
from groups.nights.models import NOTE_LENGTH, TEAM_LENGTH, Game, Play, Seat
from groups.nights.services.details import checked_text, set_details
from groups.writes.players import PlayerFinder
from groups.writes.results import check_date
from scoring.plays import Scoring, place_seats, scores_by_side, side_scores

# SQLite keeps a decimal as a float, which is exact to this many digits.
SCORE_DIGITS = 15


def fill_in_play(play: Play, play_input: PlayInput, game: Game) -> None:
    check_date(play_input.date, latest=play.group.today())
    if len(play_input.note) > NOTE_LENGTH:
        raise Refused(f"A note can be up to {NOTE_LENGTH:,} characters.", field="note")
    play.date, play.game, play.rated, play.note = (
        play_input.date,
        game,
        play_input.rated,
        play_input.note,
    )
    play.scoring = (play_input.scoring or _usual_scoring(play_input, game)).value
    play.summed = play_input.summed and _summing_must_be_noted(play_input, Scoring(play.scoring))
    set_details(play, play_input)


def seats_for(play: Play, play_input: PlayInput, player_finder: PlayerFinder) -> list[Seat]:
    check_seats(len(play_input.seats))
    entries = [seat.entry for seat in play_input.seats]
    placings = place_seats(entries, Scoring(play.scoring), summed=play.summed)
    seats, seated = [], set()
    for seat, placing in zip(play_input.seats, placings, strict=True):
        player = player_finder.get_or_add(seat.player) if seat.player is not None else None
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
                score=_checked_score(seat.entry.score),
                side=placing.side,
                place=placing.place,
                role=checked_text(seat.role, "role"),
                started=bool(seat.started),
            )
        )
    return seats


def _summing_must_be_noted(play_input: PlayInput, scoring: Scoring) -> bool:
    """Whether adding up changes any team's score. If not, `Play.summed` is left unset."""
    sides = scores_by_side([seat.entry for seat in play_input.seats], scoring)
    return not scoring.co_op and side_scores(sides, summed=True) != side_scores(sides)


def _checked_score(score: Decimal | None) -> Decimal | None:
    if score is not None and len(score.normalize().as_tuple().digits) > SCORE_DIGITS:
        raise Refused(f"The score {score} has more than {SCORE_DIGITS} digits.")
    return score


def _usual_scoring(play_input: PlayInput, game: Game) -> Scoring:
    """The scoring of a play whose input gives scores, but not which way they run."""
    usual = Scoring(game.scoring)
    if usual.co_op:
        flags = [seat.entry.winner for seat in play_input.seats if seat.entry.winner is not None]
        if any(flags) and not all(flags):
            return Scoring.HIGHEST  # some won and some lost, so this time it was a contest
        return Scoring.CO_OP_WON if all(flags) else Scoring.CO_OP_LOST
    if play_input.game.scoring is Scoring.LOWEST and not game.is_played_for_high_scores:
        return Scoring.LOWEST
    return game.direction
