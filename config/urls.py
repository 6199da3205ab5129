from django.urls import include, path

from config import views
from groups import urls as groups

inside_a_group = [
    path("", include(groups.inside_a_group)),
    path("", include("groups.imports.urls")),
    path("", include("groups.nights.urls")),
    path("", include("ladders.urls")),
    path("", include("seasons.urls")),
    path("badges/", include("badges.urls")),
    path("live/", include("groups.nights.live.urls")),
    path("puzzles/", include("dailies.urls")),
    path("backgammon/", include("backgammon.urls")),
]

urlpatterns = [
    path("", include(groups.site_wide)),
    path("g/<slug:slug>/", include(inside_a_group)),
    path("accounts/", include("allauth.account.urls")),
    path("healthz", views.healthz, name="healthz"),
]
