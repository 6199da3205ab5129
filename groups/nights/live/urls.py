from django.urls import path

from groups.nights.live import views
from groups.nights.live.late import views as late_views
from groups.nights.live.table import views as table_views

urlpatterns = [
    path("", views.unfinished, name="sheets"),
    path("start/", views.start, name="start_sheet"),
    path("worker.js", views.worker, name="sheet_worker"),
    path("<slug:sheet_id>/", views.show, name="sheet"),
    path("<slug:sheet_id>/sync/", views.sync, name="sync_sheet"),
    path("<slug:sheet_id>/table/", table_views.table, name="sheet_table"),
    path("<slug:sheet_id>/finish/", views.finish, name="finish_sheet"),
    path("<slug:sheet_id>/phones/", views.phones, name="sheet_phones"),
    path("<slug:sheet_id>/late/", late_views.late_taps, name="late_taps"),
    path("<slug:sheet_id>/abandon/", views.abandon_or_reopen, name="abandon_sheet"),
    path("<slug:sheet_id>/reopen/", views.abandon_or_reopen, {"reopen": True}, name="reopen_sheet"),
]
