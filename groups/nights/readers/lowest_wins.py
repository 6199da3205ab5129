"""Tells from a file's winners that a game is won by the lowest score."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from groups.names import name_key
from groups.nights.inputs import PlayFile, PlayInput
from groups.ui.wording import listed
from scoring.plays import Scoring


def with_lowest_wins(found: PlayFile) -> PlayFile:
    """Mark such games as lowest wins, which orders the losers and plays with no winner."""
    lowest = _won_by_lowest(found.plays)
    if not lowest:
        return found
    plays = tuple(
        replace(play, game=replace(play.game, scoring=Scoring.LOWEST))
        if name_key(play.game.name) in lowest
        else play
        for play in found.plays
    )
    names = {name_key(play.game.name): play.game.name for play in plays}
    note = (
        f"The winners have the lowest scores in {listed(names[key] for key in sorted(lowest))}, "
        "so the lowest wins, unless the game has been played here as highest wins."
    )
    return replace(found, plays=plays, notes=(note, *found.notes))


def _won_by_lowest(plays: Iterable[PlayInput]) -> set[str]:
    """The keys of such games. One higher-scoring loser is too few: some wins are outright."""
    outscoring: Counter[str] = Counter()  # losers, in plays that the lowest score won
    lead: Counter[str] = Counter()  # those plays, less the ones that another score won
    stated = set()
    for play in plays:
        game = name_key(play.game.name)
        if play.game.scoring or (play.scoring and play.scoring.by_score):
            stated.add(game)
        elif play.scoring is None:
            # A team's rows may each hold a share of its score.
            alone = [seat.entry for seat in play.seats if not seat.entry.team]
            won = [e.score for e in alone if e.score is not None and e.winner]
            lost = [e.score for e in alone if e.score is not None and not e.winner]
            if won and lost and max(won) > min(lost):
                lead[game] -= 1
            elif won and lost and max(won) < max(lost):
                lead[game] += 1
                outscoring[game] += len(lost)
    return {game for game, count in outscoring.items() if count > 1 and lead[game] > 0} - stated
