"""Share cards over HTTP. `groups/ui/link_preview.html` makes one a page's link preview."""

from django.http import HttpResponse

from groups.access.limits import limited
from groups.access.pages import GroupRequest
from groups.ui.cards import Card, draw_card


@limited("card", methods=("GET", "HEAD"))
def card_response(request: GroupRequest, card: Card) -> HttpResponse:
    return HttpResponse(draw_card(card), content_type="image/png")
