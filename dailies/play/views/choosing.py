"""The pages from which a puzzle and a mode are chosen, and a player's page for a puzzle."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from dailies.forms.results import date_in
from dailies.models import DAILIES, Puzzle
from dailies.play import for_you
from dailies.play.catch_up import Month
from dailies.play.stats import PuzzleStats
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Difficulty
from dailies.rulebook import Rulebook
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Player, Role
from groups.views.finding import about_a_player


@group_view(PUBLIC, activity=DAILIES)
def modes(request: GroupRequest) -> HttpResponse:
    rulebook, player = Rulebook(request.group), request.actor.player
    context = {
        "picks": for_you.picks(rulebook, player) if player else [],
        "puzzles": PLAYABLE.values(),
        "with_dailies": {each.slug for each in rulebook.puzzles if rulebook.periods[each.pk]},
        "difficulties": list(Difficulty),
    }
    return render(request, "dailies/play/modes.html", context)


@group_view(Role.MEMBER, activity=DAILIES)
def catch_up(request: GroupRequest, puzzle_slug: str) -> HttpResponse:
    rulebook = Rulebook(request.group)
    puzzle = rulebook.puzzle(puzzle_slug)
    if puzzle is None or puzzle.slug not in PLAYABLE:
        raise Http404
    date = date_in(request.GET.get("date")) or request.group.today()
    context = {"month": Month(rulebook, request.actor.player, puzzle, date), "puzzle": puzzle}
    return render(request, "dailies/play/catch_up.html", context)


@group_view(PUBLIC, activity=DAILIES)
@about_a_player
def puzzle_stats(request: GroupRequest, player: Player, puzzle_slug: str) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, slug=puzzle_slug)
    stats = PuzzleStats(Rulebook(request.group), player, puzzle)
    context = {"player": player, "puzzle": puzzle, "stats": stats}
    return render(request, "dailies/play/stats.html", context)
