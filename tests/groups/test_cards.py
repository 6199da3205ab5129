from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFont

from groups import lettering
from groups.cards import LEFT, RIGHT, Card, Row, draw_card
from groups.lettering import HEADING, TEXT, Pen, covers, drawable

ROWS = tuple(Row(str(n), f"Player {n}", str(50 - n)) for n in range(1, 8))


def picture(**fields):
    return Image.open(BytesIO(draw_card(Card(**{"title": "Autumn"} | fields)))).convert("RGB")


def changed(one, other):
    """Where two cards differ by more than their palettes do."""
    return ImageChops.difference(one, other).point(lambda gap: 255 * (gap > 48)).getbbox()


def test_a_card_is_a_png_that_shows_up_to_five_rows():
    cards = [picture(rows=ROWS[:count]) for count in range(8)]
    assert draw_card(Card(title="Autumn")).startswith(b"\x89PNG")
    assert {card.size for card in cards} == {(1200, 630)}
    assert len({card.tobytes() for card in cards[:6]}) == 6
    assert not changed(cards[5], cards[7])


@pytest.mark.parametrize("long", ["W" * 5000, "Жук and\nŁucja " * 40])
def test_long_text_stays_inside_the_margins(long):
    full = picture(
        title=long, eyebrow=long, subtitle=long, footnote=long, rows=(Row(long, long, long),) * 5
    )
    left, top, right, bottom = changed(full, picture(rows=ROWS))
    assert LEFT - 4 <= left < right <= RIGHT + 4
    assert 40 < top < bottom < 590


@pytest.mark.parametrize(
    ("given", "drawn"),
    [
        ("Łucja Жукова", "Łucja Жукова"),
        ("Zoe\u0308", "Zoë"),
        ("Sam 🎲👨\u200d👩\u200d👧 B", "Sam B"),
        ("Li 李明", "Li …"),
        ("𝓐𝓵", "Al"),
        ("a\x00\u202eb\nc", "ab c"),
        ("李明", "A player"),
        ("🎲", "A player"),
    ],
)
def test_only_what_the_font_has_is_drawn(given, drawn):
    assert drawable(given, instead="A player") == drawn


def test_no_part_of_a_card_draws_a_box_for_an_emoji():
    def card(text):
        fields = dict.fromkeys(("title", "eyebrow", "subtitle", "footnote"), text)
        return picture(**fields, rows=(Row(text, text, text),))

    assert not changed(card("A🎲"), card("A"))


def test_the_heading_face_knows_what_it_lacks():
    assert covers(HEADING, "Łucja Жукова 2026")
    assert not covers(HEADING, "李")


def test_text_wraps_at_spaces_and_ends_in_an_ellipsis():
    pen = Pen(TEXT, 30)
    room = pen.width("Ticket to Ride") + 1
    assert pen.wrap("Ticket to Ride Europe", room, 2) == ["Ticket to Ride", "Europe"]
    (line,) = pen.wrap("Ticket to Ride Europe", room, 1)
    assert line.endswith("…")
    assert pen.width(line) <= room


def test_a_card_is_drawn_where_pillow_has_no_text_shaping(monkeypatch):
    def basic(face, size):
        return ImageFont.truetype(
            lettering.FONTS / face, size, layout_engine=ImageFont.Layout.BASIC
        )

    monkeypatch.setattr(lettering, "_font", basic)
    assert changed(picture(title="2026"), picture(title="2027"))
