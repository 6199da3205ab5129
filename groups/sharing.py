"""Share cards over HTTP. `parts/preview.html` makes one a page's link preview."""

from django.http import HttpResponse

from groups.access import GroupRequest
from groups.cards import Card, draw_card
from groups.limits import limited


@limited("card", methods=("GET", "HEAD"))
def card_response(request: GroupRequest, card: Card) -> HttpResponse:
    return HttpResponse(draw_card(card), content_type="image/png")
