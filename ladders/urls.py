from django.urls import path

from ladders.views import games, nights, players

urlpatterns = [
    path("nights/", nights.index, name="nights"),
    path("nights/<date:date>/", nights.night, name="night"),
    path("plays/<slug:play_id>/", nights.play, name="play"),
    path("ratings/", players.ratings, name="ratings"),
    path("games/", games.index, name="games"),
    path("games/<slug:game_id>/", games.game, name="game"),
]
