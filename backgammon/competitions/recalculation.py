"""Rebuilds fixtures, questions and titles from the competitions and the matches."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from django.db.models import Q

from backgammon import queries as results
from backgammon.competitions import queries
from backgammon.competitions.models import (
    Choice,
    Competition,
    Entrant,
    Fixture,
    Question,
    Round,
    Title,
)
from backgammon.models import Match, Unrated
from groups.models import Group
from groups.replay.derived import Rewrite
from scoring import competitions as rules
from scoring.competitions import Entry, Moment, Played, Terms
from scoring.fixtures import Filled, fill


@dataclass(frozen=True)
class Replay:
    """Every competition that has been drawn, as the matches now have it."""

    terms: list[Terms]
    matches: list[Played]
    filled: Filled

    def winners(self) -> dict[int, list[int]]:
        return {each.id: rules.winners(each, self.filled.fixtures[each.id]) for each in self.terms}

    def rewrites(self, group: Group) -> list[Rewrite]:
        fixtures = chain(*self.filled.fixtures.values())
        asked = self.filled.questions
        keys = Match.objects.filter(public_id__in=[*asked]).values_list("public_id", "pk")
        questions = [(pk, each) for public_id, pk in keys for each in asked[public_id]]
        titles = [(pk, player) for pk, players in self.winners().items() for player in players]
        return [
            Rewrite.of(group, Fixture.objects.all(), rules.Fixture._fields, fixtures),
            Rewrite.of(group, Question.objects.all(), ["match", "competition"], questions),
            Rewrite.of(group, Title.objects.all(), ["competition", "player"], titles),
        ]


def recalculate(group: Group, added: Match | None = None) -> list[Rewrite]:
    """`added` is a match at the end of history, if that is all that has changed."""
    if added and not could_fill(added):
        return []
    return replay().rewrites(group)


def could_fill(match: Match) -> bool:
    """Whether a match at the end of history can alter any fixture. Usually one query says no."""
    if not match.score.finished:
        return False
    fillers = list(queries.fixtures_like(match).values_list("match", flat=True))
    return bool(fillers) and (not all(fillers) or Choice.objects.filter(match=match).exists())


def replay() -> Replay:
    terms = _terms(list(queries.competitions().exclude(drawn_at=None).order_by("pk")))
    matches = _matches(terms) if terms else []
    return Replay(terms, matches, fill(terms, matches))


def entry_of(entrant: Entrant, player: int) -> Entry:
    """`player` is who they now are, after any merges."""
    return Entry(
        player,
        _moment(entrant.joined_on, entrant.joined_at),
        _moment(entrant.withdrew_on, entrant.withdrew_at),
    )


def _moment(date: dt.date | None, at: dt.datetime | None) -> Moment | None:
    return Moment(date, at) if date and at else None


def _terms(competitions: Sequence[Competition]) -> list[Terms]:
    if not competitions:
        return []
    entries, lengths, merges = defaultdict(list), defaultdict(list), queries.merges()
    for entrant in Entrant.objects.order_by("seed"):
        player = merges.get(entrant.player_id, entrant.player_id)
        entries[entrant.competition_id].append(entry_of(entrant, player))
    for pk, length in Round.objects.order_by("number").values_list("competition", "length"):
        lengths[pk].append(length)
    return [
        Terms(
            each.pk,
            each.is_knockout,
            each.twice,
            lengths[each.pk],
            entries[each.pk],
            start,
            each.drawn_at,
        )
        for each in competitions
        if each.drawn_at and (start := _moment(each.starts_on, each.starts_at))
    ]


def _matches(terms: Sequence[Terms]) -> list[Played]:
    """The finished matches that could count, in order of play."""
    # A choice of a competition that has been deleted says nothing about the rest.
    choices = Choice.objects.filter(competition__deleted_at=None)
    chosen = dict(choices.values_list("match", "competition"))
    since = min(each.start.date for each in terms)
    found = results.matches().filter(
        results.finished(),
        Q(date__gte=since) | Q(pk__in=choices.values("match")),
        length__in={length for each in terms for length in each.lengths},
    )
    columns = ("first", "second", "first_score", "second_score", "length", "unrated")
    played = []
    for row in found.values_list("pk", "public_id", "date", "recorded_at", *columns, named=True):
        if row.pk in chosen and chosen[row.pk] is None:
            continue
        pair = row.first, row.second
        winner, loser = pair if row.first_score >= row.length else pair[::-1]
        played.append(
            Played(
                row.public_id,
                Moment(row.date, row.recorded_at),
                winner,
                loser,
                row.length,
                min(row.first_score, row.second_score),
                row.unrated == Unrated.WALKOVER,
                row.unrated == Unrated.FRIENDLY,
                chosen.get(row.pk),
            )
        )
    return played
