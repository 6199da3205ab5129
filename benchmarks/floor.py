"""The baseline for pages: a bare signed-in view, with a 40 by 8 table from one query."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path
from django_scopes import scopes_disabled

from config import urls
from ladders.models import Standing

COLUMNS = ("id", "player", "rating", "peak", "units", "plays", "wins", "group")
TABLE = engines["django"].from_string(
    "<table>{% for row in rows %}<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>"
    "{% endfor %}</table>"
)


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    with scopes_disabled():
        return HttpResponse(TABLE.render({"rows": Standing.objects.values_list(*COLUMNS)[:40]}))


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
