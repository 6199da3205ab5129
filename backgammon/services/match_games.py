"""Rewrites a match's games, so that each keeps its own date and its place within that day."""

import datetime as dt
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache, partial
from itertools import pairwise, takewhile

from django.db.models import F
from django.utils import timezone

from backgammon.inputs import GameIdentity, MatchGame
from backgammon.models import Game, Match
from backgammon.review.keeping import keep_sides
from backgammon.services.common import check_date
from groups.errors import Refused
from groups.models import Change
from groups.ui.wording import day
from groups.writes.ordering import next_order
from groups.writes.writing import Write

_REWRITTEN = ("date", "order", "winner", "loser", "result", "cube", "deleted_at")

# Games by public id, each with its date and order, as in a match's snapshot.
Places = dict[str, tuple[str, int]]


def new_game(write: Write) -> Game:
    """A game to add to a match. Its source is its own, whatever the match's is."""
    return Game(group=write.group, recorded_by=write.by.user, source=write.by.source)


def set_match_game_facts(game: Game, match: Match, facts: MatchGame) -> None:
    game.match, game.result, game.cube = match, str(facts.result), facts.cube
    game.winner, game.loser = match.players[facts.winner], match.players[1 - facts.winner]


def identify(
    stored: Sequence[Game],
    was: Sequence[MatchGame],
    played: Sequence[MatchGame],
    identities: Sequence[GameIdentity],
) -> list[Game | None]:
    """The stored game that each corrected one is, or None if it is new.

    `was` is how the stored games went. With no ids, they are told by what has not changed.
    """
    if any(identity.id for identity in identities):
        by_id = {game.public_id: game for game in stored}
        return [by_id.pop(identity.id, None) for identity in identities]
    if len(played) == len(stored):
        return [*stored]
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(was, played, strict=False))))
    found: list[Game | None] = [*stored[:same]]
    differences = SequenceMatcher(None, was[same:], played[same:], autojunk=False)
    for _, start, end, new_start, new_end in differences.get_opcodes():
        wanted = new_end - new_start
        found += [*stored[same + start : same + end], *[None] * wanted][:wanted]
    return found


def rewrite_games(
    write: Write,
    match: Match,
    played: Sequence[MatchGame],
    dates: Sequence[dt.date | None],
    kept: Sequence[Game | None],
    *,
    last_day: dt.date,
) -> None:
    """Make `played` the match's games. `kept` says which stored game each is.

    A game with no date in `dates` keeps its own, unless that was the match's `last_day`.
    """
    history = _past_places(match)
    stored = Game.objects.filter(match=match)
    removed = list(stored.exclude(deleted_at=None).order_by("date", "order"))
    stored.filter(deleted_at=None).update(deleted_at=timezone.now())
    found = _restore_removed(match, played, dates, kept, removed)
    days = _days(match, found, dates, last_day, history)
    _check_days(write, match, days)
    games = [game or new_game(write) for game in found]
    _place(games, days, history)
    for game, facts in zip(games, played, strict=True):
        set_match_game_facts(game, match, facts)
        game.deleted_at = None
    keep_sides([game for game in games if game.pk])
    Game.objects.bulk_update([game for game in games if game.pk], _REWRITTEN)
    Game.objects.bulk_create([game for game in games if not game.pk])


def _past_places(match: Match) -> list[tuple[str, Places]]:
    """The match's date and its games' places before each correction, the latest first."""
    changes = Change.objects.filter(subject=match.public_id, verb="corrected").order_by("-id")
    befores = changes.values_list("before", flat=True)
    return [(before["date"], before.get("places", {})) for before in befores if before]


