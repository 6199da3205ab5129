from django.urls import path

from dailies.catalogue import Mode
from dailies.play.views import choosing, games, moves

urlpatterns = [
    path("play/", choosing.modes, name="puzzle_modes"),
    path("play/<slug:puzzle_slug>/", games.today, name="play_puzzle"),
    path("play/<slug:puzzle_slug>/<date:date>/", games.daily, name="play_daily"),
    path("play/<slug:puzzle_slug>/catch-up/", choosing.catch_up, name="catch_up"),
    path("play/<slug:puzzle_slug>/for-you/", games.picked, name="play_for_you"),
    path(
        "play/<slug:puzzle_slug>/practice/<slug:level>/",
        games.new_board,
        {"mode": Mode.PRACTICE},
        name="practise",
    ),
    path(
        "play/<slug:puzzle_slug>/just-for-fun/<slug:level>/",
        games.new_board,
        {"mode": Mode.JUST_FOR_FUN},
        name="play_for_fun",
    ),
    path("attempts/<slug:attempt_id>/", games.show_attempt, name="attempt"),
    path("attempts/<slug:attempt_id>/moves/", moves.moves, name="attempt_moves"),
    path(
        "all-time/<slug:player_id>/puzzle/<str:puzzle_slug>/",
        choosing.puzzle_stats,
        name="player_puzzle",
    ),
]
