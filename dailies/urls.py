from django.urls import include, path

from dailies.views import pasting, players, results, rules, tables
from scoring.days import Span

urlpatterns = [
    path("", tables.day, name="puzzle_today"),
    path("poll/", tables.poll, name="puzzle_poll"),
    path("day/<date:date>/", tables.day, name="puzzle_day"),
    path("week/", tables.period, {"span": Span.WEEK}, name="puzzle_week"),
    path("week/<date:date>/", tables.period, {"span": Span.WEEK}, name="puzzle_week_of"),
    path("month/", tables.period, {"span": Span.MONTH}, name="puzzle_month"),
    path("month/<date:date>/", tables.period, {"span": Span.MONTH}, name="puzzle_month_of"),
    path("all-time/", tables.all_time, name="puzzle_all_time"),
    path("all-time/<slug:player_id>/", players.stats, name="puzzle_record"),
    path("all-time/<slug:player_id>/results/", players.results, name="puzzle_results"),
    path("help/", tables.help_page, name="puzzle_help"),
    path("paste/", pasting.paste, name="paste_results"),
    path("enter/", results.enter, name="enter_result"),
    path("results/<slug:result_id>/", results.show, name="daily"),
    path("results/<slug:result_id>/correct/", results.correct, name="correct_daily"),
    path("results/<slug:result_id>/add-puzzle/", rules.add_pasted, name="add_pasted_puzzle"),
    path("line-up/", rules.line_up, name="line_up"),
    path("line-up/choose/", rules.choose, name="choose_line_up"),
    path("line-up/cancel/<date:date>/", rules.cancel, name="cancel_line_up_change"),
    path("line-up/own/", rules.add_own, name="add_own_puzzle"),
    path("line-up/rules/", rules.change, name="puzzle_rules"),
    path("line-up/puzzle/<str:puzzle_slug>/", tables.puzzle, name="puzzle"),
    path("", include("dailies.play.urls")),
]
