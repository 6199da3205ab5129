from django.contrib import admin
from django.contrib.auth.models import Group as PermissionGroup
from django.urls import include, path

from config import views
from groups import urls as groups
from groups.nights.planning import urls as planning
from groups.notices import urls as notices

admin.autodiscover()
admin.site.unregister(PermissionGroup)  # nothing to do with the groups that play


# Addresses are tried in order, so those of games in play come first.
inside_a_group = [
    path("live/", include("groups.nights.live.urls")),
    path("puzzles/", include("dailies.urls")),
    path("backgammon/", include("backgammon.play.urls")),
    path("backgammon/", include("backgammon.urls")),
    path("", include(groups.inside_a_group)),
    path("", include("groups.imports.urls")),
    path("", include("groups.nights.urls")),
    path("", include(planning.inside_a_group)),
    path("", include(notices.inside_a_group)),
    path("", include("shelf.urls")),
    path("", include("ladders.urls")),
    path("", include("seasons.urls")),
    path("", include("badges.year.urls")),
    path("tokens/", include("groups.api.urls")),
    path("badges/", include("badges.urls")),
]

urlpatterns = [
    path("g/<slug:slug>/", include(inside_a_group)),
    path("", include(groups.site_wide)),
    path("", include(planning.site_wide)),
    path("", include(notices.site_wide)),
    path("api/v1/", include("config.api")),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("healthz", views.healthz, name="healthz"),
]
