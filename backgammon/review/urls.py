from django.urls import path

from backgammon.review import views

urlpatterns = [
    path("games/<slug:game_id>/review/", views.review, name="backgammon_review"),
    path("games/<slug:game_id>/review/verdicts/", views.verdicts, name="backgammon_verdicts"),
    path("games/<slug:game_id>/game.mat", views.download_game, name="download_backgammon_game"),
    path("games/<slug:game_id>/all.mat", views.download_series, name="download_backgammon_series"),
]
