from django.urls import path

from badges.year import views

urlpatterns = [
    path("nights/<int:year>/", views.page, name="year"),
    path("nights/<int:year>/plays/", views.plays, name="year_plays"),
    path("nights/<int:year>/card.png", views.card, name="year_card"),
    path("players/<slug:player_id>/<int:year>/", views.player_page, name="player_year"),
    path(
        "players/<slug:player_id>/<int:year>/plays/", views.player_plays, name="player_year_plays"
    ),
    path(
        "players/<slug:player_id>/<int:year>/card.png", views.player_card, name="player_year_card"
    ),
]
