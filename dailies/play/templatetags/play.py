"""The playable puzzles' parts of other pages."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString

from dailies.models import DailyResult
from dailies.play import queries
from dailies.play.state import position
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Puzzle
from dailies.rulebook import Rulebook
from groups.ui.fragments import fragment

register = template.Library()


@register.filter
def playable(slug: str) -> Puzzle | None:
    return PLAYABLE.get(slug)


@register.filter
def picture(puzzle: Puzzle) -> SafeString:
    markup = SafeString(puzzle.picture)  # our own, from the puzzle's module
    return format_html(
        '<svg class="picture" viewBox="0 0 48 48" aria-hidden="true">{}</svg>', markup
    )


@register.filter
def picture_symbol(puzzle: Puzzle) -> SafeString:
    """For a page that shows the picture many times, each with `<use>`."""
    markup = '<symbol id="picture-{}" viewBox="0 0 48 48">{}</symbol>'
    return format_html(markup, puzzle.slug, SafeString(puzzle.picture))


@register.filter
def module(puzzle: Puzzle) -> str:
    return static(f"js/dailies/puzzles/{puzzle.slug}.js")


@register.filter
def example(puzzle: Puzzle) -> SafeString:
    shown = {"clues": puzzle.example.clues, "progress": puzzle.example.progress}
    unused = {"lights": None, "solution": None, "isSolved": False, "most": None}
    return _still(puzzle, shown | unused)


@register.simple_tag(takes_context=True)
def replay(context: template.Context, result: DailyResult) -> SafeString:
    """The guesses or the finished grid behind a played result, under the spoiler rule."""
    attempt = queries.attempt_behind(result)
    if attempt is None:
        return SafeString()
    drawing = answer = ""
    if queries.may_see(context["actor"], attempt, Rulebook(context["group"])):
        drawing = _still(attempt.puzzle, position(attempt))
        answer = attempt.puzzle.answer(attempt.board.board)
    values = {"attempt": attempt, "drawing": drawing, "answer": answer}
    return fragment(context, "dailies/play/replay.html", **values)


def _still(puzzle: Puzzle, shown: object) -> SafeString:
    """A position that stills.js draws, and nobody can play."""
    markup = '<div class="puzzle still" data-still="{}">{}</div>'
    return format_html(markup, module(puzzle), json_script(shown))
