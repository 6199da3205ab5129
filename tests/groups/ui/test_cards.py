from io import BytesIO
from unittest.mock import patch

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from groups.ui.cards import LEFT, RIGHT, Card, Row, draw_card
from groups.ui.lettering import HEADING, TEXT, Pen, covers, drawable
from groups.ui.shaping import shape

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


@pytest.mark.parametrize("long", ["W" * 5000, "Жук and\nŁucja " * 40, "李明 محمد 12 דני " * 40])
def test_long_text_stays_inside_the_margins(long):
    full = picture(
        title=long, eyebrow=long, subtitle=long, footnote=long, rows=(Row(long, long, long),) * 5
    )
    left, top, right, bottom = changed(full, picture(rows=ROWS))
    assert LEFT - 4 <= left < right <= RIGHT + 4
    assert 40 < top < bottom < 590


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Łucja Жукова", "Łucja Жукова"),
        ("Zoe\u0308", "Zoë"),
        ("Sam 🎲👨\u200d👩\u200d👧 B", "Sam B"),
        ("Li ᏣᎳᎩ", "Li …"),
        ("𝓐𝓵", "Al"),
        ("a\x00\u202eb\nc", "ab c"),
        ("ᏣᎳᎩ", "A player"),
        ("🎲", "A player"),
    ],
)
def test_only_what_the_font_has_is_drawn(typed, drawn):
    assert drawable(typed, instead="A player") == drawn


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


def glyphs(text, **options):
    """The glyphs' names from left to right."""
    line = shape(text, TEXT, 30, **options)
    return [glyph.font.glyph_to_string(glyph.number) for glyph in line.glyphs]


@pytest.mark.parametrize(
    "name", ["李明", "さくら 髙橋", "김민준", "דָּנִי", "علی\u200cرضا", "प्रिया", "น้ำฝน", "Ọ̀ṣun"]
)
def test_names_in_other_scripts_are_drawn_whole(name):
    assert drawable(name) == name
    assert all(glyph.number for glyph in shape(name, TEXT, 30).glyphs)
    assert changed(*(picture(rows=(Row("1", each, "9"),)) for each in (name, "A player")))


def test_every_rows_figure_is_one_size():
    def second_row(first_figure):
        rows = (Row("1", "Ann", first_figure), Row("2", "Bo", "1 pt, −9"))
        with patch.object(Pen, "write", autospec=True) as write:
            draw_card(Card(title="Night", rows=rows))
        return next(call.args[0].size for call in write.mock_calls if "1 pt, −9" in call.args)

    assert (second_row("2 pts, +9"), second_row("12 pts, +16")) == (32, 24)


def test_right_to_left_names_are_reversed_and_their_numbers_are_not():
    assert glyphs("דן 12") == [*glyphs("12 "), *glyphs("ן"), *glyphs("ד")]
    assert glyphs("דן won", left_to_right=True) == [*glyphs("דן"), *glyphs(" won")]
    assert glyphs("דן (b)") == [*glyphs("(b) "), *glyphs("דן")]
    assert glyphs("דן, 7 up", left_to_right=True) == [*glyphs("דן"), *glyphs(", 7 up")]


def test_arabic_letters_are_joined():
    initial_meem, medial_hah, medial_meem, final_dal = "\ufee3\ufea4\ufee4\ufeaa"
    joined = (final_dal, medial_meem, medial_hah, initial_meem)
    assert glyphs("محمد") == [glyphs(form)[0] for form in joined]


def test_a_shortened_name_keeps_each_letter_with_its_marks():
    pen = Pen(TEXT, 30)
    assert {pen.shorten("कि" * 20, room)[-2:] for room in range(80, 140)} == {"ि…"}


@given(st.text(st.characters(max_codepoint=0x31FF), max_size=12))
@example("\N{HANGUL FILLER}")
def test_any_text_can_be_drawn(text):
    assert picture(title=text, subtitle=f"ד{text}", rows=(Row("1", text, ""),)).size == (1200, 630)
