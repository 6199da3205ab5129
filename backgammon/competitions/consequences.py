"""Warnings about a change that is made but not committed. The stored fixtures are the old ones."""

from collections.abc import Iterator

from backgammon.competitions import queries, recalculation
from backgammon.competitions.models import Competition, Fixture
from backgammon.competitions.recalculation import Replay
from backgammon.competitions.wording import round_name, stage
from groups.models import Player
from groups.ui.wording import day, listed
from scoring.competitions import Played, Terms


def warnings() -> list[str]:
    replay = recalculation.replay()
    if not replay.terms:
        return []
    return [*_later_rounds(replay), *_displaced(replay), *_entered_twice(replay)]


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
        is_offered = match.chosen_for == pk or not (match.chosen_for or match.is_friendly)
        if is_offered and _is_unchanged(match, fixture):
            yield (
                f"A later round of {fixture.competition} depends on this. {stage(fixture)}: "
                f"{fixture.first} v {fixture.second}, played on {day(match.when.date)}, "
                "will no longer count for it."
            )


def _displaced(replay: Replay) -> Iterator[str]:
    """Matches that filled a fixture by themselves, and will now be asked about or fill another."""
    homes = {f.match: f.competition for own in replay.filled.fixtures.values() for f in own}
    unchosen = {match.id: match for match in replay.matches if match.chosen_for is None}
    stored = Fixture.objects.filter(competition__in=[*replay.filled.fixtures]).exclude(match="")
    for fixture in stored.order_by("competition", "round", "number"):
        pk, match = fixture.competition_id, unchosen.get(fixture.match)
        if match is None:
            continue
        if rivals := replay.filled.questions.get(match.id):
            names = listed(Competition.objects.filter(pk__in=rivals).order_by("pk"))
            effect = f"It will fit {names}, and count for none until somebody says which."
        elif homes.get(match.id, pk) != pk and _is_unchanged(match, fixture):
            effect = f"It will count for {Competition.objects.get(pk=homes[match.id])} instead."
        else:
            continue
        yield (
            f"{fixture.first} v {fixture.second}, played on {day(match.when.date)}, "
            f"counts for {fixture.competition} now. {effect}"
        )


def _is_unchanged(match: Played, fixture: Fixture) -> bool:
    """Whether it has the players, length and date that it had when it filled this fixture."""
    was = {fixture.first_id, fixture.second_id}, fixture.length, fixture.date
    return (set(match.pair), match.length, match.when.date) == was


def _entered_twice(replay: Replay) -> Iterator[str]:
    """A merge that has just made one player of two entrants."""
    merges = queries.merges()
    for terms in replay.terms:
        players = [entry.player for entry in terms.entries]
        for pk in sorted({each for each in players if players.count(each) > 1}):
            gone = [source for source, target in merges.items() if target == pk]
            own = Fixture.objects.filter(competition=terms.id).select_related("competition")
            if stale := own.filter(first__in=gone).first() or own.filter(second__in=gone).first():
                player, competition = Player.objects.get(pk=pk), stale.competition
                effects = " ".join(_effects_of_merging(replay, terms, competition, player))
                yield f"{player} will be entered twice in {competition}. {effects}"


def _effects_of_merging(
    replay: Replay, terms: Terms, competition: Competition, player: Player
) -> Iterator[str]:
    if terms.is_knockout:
        yield "They will keep both places in the draw."
        met = [
            f.round for f in replay.filled.fixtures[terms.id] if f.first == f.second == player.pk
        ]
        if met:
            name = round_name(competition, met[-1], len(terms.lengths))
            yield f"The two places meet ({name}), so {player} will win that with a walkover."
        else:
            yield "If the two places meet, that fixture will be a walkover."
    else:
        yield "They will have one line in its table, and one set of fixtures."
    winners = Player.objects.filter(pk__in=replay.winners()[terms.id]).order_by("name_key")
    if winners and not queries.is_finished(competition):
        yield f"That will finish {competition}, won by {listed(winners)}."
