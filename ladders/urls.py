from django.urls import path

from ladders.views import games, nights, players, scoring

urlpatterns = [
    path("nights/", nights.index, name="nights"),
    path("nights/<date:date>/", nights.night, name="night"),
    path("plays/<slug:play_id>/", nights.play, name="play"),
    path("ratings/", players.ratings, name="ratings"),
    path("nights/<date:date>/recap/", nights.recap, name="recap"),
    path("nights/<date:date>/card.png", nights.card, name="night_card"),
    path("players/<slug:player_id>/plays/", players.plays, name="player_plays"),
    path("players/<slug:player_id>/games/", players.games, name="player_games"),
    path("ratings/head-to-head/", players.head_to_head, name="head_to_head"),
    path("scoring/", scoring.how_it_works, name="scoring"),
    path("games/<slug:game_id>/", games.game, name="game"),
]
