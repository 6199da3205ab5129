"""The health check and the web app manifest."""

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import never_cache

from groups.outages import check_room, outage_behind

# With less room than this, the disk is as good as full.
SPARE_BYTES = 2**20


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """It takes no lock, so a site that is only busy is healthy."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        check_room(SPARE_BYTES)
    except DatabaseError as error:
        reason = outage_behind(error) or "The database does not answer."
        return HttpResponse(f"{reason}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def manifest(request: HttpRequest) -> HttpResponse:
    """Lets a phone add the site to its home screen."""
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "Tabletopper",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6efe0",
        "theme_color": "#1d5647",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
