"""Warnings about a change that is made but not committed. The stored fixtures are the old ones."""

from collections.abc import Iterator

from backgammon.competitions import queries, recalculation
from backgammon.competitions.models import Fixture
from backgammon.competitions.recalculation import Replay
from backgammon.competitions.wording import stage
from groups.models import Player
from groups.ui.wording import day


def warnings() -> list[str]:
    replay = recalculation.replay()
    return [*_later_rounds(replay), *_entered_twice(replay)] if replay.terms else []


def _later_rounds(replay: Replay) -> Iterator[str]:
    """A knockout's later matches that have not changed themselves, but will stop counting."""
    counting = {(f.competition, f.match) for own in replay.filled.fixtures.values() for f in own}
    matches = {match.id: match for match in replay.matches}
    knockouts = [terms.id for terms in replay.terms if terms.is_knockout]
    stored = Fixture.objects.filter(competition__in=knockouts, round__gt=1).exclude(match="")
    for fixture in queries.in_full(stored).order_by("competition", "round", "number"):
        pk, match = fixture.competition_id, matches.get(fixture.match)
        if match is None or (pk, match.id) in counting:
            continue
        was = frozenset((fixture.first_id, fixture.second_id)), fixture.length, fixture.date
        is_offered = match.chosen_for == pk or not (match.chosen_for or match.is_friendly)
        if is_offered and (match.pair, match.length, match.when.date) == was:
            yield (
                f"A later round of {fixture.competition} depends on this. {stage(fixture)}: "
                f"{fixture.first} v {fixture.second}, played on {day(match.when.date)}, "
                "will no longer count for it."
            )


def _entered_twice(replay: Replay) -> Iterator[str]:
    """A merge that has just made one player of two entrants."""
    merges = queries.merges()
    for terms in replay.terms:
        players = [entry.player for entry in terms.entries]
        for pk in sorted({each for each in players if players.count(each) > 1}):
            gone = [source for source, target in merges.items() if target == pk]
            own = Fixture.objects.filter(competition=terms.id).select_related("competition")
            if stale := own.filter(first__in=gone).first() or own.filter(second__in=gone).first():
                effect = (
                    "They will keep both places in the draw."
                    if terms.is_knockout
                    else "They will have one line in its table, and one set of fixtures."
                )
                player = Player.objects.get(pk=pk)
                yield f"{player} will be entered twice in {stale.competition}. {effect}"
