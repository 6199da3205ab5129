from django.urls import path

from groups.nights.live.late import views as late_views
from groups.nights.live.table import views as table_views
from groups.nights.live.views import finishing, sheets, syncing

urlpatterns = [
    path("", sheets.unfinished, name="sheets"),
    path("start/", sheets.start, name="start_sheet"),
    path("worker.js", syncing.worker, name="sheet_worker"),
    path("<slug:sheet_id>/", sheets.show, name="sheet"),
    path("<slug:sheet_id>/sync/", syncing.sync, name="sync_sheet"),
    path("<slug:sheet_id>/table/", table_views.table, name="sheet_table"),
    path("<slug:sheet_id>/finish/", finishing.finish, name="finish_sheet"),
    path("<slug:sheet_id>/phones/", finishing.phones, name="sheet_phones"),
    path("<slug:sheet_id>/late/", late_views.late_taps, name="late_taps"),
    path("<slug:sheet_id>/abandon/", sheets.abandon_or_reopen, name="abandon_sheet"),
    path(
        "<slug:sheet_id>/reopen/", sheets.abandon_or_reopen, {"reopen": True}, name="reopen_sheet"
    ),
]
