"""Share cards: the picture a chat shows for a link to a board, a play or a season."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from unicodedata import east_asian_width

from PIL import Image, ImageChops, ImageDraw

from groups.ui import outlines
from groups.ui.lettering import BOLD, HEADING, TEXT, Pen, covers, drawable

SIZE = (1200, 630)
MOST_ROWS = 5

FELT, FELT_EDGE, FELT_SHADOW, FELT_TEXT = "#1d5647", "#16443a", "#0b261f", "#c9dccf"
PAPER, CARD, INK, MUTED, LINE = "#f6efe0", "#fffbf2", "#2a2019", "#6b5d4f", "#e0d3ba"
TOMATO, MUSTARD = "#b93c24", "#e6ab33"
COUNTERS = {"1": MUSTARD, "2": "#cfcdc8", "3": "#dda070"}
# By `Player.colour`, as in pieces.css.
PIECE_COLOURS = (
    *("#c93a2a", "#23804f", "#a87800", "#2f6cc4", "#8a4bb5", "#d1600c"),
    *("#0f8696", "#d14a8c", "#688812", "#37378f", "#7a4a26", "#646b75"),
)

LEFT, RIGHT = 68, 1132
MIDDLE, FOOT = 282, 566  # the centre line of the content, and the baseline beneath it
PAD_LEFT, ROW_HEIGHT, PAD_MARGIN = 604, 82, 12
OVERSAMPLE = 4  # Pillow draws shapes with jagged edges, so masks are drawn large and reduced


@dataclass(frozen=True, slots=True)
class Row:
    position: str  # as the board shows it: "1", "=2", or "" for no place
    name: str
    figure: str
    colour: int = 0
    piece: str = ""  # none is drawn for a row that is not a player's


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    title: str
    eyebrow: str = ""
    subtitle: str = ""
    rows: tuple[Row, ...] = ()  # only the first five are drawn
    footnote: str = ""


def draw_card(card: Card) -> bytes:
    """A 1200 by 630 PNG."""
    image = _table().copy()
    draw = ImageDraw.Draw(image)
    if card.rows:
        _score_pad(image, card.rows[:MOST_ROWS])
    else:
        for x, y, size, turn, colour in (
            (812, 128, 150, 14, PAPER),
            (976, 128, 150, -14, TOMATO),
            (880, 222, 210, 0, MUSTARD),
        ):
            image.paste(FELT_SHADOW, (x + 4, y + 8), _piece("meeple", size, turn))
            image.paste(colour, (x, y), _piece("meeple", size, turn))
    _heading(draw, card, room=PAD_LEFT - LEFT - 40 if card.rows else 720)
    pen = Pen(TEXT, 24, is_sentence=True)
    pen.write(draw, RIGHT, FOOT, pen.shorten(drawable(card.footnote), 740), FELT_TEXT, "r")
    png = BytesIO()
    # A card has few colours, and a palette makes it quicker to encode and smaller to send.
    image.quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _heading(draw: ImageDraw.ImageDraw, card: Card, room: int) -> None:
    eyebrow, subtitle = Pen(BOLD, 28), Pen(TEXT, 28, is_sentence=True)
    title, title_lines = _title(drawable(card.title, instead="Scores"), room)
    blocks = (
        (eyebrow, eyebrow.wrap(drawable(card.eyebrow), room, 1), 48, MUSTARD),
        (title, title_lines, round(title.size * 1.1), PAPER),
        (subtitle, subtitle.wrap(drawable(card.subtitle), room, 3), 39, FELT_TEXT),
    )
    gap = 12
    y = MIDDLE - sum(len(lines) * leading + gap for _, lines, leading, _ in blocks if lines) / 2
    for pen, lines, leading, ink in blocks:
        for line in lines:
            pen.write(draw, LEFT, y + leading * 0.8, line, ink)
            y += leading
        y += gap if lines else 0


def _title(text: str, room: int) -> tuple[Pen, list[str]]:
    """The largest lettering that shows every word whole, or failing that the smallest."""
    face = HEADING if covers(HEADING, text) else BOLD
    is_wide = any(east_asian_width(character) == "W" for character in text)
    for size, most in ((88, 2), (72, 3), (60, 3), (50, 4)):
        pen = Pen(face, size)
        lines = pen.wrap(text, room, most)
        # Chinese and Japanese have no spaces, and may break between any two characters.
        if " ".join(lines) == text or (is_wide and "".join(lines) == text):
            break
    return pen, lines


def _score_pad(image: Image.Image, rows: tuple[Row, ...]) -> None:
    draw = ImageDraw.Draw(image)
    height = len(rows) * ROW_HEIGHT + 2 * PAD_MARGIN
    top = MIDDLE - height // 2
    pad = _rounded(RIGHT - PAD_LEFT, height, 22)
    foot = pad.crop((0, height - 40, pad.width, height))
    for drop, colour in ((13, FELT_SHADOW), (6, LINE)):
        image.paste(colour, (PAD_LEFT, top + height - foot.height + drop), foot)
    image.paste(CARD, (PAD_LEFT, top), pad)
    figure_pen = Pen(BOLD, 32 if all(len(row.figure) < 10 for row in rows) else 24)
    for n, row in enumerate(rows):
        y = top + PAD_MARGIN + n * ROW_HEIGHT
        if n:
            draw.line((PAD_LEFT + 26, y, RIGHT - 26, y), LINE, 2)
        _row(image, row, y + ROW_HEIGHT // 2, figure_pen)


def _row(image: Image.Image, row: Row, middle: int, figure_pen: Pen) -> None:
    draw = ImageDraw.Draw(image)
    position = drawable(row.position)
    place = position.strip("=")
    if position:
        counter = COUNTERS.get(place, PAPER)
        image.paste(counter, (PAD_LEFT + 26, middle - 26), _rounded(52, 52, 26))
        pen = Pen(BOLD, 26 if len(position) < 3 else 20)
        pen.write(
            draw, PAD_LEFT + 52, middle + pen.size * 0.36, pen.shorten(position, 56), INK, "m"
        )

    figure = figure_pen.shorten(drawable(row.figure), 220)
    figure_pen.write(draw, RIGHT - 28, middle + 12, figure, FELT if place == "1" else MUTED, "r")

    left = PAD_LEFT + (96 if position else 28)
    if row.piece:
        image.paste(PIECE_COLOURS[row.colour], (left - 4, middle - 18), _piece(row.piece, 36))
        left += 42
    room = RIGHT - 28 - figure_pen.width(figure) - 18 - left
    pen = Pen(BOLD if place == "1" else TEXT, 32)
    pen.write(draw, left, middle + 12, pen.shorten(drawable(row.name, "A player"), room), INK)


@cache
def _table() -> Image.Image:
    """The felt, its inlaid border and the product's name: the same on every card."""
    width, height = SIZE
    image = Image.new("RGB", SIZE, FELT_EDGE)
    image.paste(FELT, (20, 20), _rounded(width - 40, height - 40, 20))
    image.paste("#8b8440", (20, 20), _rounded(width - 40, height - 40, 20, line=2))
    image.paste(MUSTARD, (LEFT, FOOT - 37), _piece("meeple", 44))
    Pen(HEADING, 38).write(ImageDraw.Draw(image), LEFT + 56, FOOT, "Tabletopper", PAPER)
    return image


@cache
def _rounded(width: int, height: int, radius: int, line: int = 0) -> Image.Image:
    """A mask: solid, or only an outline if `line` gives it a thickness."""
    mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, mask.width - 1, mask.height - 1),
        radius * OVERSAMPLE,
        fill=0 if line else 255,
        outline=255,
        width=line * OVERSAMPLE,
    )
    return mask.reduce(OVERSAMPLE)


@cache
def _piece(piece: str, size: int, turn: int = 0) -> Image.Image:
    side = size * OVERSAMPLE
    mask = Image.new("L", (side, side))
    for shape in outlines.polygons(piece):
        layer = Image.new("L", mask.size)
        outline = [((x / 58 + 0.5) * side, (y / 58 + 0.5) * side) for x, y in shape]
        ImageDraw.Draw(layer).polygon(outline, 255)
        mask = ImageChops.difference(mask, layer)  # a shape inside another is a hole
    return mask.rotate(turn, expand=True).reduce(OVERSAMPLE)
