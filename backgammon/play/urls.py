from django.urls import include, path

from backgammon.play.views import board, challenges, lobby

a_challenge = [
    path("", challenges.page, name="backgammon_challenge_page"),
    path("accept/", challenges.accept, name="backgammon_accept"),
    path("decline/", challenges.decline, name="backgammon_decline"),
    path("withdraw/", challenges.withdraw, name="backgammon_withdraw"),
]

urlpatterns = [
    path("play/", lobby.play, name="backgammon_play"),
    path("play/lists/", lobby.lists, name="backgammon_lists"),
    path("play/computer/", lobby.start, name="backgammon_start"),
    path("play/rematch/<slug:contest_id>/", lobby.rematch, name="backgammon_rematch"),
    path("play/challenge/", challenges.new, name="backgammon_challenge"),
    path("play/challenge/<slug:challenge_id>/", include(a_challenge)),
    path("board/<slug:contest_id>/", board.board, name="backgammon_contest"),
    path("board/<slug:contest_id>/moves/", board.moves, name="backgammon_moves"),
    path("board/<slug:contest_id>/why-not/", board.why, name="backgammon_why_not"),
]
