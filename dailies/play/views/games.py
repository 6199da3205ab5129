"""The page on which a puzzle is played. Before Start it holds no board, and a POST is Start."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from dailies.catalogue import Mode
from dailies.models import DAILIES, Placing
from dailies.play import for_you, queries, starting
from dailies.play.finish import title, title_of
from dailies.play.models import PAUSABLE, Attempt
from dailies.play.moves import hint_cost
from dailies.play.state import closes_in
from dailies.play.stats import PuzzleStats
from dailies.play.views import replies
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Difficulty, Puzzle
from dailies.rulebook import Rulebook, could_have_results
from dailies.wording import figure_words
from groups.access.limits import limited
from groups.access.pages import GroupRequest, group_view
from groups.errors import Refused
from groups.models import Role
from groups.ui.wording import day

for_members = group_view(Role.MEMBER, activity=DAILIES)


@dataclass
class Game:
    """What the page shows: an attempt, or else the offer of one."""

    puzzle: Puzzle
    mode: str
    title: str
    date: dt.date | None = None
    attempt: Attempt | None = None
    # Something to know before Start, and why there can be no Start.
    note: str = ""
    refusal: str = ""


def find_puzzle(slug: str) -> Puzzle:
    if slug not in PLAYABLE:
        raise Http404
    return PLAYABLE[slug]


@for_members
def today(request: GroupRequest, puzzle_slug: str) -> HttpResponse:
    """Leads to a dated address, so that a reload after midnight shows the same game."""
    slug = find_puzzle(puzzle_slug).slug
    return redirect(request.group.url("play_daily", slug, request.group.today()))


@for_members
@limited("puzzle")
def daily(request: GroupRequest, puzzle_slug: str, date: dt.date) -> HttpResponse:
    group, puzzle, player = request.group, find_puzzle(puzzle_slug), request.actor.player
    if not could_have_results(date):
        raise Http404
    if request.method == "POST":
        return _start(request, partial(starting.start_daily, group, puzzle, date))
    rulebook = Rulebook(group)
    if attempt := player and queries.daily_of(player, puzzle.slug, date):
        return _resume(request, rulebook, attempt)
    try:
        mode = starting.mode_of_daily(rulebook, puzzle, date)
    except Refused as refusal:
        return _page(request, rulebook, Game(puzzle, Mode.DAILY, day(date), refusal=str(refusal)))
    game = Game(puzzle, mode, title(mode, "", day(date)), date)
    placed = Placing.objects.filter(date=date, puzzle=rulebook.puzzle(puzzle.slug), player=player)
    if mode == Mode.DAILY and placed.exists():
        game.note = "You already have a result for this daily, and the first one stands."
    return _page(request, rulebook, game)


@for_members
@limited("puzzle")
def new_board(request: GroupRequest, puzzle_slug: str, mode: Mode, level: str) -> HttpResponse:
    group, puzzle, player = request.group, find_puzzle(puzzle_slug), request.actor.player
    if level not in list(Difficulty):
        raise Http404
    if request.method == "POST":
        start = partial(starting.start_new_board, group, puzzle, mode, Difficulty(level))
        return _start(request, start)
    like = {"slug": puzzle.slug, "mode": mode, "board__difficulty": level}
    if attempt := player and queries.unfinished(player, **like):
        return redirect(attempt)
    rulebook, game = Rulebook(group), Game(puzzle, mode, title(mode, level))
    if player and mode == Mode.PRACTICE and (own := rulebook.puzzle(puzzle.slug)):
        best = PuzzleStats(rulebook, player, own).practice(level).best
        game.note = f"Your best at {level} is {figure_words(own.measure, best)}." if best else ""
    return _page(request, rulebook, game)


@for_members
@limited("puzzle")
def picked(request: GroupRequest, puzzle_slug: str) -> HttpResponse:
    group, puzzle, player = request.group, find_puzzle(puzzle_slug), request.actor.player
    if request.method == "POST":
        return _start(request, partial(starting.start_for_you, group, puzzle))
    rulebook, game = Rulebook(group), Game(puzzle, Mode.FOR_YOU, "For You")
    if player:
        try:
            pick = for_you.pick_of(rulebook, player, puzzle)
        except Refused as refusal:
            game.refusal = str(refusal)
        else:
            if pick.attempt:
                return redirect(pick.attempt)
            game.title, game.note = title(game.mode, pick.difficulty), pick.reason
    return _page(request, rulebook, game)


@for_members
def show_attempt(request: GroupRequest, attempt_id: str) -> HttpResponse:
    """Somebody else's leads to its result, so that a copied address is still of use."""
    attempt = get_object_or_404(queries.attempts(), public_id=attempt_id)
    if attempt.player.current != request.actor.player:
        return redirect(attempt.result or request.group.url("play_puzzle", attempt.slug))
    return _resume(request, Rulebook(request.group), attempt)


def _start(request: GroupRequest, start: Callable[..., Attempt]) -> HttpResponse:
    try:
        return replies.reply(request, start(by=request.actor))
    except Refused as refusal:
        return replies.refusal(refusal)


def _resume(request: GroupRequest, rulebook: Rulebook, attempt: Attempt) -> HttpResponse:
    game = Game(attempt.puzzle, attempt.mode, title_of(attempt), attempt.board.date, attempt)
    return _page(request, rulebook, game)


def _page(request: GroupRequest, rulebook: Rulebook, game: Game) -> HttpResponse:
    puzzle, player = game.puzzle, request.actor.player
    # Once there is an attempt, its state says when the day closes.
    offered_day = game.date if game.mode == Mode.DAILY and not game.attempt else None
    context = {
        "game": game,
        "puzzle": puzzle,
        "has_clock": puzzle.is_timed and game.mode != Mode.JUST_FOR_FUN,
        "may_pause": puzzle.is_timed and game.mode in PAUSABLE,
        "hint_cost": hint_cost(rulebook, puzzle.slug, game.mode),
        "is_first_visit": not Attempt.objects.filter(player=player, slug=puzzle.slug).exists(),
        "opening": {
            "state": game.attempt and replies.state_with_finish(request, game.attempt),
            "closesIn": offered_day and closes_in(request.group, offered_day, timezone.now()),
        },
    }
    return render(request, "dailies/play/game.html", context)
