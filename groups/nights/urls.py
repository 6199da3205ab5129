from django.urls import path

from groups.nights.views import complexities, games, plays

urlpatterns = [
    path("record/", plays.record, name="record_play"),
    path("plays/<slug:play_id>/correct/", plays.correct, name="correct_play"),
    path("plays/<slug:play_id>/move/<int:position>/", plays.move, name="move_play"),
    path("games/complexity/", complexities.edit, name="set_complexities"),
    path("games/add/", games.edit, name="add_game"),
    path("games/<slug:game_id>/edit/", games.edit, name="edit_game"),
    path("games/<slug:game_id>/delete/", games.delete, name="delete_game"),
    path("games/<slug:game_id>/merge/", games.merge, name="merge_game"),
    path("games/<slug:game_id>/unmerge/", games.unmerge, name="unmerge_game"),
]