def _restore_removed(
    match: Match,
    played: Sequence[MatchGame],
    dates: Sequence[dt.date | None],
    kept: Sequence[Game | None],
    removed: list[Game],
) -> list[Game | None]:
    """A game that was removed, and is now put back where it was, is the same game."""
    found = [*kept]
    for number, facts in enumerate(played):
        if found[number] or not removed:
            continue
        earlier = next(filter(None, reversed(found[:number])), None)
        later = next(filter(None, found[number:]), None)
        date = dates[number] or (None if later else match.date)
        for game in removed:
            if (
                match.played([game]) == [facts]
                and date in (None, game.date)
                and (not earlier or earlier.place < game.place)
                and (not later or game.place < later.place)
            ):
                found[number] = game
                removed.remove(game)
                break
    return found


def _days(
    match: Match,
    games: Sequence[Game | None],
    dates: Sequence[dt.date | None],
    last_day: dt.date,
    history: list[tuple[str, Places]],
) -> list[dt.date]:
    """Each game's date. A new game that is given none was played on the same day as the next."""
    # Two days' games that a wrong date ran together part again when it is put right.
    on_new_date = next((places for date, places in history if date == str(match.date)), {})
    before_last_day = next((places for date, places in history if date != str(last_day)), {})
    days: list[dt.date] = []
    for game, date in reversed(list(zip(games, dates, strict=True))):
        following = days[-1] if days else match.date
        if date or not game:
            days.append(date or following)
        elif game.date != last_day or match.date == last_day:
            days.append(game.date)
        elif place := on_new_date.get(game.public_id):
            days.append(min(dt.date.fromisoformat(place[0]), following))
        elif (place := before_last_day.get(game.public_id)) and place[0] == str(last_day):
            days.append(min(last_day, following))
        else:
            days.append(following)
    return days[::-1]


def _check_days(write: Write, match: Match, days: Sequence[dt.date]) -> None:
    for number, date in enumerate(days, 1):
        check_date(write, date)
        if date > match.date:
            raise Refused(
                f"Game {number} was played on {day(date)}, so the match cannot have ended before "
                "then. If that is wrong too, change the game's own date.",
                field="date",
            )
    for number, (date, following) in enumerate(pairwise(days), 1):
        if following < date:
            raise Refused(
                f"Game {number + 1} is dated {day(following)}, which is before game {number}."
            )


def _place(
    games: Sequence[Game], days: Sequence[dt.date], history: list[tuple[str, Places]]
) -> None:
    """Give each game its date and an order, moving none that can stay where it is.

    The rest take the order that they last had on that date, if it fits among the match's other
    games. Failing that, they go just before the match's next game, or at the end of the day.
    """
    settled: list[Game] = []
    for game, date in zip(games, days, strict=True):
        if game.pk and game.date == date and (not settled or settled[-1].place < game.place):
            settled.append(game)
    end_of = cache(partial(next_order, Game))
    for number, (game, date) in enumerate(zip(games, days, strict=True)):
        if game.pk and game in settled:
            continue
        floor = max((each.order for each in games[:number] if each.date == date), default=0)
        later = (each for each in games[number + 1 :] if each.pk and each in settled)
        ceiling = next((each.order for each in later if each.date == date), None)
        once = _last_order(game, date, history)
        if once and floor < once <= (ceiling or once):
            game.order = once
        else:
            game.order = ceiling or max(end_of(date), floor + 1)
        game.date = date
        if game.order < end_of(date):
            _make_room(game, settled)
            end_of.cache_clear()


def _last_order(game: Game, date: dt.date, history: list[tuple[str, Places]]) -> int | None:
    held = (places[game.public_id] for _, places in history if game.public_id in places)
    return next((order for then, order in held if then == date.isoformat()), None)


def _make_room(game: Game, settled: Sequence[Game]) -> None:
    """If the game's order is taken, move that game and the rest of the day along by one."""
    others = Game.objects.filter(date=game.date).exclude(public_id=game.public_id)
    if others.filter(order=game.order).exists():
        others.filter(order__gte=game.order).update(order=F("order") + 1)
        for each in settled:
            each.order += each.date == game.date and each.order >= game.order
