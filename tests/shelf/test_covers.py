from defusedxml.ElementTree import fromstring

from shelf.covers import PALETTES, cover_of
from tests.shelf.factories import shelve


def luminance(colour):
    parts = [int(colour[n : n + 2], 16) / 255 for n in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_a_name_has_one_cover_whatever_its_case():
    assert cover_of("Azul") == cover_of("AZUL") != cover_of("Azul 2")


def test_covers_are_well_formed_small_and_varied():
    pictures = {cover_of(f"Game {number}").picture for number in range(200)}
    assert len(pictures) == 200
    assert all(len(fromstring(f"<svg>{picture}</svg>")) > 3 for picture in pictures)
    assert max(map(len, pictures)) < 4000


def test_the_title_stands_out_from_every_ground():
    title = luminance("#fbf3df")
    assert min((title + 0.05) / (luminance(each.ground) + 0.05) for each in PALETTES) >= 7


def test_the_title_is_text_that_finds_its_own_direction(group, as_member):
    game = shelve(group, "طاولة <b>")
    for url in (group.url("games"), game.get_absolute_url()):
        assert 'dir="auto">طاولة &lt;b&gt;</span>' in as_member.get(url).text
