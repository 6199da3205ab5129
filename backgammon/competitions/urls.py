from django.urls import include, path

from backgammon.competitions.views import browsing, entering, organising

of_a_competition = [
    path("", browsing.competition, name="competition"),
    path("card.png", browsing.card, name="competition_card"),
    path("rounds/<int:round_>/<int:number>/", browsing.fixture, name="competition_fixture"),
    path("change/", organising.change, name="change_competition"),
    path("start/", organising.start, name="start_competition"),
    path("delete/", organising.delete, {"deleting": True}, name="delete_competition"),
    path("restore/", organising.delete, {"deleting": False}, name="restore_competition"),
    path("walkover/", organising.walkover, name="give_walkover"),
    path("sign-up/", entering.sign_up, name="competition_sign_up"),
    path("entrants/", entering.entrant_list, name="competition_entrants"),
    path("entrants/<slug:player_id>/withdraw/", entering.withdraw, name="withdraw_entrant"),
    path("entrants/<slug:player_id>/reinstate/", entering.reinstate, name="reinstate_entrant"),
]

urlpatterns = [
    path("", browsing.competitions, name="competitions"),
    path("new/", organising.new, name="new_competition"),
    path("matches/<slug:match_id>/", organising.choose, name="choose_competition"),
    path("<slug:competition_id>/", include(of_a_competition)),
]
