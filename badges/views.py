from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control

from badges import medals, queries
from badges.models import Award
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.nights.models import NIGHTS
from groups.standings.paging import paged
from scoring.badges import BY_SLUG, FAMILIES, PATRON, Badge

MEDAL_CACHE_SECONDS = 30 * 24 * 60 * 60


def _find(slug: str) -> Badge:
    if slug not in BY_SLUG:
        raise Http404
    return BY_SLUG[slug]


@group_view(PUBLIC, activity=NIGHTS)
def index(request: GroupRequest) -> HttpResponse:
    holders, me = queries.holders(), request.actor.player
    families = [(each.name, [holders[badge.slug] for badge in each.badges]) for each in FAMILIES]
    if holders[PATRON.slug].count:
        families.append(("By gift", [holders[PATRON.slug]]))
    context = {
        "families": families,
        "any_held": any(held.count for held in holders.values()),
        "mine": set(Award.objects.filter(player=me).values_list("slug", flat=True)) if me else (),
    }
    return render(request, "badges/index.html", context)


@group_view(PUBLIC, activity=NIGHTS)
def badge(request: GroupRequest, badge_slug: str) -> HttpResponse:
    found = _find(badge_slug)
    page = paged(request, queries.awards_for(found), 30)
    return render(request, "badges/badge.html", {"badge": found, "page": page})


@group_view(PUBLIC, activity=NIGHTS)
def medal(request: GroupRequest, badge_slug: str) -> HttpResponse:
    response = HttpResponse(medals.draw(_find(badge_slug).slug), content_type="image/svg+xml")
    patch_cache_control(response, private=True, max_age=MEDAL_CACHE_SECONDS)
    return response
