from django.contrib import admin
from django.contrib.auth.models import Group as PermissionGroup
from django.http import HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt

from config import views
from groups import urls as groups

admin.autodiscover()
admin.site.unregister(PermissionGroup)  # nothing to do with the groups that play


@csrf_exempt  # it knows callers by their tokens, never by cookies
def api(request: HttpRequest, address: str) -> HttpResponse:
    """Not `include`d, or every command that prints a link would wait for ninja and pydantic."""
    from config.api import answer

    return answer(request, address)


inside_a_group = [
    path("", include(groups.inside_a_group)),
    path("", include("groups.imports.urls")),
    path("", include("groups.nights.urls")),
    path("", include("ladders.urls")),
    path("", include("seasons.urls")),
    path("tokens/", include("groups.api.urls")),
    path("badges/", include("badges.urls")),
    path("live/", include("groups.nights.live.urls")),
    path("puzzles/", include("dailies.urls")),
    path("backgammon/", include("backgammon.urls")),
]

urlpatterns = [
    path("", include(groups.site_wide)),
    path("g/<slug:slug>/", include(inside_a_group)),
    re_path(r"^api/v1/(?P<address>.*)$", api, name="api"),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("healthz", views.healthz, name="healthz"),
]
