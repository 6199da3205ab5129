from django.urls import include, path

from seasons.views import managing, tables

a_season = [
    path("", tables.season, name="season"),
    path("card.png", tables.card, name="season_card"),
    path("revisions/", tables.revisions, name="revisions"),
    path("revisions/<int:number>/", tables.season, name="revision"),
    path("revisions/<int:number>/card.png", tables.card, name="revision_card"),
    path("players/<slug:player_id>/", tables.points, name="season_points"),
    path("name/", managing.name, name="name_season"),
    path("end/", managing.end, name="end_season"),
]

urlpatterns = [
    path("seasons/", tables.season, name="league"),
    path("seasons/hall-of-fame/", tables.hall_of_fame, name="hall_of_fame"),
    path("seasons/all-time/", tables.all_time, name="all_time_league"),
    path("seasons/schedule/", managing.schedule, name="season_schedule"),
    path("seasons/<date:date>/", include(a_season)),
]
