import re
from xml.etree import ElementTree

import pytest

from badges.medals import draw
from badges.medals.emblems import EMBLEMS
from badges.medals.metals import TONES
from badges.medals.shapes import SHAPES
from scoring.badges import BY_SLUG


@pytest.mark.parametrize("slug", BY_SLUG)
def test_a_medal_is_a_small_document_that_needs_nothing_else(slug):
    svg = draw(slug)
    root = ElementTree.fromstring(svg)
    ids = [element.get("id") for element in root.iter() if element.get("id")]
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert sorted(set(re.findall(r'(?:href="|url\()#?([^")]+)', svg))) == sorted(ids)
    assert not re.search("style|<text|<script|<image", svg)
    assert len(svg) < 12_000


def test_no_two_medals_share_an_emblem_and_no_two_families_a_shape():
    assert len({EMBLEMS[slug] for slug in BY_SLUG}) == 26
    assert len({SHAPES[badge.family].outline for badge in BY_SLUG.values()}) == 10


def test_a_medal_is_struck_in_its_own_metal_alone():
    for slug, badge in BY_SLUG.items():
        assert [metal for metal, tones in TONES.items() if tones.body in draw(slug)] == [
            badge.metal
        ]


def test_an_unknown_slug_has_no_medal():
    with pytest.raises(KeyError):
        draw("plays-2")
