"""Reads of competitions, their entrants and their fixtures."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from backgammon import queries as results
from backgammon.competitions.models import Competition, Entrant, Fixture, Question, Round, Title
from backgammon.models import Match, MatchStanding, Standing
from groups.models import Player
from groups.queries import current_players, merged_into
from scoring.competitions import Outcome


def competitions() -> QuerySet[Competition]:
    return Competition.objects.filter(deleted_at=None)


def is_finished(competition: Competition) -> bool:
    return Title.objects.filter(competition=competition).exists()


def winners(competition: Competition) -> list[Player]:
    """Nobody until it is finished, and several if the title is shared."""
    titles = Title.objects.filter(competition=competition).select_related("player")
    return [title.player for title in titles.order_by("player__name_key")]


def unfinished_first() -> QuerySet[Competition]:
    """And then the newest."""
    return competitions().order_by(_has_title().asc(), "-pk")


def unfinished() -> QuerySet[Competition]:
    return competitions().filter(~_has_title()).order_by("-pk")


def _has_title() -> Exists:
    return Exists(Title.objects.filter(competition=OuterRef("pk")))


def merges() -> dict[int, int]:
    """Each merged player's key, with that of the player they now are."""
    return merged_into(Player)


def entrants(competition: Competition) -> list[Entrant]:
    """Best seed first. Read `player.current`, which follows merges."""
    found = Entrant.objects.filter(competition=competition)
    return list(found.select_related("player__merged_into").order_by("seed"))


def entries_of(competition: Competition, player: Player) -> list[Entrant]:
    """More than one only after a merge."""
    return [each for each in entrants(competition) if each.player.current == player]


def likely_entrants(most: int, *, but_for: Sequence[int] = ()) -> list[Player]:
    """In order of name. If there are too many, those who last played backgammon are kept."""
    last_played = (
        Subquery(model.objects.filter(player=OuterRef("pk")).values("last_played")[:1])
        for model in (MatchStanding, Standing)
    )
    latest = Coalesce(*last_played).desc(nulls_last=True)
    found = current_players().exclude(pk__in=but_for).order_by(latest, "name_key")
    return sorted(found[:most], key=lambda player: player.sort_key)


def rounds(competition: Competition) -> QuerySet[Round]:
    return Round.objects.filter(competition=competition).order_by("number")


def fixtures(competition: Competition) -> QuerySet[Fixture]:
    return Fixture.objects.filter(competition=competition).order_by("round", "number")


def in_full(some: QuerySet[Fixture]) -> QuerySet[Fixture]:
    """With their players and competition, their round's date as `due`, and `last_round`."""
    own = Round.objects.filter(competition=OuterRef("competition"))
    return some.select_related("competition", "first__membership", "second__membership").annotate(
        due=Subquery(own.filter(number=OuterRef("round")).values("due")),
        last_round=Subquery(own.order_by("-number").values("number")[:1]),
    )


def between(one: object, other: object) -> Q:
    """Matches or fixtures of these two, whoever is named first."""
    return Q(first=one, second=other) | Q(first=other, second=one)


def involving(player: Player) -> Q:
    return Q(first=player) | Q(second=player)


def fixtures_like(match: Match) -> QuerySet[Fixture]:
    """Those with its players and its length, whether or not they are decided."""
    return Fixture.objects.filter(between(match.first_id, match.second_id), length=match.length)


def matches_like(fixture: Fixture) -> QuerySet[Match]:
    """Those with its players and its length, the latest first."""
    pair = between(fixture.first_id, fixture.second_id)
    return results.latest_matches().filter(pair, length=fixture.length)


def filled_by(matches: Sequence[Match]) -> dict[str, Any]:
    """The fixture that each of these fills, if any, in full and by the match's public id."""
    filled = Fixture.objects.filter(match__in=[match.public_id for match in matches])
    return {fixture.match: fixture for fixture in in_full(filled)}


def open_fixtures() -> QuerySet[Fixture]:
    return Fixture.objects.filter(outcome=Outcome.OPEN)


def next_for(player: Player | None, competition: Competition | None = None) -> list[Any]:
    """Their earliest open fixture in each competition, the most pressing first."""
    if player is None:
        return []
    own = open_fixtures().filter(involving(player))
    if competition:
        own = own.filter(competition=competition)
    return sorted(_earliest_in_each(own), key=lambda f: (not f.is_ready, f.due or dt.date.max))


def next_between(one: Player, other: Player, length: int, today: dt.date) -> list[Any]:
    """The fixture in each competition that a match of theirs would fill, were it finished today."""
    own = open_fixtures().filter(
        between(one, other), length=length, competition__starts_on__lte=today
    )
    return _earliest_in_each(own)


def _earliest_in_each(some: QuerySet[Fixture]) -> list[Any]:
    """One for each competition, in full."""
    earliest: dict[int, Any] = {}
    for fixture in in_full(some).order_by("competition", "round", "number"):
        earliest.setdefault(fixture.competition_id, fixture)
    return list(earliest.values())


def in_question(competition: Competition | None = None) -> QuerySet[Match]:
    """The matches that wait for somebody to say which competition they count for."""
    asked = Question.objects.all()
    if competition:
        asked = asked.filter(competition=competition)
    return results.matches().filter(pk__in=asked.values("match")).select_related("first", "second")
