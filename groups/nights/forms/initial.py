"""The record form's starting values, from a saved play."""

from typing import Any

from groups.nights.forms.details import saved_details
from groups.nights.forms.plays import TeamScores, fingerprint
from groups.nights.models import Play
from groups.ui.wording import plain
from scoring.plays import Scoring


def same_table(play: Play) -> dict[str, Any]:
    """The form's starting values for another play of the same game by the same people."""
    seats = [seat for seat in play.seat_list() if not (seat.player and seat.player.is_retired)]
    return {
        "game": play.game.name,
        "scoring": play.game.scoring if play.is_co_op else play.scoring,
        "teams": any(seat.team for seat in seats),
        "team_scores": TeamScores.EACH if play.adds_up_teams(seats) else TeamScores.ONE,
        "seats": [{"name": seat.name, "team": seat.team} for seat in seats],
    }


def as_saved(play: Play) -> dict[str, Any]:
    """The form's starting values for a correction: saved untouched, they change nothing."""
    seats, scoring = play.seat_list(), Scoring(play.scoring)
    scored = {seat.side for seat in seats if seat.score is not None}
    partly_scored = 0 < len(scored) < len({seat.side for seat in seats})
    summed = play.adds_up_teams(seats)
    partly_scored |= summed and any(seat.score is None for seat in seats)
    tie_break = play.overrules_scores(seats) or (scoring.by_score and partly_scored)
    return {
        "game": play.game.name,
        "scoring": play.scoring,
        "teams": any(seat.team for seat in seats),
        "team_scores": TeamScores.EACH if summed else TeamScores.ONE,
        "tie_break": tie_break,
        "scores": not scoring.by_score and bool(scored),
        "date": play.date,
        "unrated": not play.rated,
        "note": play.note,
        **saved_details(play),
        "version": play.version,
        # As an import may leave it. Its date or players can still be corrected.
        "has_no_result": all(seat.place is None for seat in seats),
        # Places that already overruled these very scores need no question.
        "places_meant": fingerprint(
            scoring, [(seat.team, seat.score, seat.place) for seat in seats], summed=summed
        ),
        "seats": [
            {
                "name": seat.name,
                "team": seat.team,
                "score": "" if seat.score is None else plain(seat.score),
                "place": seat.place if tie_break or not scoring.by_score else None,
                "won": seat.place == 1,
                "role": seat.role,
                "started": seat.started,
            }
            for seat in seats
        ],
    }
