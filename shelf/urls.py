from django.urls import path

from shelf.views import choosing, games

urlpatterns = [
    path("games/", games.shelf, name="games"),
    path("games/shelve/", games.add, name="shelve_game"),
    path("games/<slug:game_id>/box/", games.edit, name="edit_box"),
    path("games/<slug:game_id>/own/", games.own, name="own_game"),
    path("plans/<slug:plan_id>/what-to-play/", choosing.refresh, name="what_to_play"),
    path("plans/<slug:plan_id>/vote/", choosing.vote, name="vote_for_game"),
]
