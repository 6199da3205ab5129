"""The draw, which seeds the entrants, makes the rounds and starts a competition."""

import datetime as dt
import secrets

from django.utils import timezone

from backgammon.competitions import notices, queries
from backgammon.competitions.models import Competition, Entrant, Round, Seeding
from backgammon.competitions.services.common import log, settle, snapshot
from backgammon.inputs import LONGEST_MATCH
from backgammon.models import MatchStanding, Standing
from groups.errors import Refused
from groups.models import Player
from groups.writes.writing import Write
from scoring import elo, fibs, pairings


def draw(write: Write, competition: Competition) -> None:
    entrants: dict[Player, Entrant] = {}
    for each in queries.entrants(competition):
        if entrants.setdefault(each.player.current, each) != each:
            each.delete()  # merged since signing up
    if len(entrants) < 2:
        raise Refused("A competition needs at least two entrants.", field="players")
    if competition.seeding == Seeding.DRAW:
        competition.draw_key = secrets.token_hex(8)
    seeded = _seeded(competition, [*entrants])
    for seed, player in enumerate(seeded, 1):
        entrants[player].seed = seed
    Entrant.objects.bulk_update(entrants.values(), ["seed"])
    Round.objects.bulk_create(_rounds(competition, len(seeded)))
    competition.drawn_at = competition.starts_at = timezone.now()
    if competition.starts_on:
        competition.starts_at = dt.datetime.combine(
            competition.starts_on, dt.time.min, write.group.zone
        )
    competition.starts_on = competition.starts_on or write.group.today()
    competition.version += 1
    competition.save()
    seeds = [player.public_id for player in seeded]
    log(write, competition, "started", players=seeds, **snapshot(competition))
    settle(write)
    notices.tell_of_draw(competition, seeded, write.by)


def _seeded(competition: Competition, players: list[Player]) -> list[Player]:
    if competition.seeding == Seeding.DRAW:
        by_id = {player.public_id: player for player in players}
        return [by_id[each] for each in pairings.drawn_order(competition.draw_key, by_id)]
    if competition.seeding == Seeding.RATING:
        matches, games = (
            dict(model.objects.filter(player__in=players).values_list("player", "rating"))
            for model in (MatchStanding, Standing)
        )
        return sorted(
            players,
            key=lambda p: (-matches.get(p.pk, fibs.START), -games.get(p.pk, elo.START), p.name_key),
        )
    return players


def _rounds(competition: Competition, size: int) -> list[Round]:
    if competition.is_knockout:
        count = pairings.knockout_rounds(size)
    else:
        count = pairings.round_robin_rounds(size, twice=competition.twice)
    first_due, apart = competition.first_due, dt.timedelta(days=competition.round_days)
    return [
        Round(
            group=competition.group,
            competition=competition,
            number=earlier + 1,
            length=min(competition.length + earlier * competition.growth, LONGEST_MATCH),
            due=first_due + earlier * apart if first_due else None,
        )
        for earlier in range(count)
    ]
