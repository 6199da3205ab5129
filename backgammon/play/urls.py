from django.urls import path

from backgammon.play.views import board

urlpatterns = [
    path("board/<slug:contest_id>/", board.board, name="backgammon_contest"),
    path("board/<slug:contest_id>/moves/", board.moves, name="backgammon_moves"),
    path("board/<slug:contest_id>/why-not/", board.why, name="backgammon_why_not"),
]
