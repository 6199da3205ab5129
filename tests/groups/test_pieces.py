import io
import json
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.template import Context, Template
from django_scopes import scope
from PIL import Image

from groups.access.actors import OPERATOR
from groups.models import Change, Player, Role
from groups.pieces import PAIRS, Box, Colour, Piece
from groups.services.group_export import export_group, import_group
from groups.services.pieces import choose_piece
from groups.services.players import add_players
from groups.ui import cards, outlines
from groups.writes.change_log import with_descriptions
from tests.factories import MembershipFactory, PlayerFactory
from tests.processes import ROOT
from tests.shelf.test_covers import luminance


def looks():
    return list(Player.objects.order_by("pk").values_list("colour", "piece"))


def assert_all_differ(pairs):
    assert len({colour for colour, _ in pairs}) == len({piece for _, piece in pairs}) == len(pairs)


def test_a_dozen_share_nothing_and_no_pair_repeats_until_all_are_out():
    box = Box()
    dealt = [box.deal() for _ in range(PAIRS)]
    assert_all_differ(dealt[:12])
    assert len(set(dealt)) == PAIRS


def test_new_players_are_dealt_what_nobody_has(group):
    (ann,) = add_players(group, ["Ann"], by=OPERATOR)
    choose_piece(ann, colour=Colour.GREEN, piece=Piece.DIE, by=OPERATOR)
    add_players(group, [f"Player {n}" for n in range(11)], by=OPERATOR)
    assert_all_differ(looks())


def test_players_from_before_there_were_pieces_are_dealt_them(group):
    PlayerFactory.create_batch(12, group=group, colour=0, piece="meeple")
    import_module("groups.migrations.0004_pieces").deal(apps, None)
    assert_all_differ(looks())


def test_an_export_keeps_pieces_and_an_older_one_is_dealt_them(group):
    ann, *_ = add_players(group, ["Ann", "Bob", "Cat"], by=OPERATOR)
    choose_piece(ann, colour=Colour.GREY, piece=Piece.CROWN, by=OPERATOR)
    before, export = looks(), json.loads("".join(export_group(group)))
    with scope(group=import_group(json.dumps(export).encode(), "moved")):
        assert looks() == before
    for row in export["tables"]["groups.player"]:
        del row["colour"], row["piece"]
    with scope(group=import_group(json.dumps(export).encode(), "older")):
        assert looks() == [(0, "meeple"), (1, "pawn"), (2, "die")]


@pytest.fixture
def ann(group, client):
    ann, _ = add_players(group, ["Ann", "Bob"], by=OPERATOR)
    client.force_login(MembershipFactory(group=group, player=ann, role=Role.MEMBER).user)
    return ann


def choose(client, player, colour, piece):
    url = player.group.url("choose_piece", player.public_id)
    return client.post(url, {"colour": colour, "piece": piece}, follow=True)


def test_a_member_chooses_their_own_piece_and_nobody_elses(group, client, ann):
    page = choose(client, ann, Colour.TEAL, "cat").text
    assert "Ann plays as the teal cat." in page
    assert "colour-6 piece-cat" in page
    ((_, entry),) = with_descriptions(group, Change.objects.filter(verb="given a piece"))
    assert entry.text == "chose the teal cat for Ann"
    assert choose(client, Player.objects.get(name="Bob"), 5, "gem").status_code == 403
    assert looks() == [(6, "cat"), (1, "pawn")]


@pytest.mark.parametrize(
    ("colour", "piece", "message"),
    [
        (1, "pawn", "Bob has the green pawn. Pick another colour or another piece."),
        (12, "pawn", "12 is not one of the available choices."),
        (1, "thimble", "thimble is not one of the available choices."),
    ],
)
def test_a_choice_that_cannot_be_had_says_why(client, ann, colour, piece, message):
    assert message in choose(client, ann, colour, piece).text
    assert looks() == [(0, "meeple"), (1, "pawn")]


def test_the_tag_adds_no_text_and_needs_no_database():
    html = Template("{% piece ann %}{% piece guest %}").render(
        Context({"ann": Player(colour=3, piece="die"), "guest": None})
    )
    assert html == (
        '<span class="piece colour-3 piece-die"></span><span class="piece piece-meeple"></span>'
    )


def test_names_listed_with_pieces_stay_text():
    players = [Player(name="<b>Ann"), Player(name="Bo")]
    html = Template("{{ players|with_pieces }}").render(Context({"players": players}))
    assert re.sub("</?span[^>]*>", "", html) == "&lt;b&gt;Ann and Bo"


def test_a_card_draws_a_piece_in_the_colour_that_pages_use():
    css = (ROOT / "static/css/pieces.css").read_text()
    assert tuple(re.findall(r"--piece: (#\w+)", css)[: len(Colour)]) == cards.PIECE_COLOURS

    def blue_dots(*look):
        png = cards.draw_card(
            cards.Card(title="A night", rows=(cards.Row("1", "Ann", "2", *look),))
        )
        counts = Image.open(io.BytesIO(png)).convert("RGB").getcolors()
        return sum(count for count, (red, _, blue) in counts if blue > red + 100)

    assert blue_dots() == 0
    assert blue_dots(Colour.BLUE, "die") > blue_dots(Colour.BLUE, "pawn") > 200


@pytest.mark.parametrize("piece", Piece.values)
def test_each_piece_has_a_drawing_that_cards_can_follow(piece):
    assert f"pieces/{piece}.svg" in (ROOT / "static/css/pieces.css").read_text()
    assert set(re.findall("[a-zA-Z]", outlines.path(piece))) <= set("MLCZ")
    reach = max(abs(n) for shape in outlines.polygons(piece) for point in shape for n in point)
    assert 24 < reach < 29


@pytest.mark.parametrize("colour", Colour.values)
def test_each_colour_stands_out_from_every_ground_in_light_and_dark(colour):
    base, pieces = ((ROOT / f"static/css/{name}.css").read_text() for name in ("base", "pieces"))
    shades = re.findall(rf"\.colour-{colour},.*--piece: (#\w+)", pieces)
    for ground in ("paper", "card", "mine"):
        for pair in zip(shades, re.findall(rf"--{ground}: (#\w+)", base), strict=True):
            darker, lighter = sorted(map(luminance, pair))
            assert (lighter + 0.05) / (darker + 0.05) >= 3, (ground, pair)
