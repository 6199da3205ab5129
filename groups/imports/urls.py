from django.urls import include, path

from groups.imports.models import GAME, PLAYER
from groups.imports.views import drafts, pages

_one = [
    path("", pages.detail, name="import_detail"),
    path("progress/", pages.progress, name="import_progress"),
    path("undo/", pages.undo, name="import_undo"),
    path("files/", drafts.add_files, name="import_add_files"),
    path("files/<slug:upload_id>/", drafts.questions, name="import_questions"),
    path("files/<slug:upload_id>/remove/", drafts.remove_file, name="import_remove_file"),
    path("players/", drafts.names, {"kind": PLAYER}, name="import_players"),
    path("games/", drafts.names, {"kind": GAME}, name="import_games"),
    path("guests/", drafts.guests, name="import_guests"),
    path("check/", drafts.check, name="import_check"),
    path("confirm/", drafts.confirm, name="import_confirm"),
    path("cancel/", drafts.cancel, name="import_cancel"),
]

urlpatterns = [
    path("import/", pages.upload, name="import"),
    path("import/<slug:activity>.csv", pages.template, name="import_template"),
    path("import/<slug:import_id>/", include(_one)),
]
