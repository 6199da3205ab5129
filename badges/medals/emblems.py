"""The picture on each medal, as parts listed from back to front about the field's centre."""

from badges.medals import paths
from badges.medals.emblem_parts import Emblem, gleam, groove, hollow, place, raised, shade, wire
from badges.medals.paths import box, circle, ellipse, polar
from groups.ui import meeple

MEEPLE = (
    raised(meeple.PATH),
    shade("M28 2.5C28 8 21 9 16 9 19 15 25 20 25 25Q25 28 22 28H17Q22 26 18 20T10 6Q24 6 28 2.5Z"),
    gleam("M-7-17Q-7-25 0-25-5-23-7-17ZM-24 1Q-21-4-9-8-18-3-24 1Z"),
)
STAR = (raised(paths.star(5, 14, 6)), shade(paths.facets(5, 14, 6)))
SPARK = (raised(paths.star(4, 12, 3.6)), shade(paths.facets(4, 12, 3.6)))
CROWN = (
    raised("M-15 7-19-9-8-1 0-13 8-1 19-9 15 7Z"),
    shade("M0-13 8-1 7 7H0ZM19-9 15 7H11ZM-19-9-8-1-7 7H-11Z"),
    raised(
        box(-15.5, 7, 31, 4.5) + circle(-19, -10, 2.4) + circle(0, -14, 2.6) + circle(19, -10, 2.4)
    ),
)
TABLE = (
    *place(MEEPLE, -23, 0, 0.46, -6),
    *place(MEEPLE, 23, 0, 0.46, 6),
    *place(MEEPLE, 0, -7, 0.58),
    raised("M-22 17h6l-2 13h-4ZM16 17h6v13h-4Z"),
    raised("M-33 13A33 6 0 0 1 33 13v3.5A33 6 0 0 1-33 16.5Z"),
    shade("M-33 13A33 6 0 0 0 33 13v3.5A33 6 0 0 1-33 16.5Z"),
)
CUP = (
    wire("M-17-19H-26C-28-6-21-1-12 1M17-19H26C28-6 21-1 12 1", 3.4),
    raised("M-18-24H18C18-6 14 4 4 9Q2 17 11 22H-11Q-2 17-4 9C-14 4-18-6-18-24Z"),
    shade("M10-24H18C18-6 14 4 4 9Q2 17 11 22H4Q0 16 1 8C8 2 10-8 10-24Z"),
    gleam("M-14-20h4Q-10-6-6 2-14-4-14-20Z"),
    raised(box(-20, -27, 40, 4) + box(-14, 22, 28, 6) + ellipse(0, 10.5, 6, 1.8)),
)
FLAME = (
    raised(
        "M1-32C2-20 12-16 13-6Q17-9 17-14C24-4 24 6 21 13 17 23 8 26 0 26-12 26-22 19-22 6"
        "-22-2-17-6-16-14Q-11-11-10-6C-11-17-8-25 1-32Z"
    ),
    shade(
        "M17-14C24-4 24 6 21 13 17 23 8 26 0 26 16 20 21 6 17-14Z"
        "M1-32C2-20 12-16 13-6 6-14-1-18 1-32Z"
    ),
    hollow("M0-5C2 3 11 7 10 14Q8 22 0 22T-10 14Q-10 10-7 6-6 9-4 10-5 2 0-5Z"),
    raised("M0 10Q8 19 0 21-7 19 0 10Z"),
)
GAME_BOX = (
    raised("M-28 2 0 16 28 2V13L0 27-28 13Z"),
    shade("M0 16 28 2V13L0 27Z"),
    raised("M0-25 30-10V2L0 17-30 2V-10Z"),
    gleam("M0-25 30-10 0 5-30-10Z"),
    shade("M0 5 30-10V2L0 17Z"),
    groove("M-30-10 0 5 30-10M0 5V17", 0.5),
    *place((hollow(meeple.PATH),), 0, -11, 0.36),
)
FLAT_BOX = (
    raised("M0-17 28-5V4L0 16-28 4V-5Z"),
    gleam("M0-17 28-5 0 7-28-5Z"),
    shade("M0 7 28-5V4L0 16Z"),
    groove("M-28-5 0 7 28-5M0 7V16M-28 1.5 0 13.5 28 1.5", 0.5),
)
BOOKCASE = (
    raised(box(-27, -25, 9, 25) + box(-15, -29, 8, 29) + box(-4, -22, 9, 22)),
    raised("M8-22 16-25 26-3 18 0Z"),
    groove("M-25-20h5M-25-5h5M-11-24v13M-2-17h5M-2-13h5M14-18l5 11", 1.5),
    raised(box(-27, 17, 29, 7) + box(-24, 8, 24, 6.5) + box(6, 8, 9, 16) + box(18, 10, 9, 14)),
    groove("M-22 20.5h15M-19 11.2h11M10.5 12v8M21 14h3", 1.5),
    raised(box(-31, 0.5, 62, 3.5) + box(-29, 24.5, 58, 3.5)),
)
CANDLE = (
    wire(circle(22, 24, 5), 2.6),
    wire("M-15-25l-7-1M15-25l7-1M-12-34l-4-3M12-34l4-3M-14-16l-6 3M14-16l6 3", 1.3),
    raised("M-8-9Q0-6 8-11V28H-8Z"),
    shade("M3-8 8-11V28H3Z"),
    groove("M-8 0q3 3 4-1v6q2 4 4 0v-6q4 2 8-3", 0.9),
    wire("M0-8-.2-15", 1.4),
    raised("M1-40C2-32 8-28 7-21 6-13-6-13-7-21-8-28-2-32 1-40Z"),
    shade("M0-27Q7-17 0-16-6-17 0-27Z"),
    raised(box(-11, 23, 22, 5)),
    raised("M-24 29H23Q20 38 9 38H-10Q-21 38-24 29Z"),
    shade("M14 29H23Q20 38 9 38H-10Q12 37 14 29Z"),
)
LANTERN = (
    wire(circle(0, -33, 6.5), 2.4),
    raised("M-20-12H20L15 29H-15Z"),
    hollow("M-10-8H10L8 25H-8ZM-17-8h4L-11 25h-1.7ZM17-8h-4L11 25h1.7Z"),
    *place((FLAME[0],), 0, 8, 0.3),
    raised(box(-3, 18, 6, 7)),
    raised("M-5-28H5Q9-19 23-15v3.5H-23V-15Q-9-19-5-28Z"),
    shade("M2-28H5Q9-19 23-15v3.5H10V-15Z"),
    raised("M-17 28H17V31L21 37H-21L-17 31Z"),
    shade("M9 28H17V31L21 37H11Z"),
)
MOON = (
    raised("M3-35A30 30 0 1 0 27 11 27 27 0 0 1 3-35Z"),
    shade("M3-35A28 28 0 0 0-10 13Q8 24 27 11A27 27 0 0 1 3-35Z"),
    *place(SPARK, 20, -22, 0.6),
    *place(SPARK, 9, -8, 0.45),
    *place(SPARK, -23, 33, 0.5),
    raised("M-4 36A6 6 0 0 1-4 24 10 10 0 0 1 15 21 7.5 7.5 0 1 1 20 36Z"),
    shade("M-10 30Q8 37 27 28A7.5 7.5 0 0 1 20 36H-4Q-9 36-10 30Z"),
)
PEBBLE = (
    wire("M-18 0-29 9M-14 10-26 20M-5 17-13 24", 1.6),
    raised(
        "M-11-4Q-11-9-7-14L0-21Q3-23 8-23L20-20Q24-18 26-13"
        "L28-5Q28-1 25 3L17 11Q13 13 8 13L-3 10Q-7 8-9 4Z"
    ),
    gleam("M-9-7-6-13 1-20 8-21 12-14 1-10-3 0Z"),
    shade("M24-17 28-5Q28-1 25 3L17 11Q13 13 8 13L-3 10-8 6 9 5 20-4Z"),
    shade("M20-4 28-4 25 3 17 11 11 13 9 5Z"),
    groove("M12-14 16-9 15-5M1-10 4-6", 0.6),
)
SLING = (
    wire("M-17 14Q-12-10-1-28M17 14Q12-10 1-28", 2.2),
    wire(circle(0, -33, 4.6), 2.4),
    raised(box(-3, -28, 6, 4)),
    raised("M-11 9-7 1 2-1 9 3 12 11 8 20H-8Z"),
    shade("M9 3 12 11 8 20H0L6 11Z"),
    raised("M-19 11Q0 23 19 11C16 34-16 34-19 11Z"),
    shade("M19 11C16 27 4 31-7 27Q12 25 19 11Z"),
    groove("M-11 19l1 2M-6 21l.5 2M0 22v2M6 21l-.5 2M11 19l-1 2"),
)
HELMET = (
    raised("M-21-25C-8-41 21-37 28-14Q32 1 28 14 24 4 18-2L-12-15Z"),
    groove("M-9-19-13-28M-3-21-4-31M4-21 6-31M10-18 15-26M15-13 22-18M18-6 26-8", 1),
    raised(
        "M-19-2C-19-24 17-26 18-1Q18 8 15 12L21 21Q11 22 4 16 1 13-1 18L-22 29Q-20 18-17 11"
        "L-8 6Q-4 3-8 1.5L-17 3-19 12-23 12Z"
    ),
    shade("M10-16Q18-11 18-1T15 12L21 21Q11 22 4 16 16 2 10-16Z"),
    gleam("M-15-6Q-12-16-1-16-10-13-15-6Z"),
    groove("M-19-2Q-5-5 0 1T16 5"),
)
PENNANT = (
    raised("M-12-22C0-25 4-14 14-11Q23-8 33-5C24 2 16-2 8 3Q-2 9-12 7Z"),
    shade("M2-18Q8-13 14-11L13 1Q7 3 2 6Z"),
    *place((hollow(paths.star(5, 5.5, 2.3)),), -2.5, -7),
    wire("M-13-21V25", 3),
    raised(circle(-13, -23, 3)),
)
FLAG = (raised("M-7.5 0H7.5L0 18Z"), shade("M0 0H7.5L0 18Z"))
BUNTING = (
    *place(FLAG, -9, -19, 0.9, 12),
    *place(FLAG, 9, -19, 0.9, -12),
    wire("M-19-22Q0-15 19-22", 1.6),
    *place(FLAG, -18, 2, 1, 17),
    *place(FLAG, 18, 2, 1, -17),
    *place(FLAG, 0, 5, 1.15),
    wire("M-34-4Q0 13 34-4", 1.8),
)
SPOON = (
    raised(
        "M0-40C9-40 13-31 13-23 13-14 7-10 3-6 2 8 4 24 4.5 35A4.5 4.5 0 0 1-4.5 35"
        "C-4 24-2 8-3-6-7-10-13-14-13-23-13-31-9-40 0-40Z"
    ),
    shade("M6-34C-9-43-16-16-2-12-7-21-4-32 6-34Z"),
    groove(ellipse(0, -24, 9.5, 12.5), 0.4),
    gleam("M8-26Q8-14 0-13 6-18 8-26Z"),
    groove("M0 0Q-1 10 .5 16M-1 19v8", 0.6),
)


def _leaves(*leaves: tuple[paths.Point, float, float]) -> Emblem:
    whole, halves = zip(*(paths.leaf(*leaf) for leaf in leaves), strict=True)
    return raised("".join(whole)), shade("".join(halves))


def _sprig() -> Emblem:
    pairs = (
        ((0, y), side * 52, size) for y, size in ((21, 27), (6, 26), (-8, 22)) for side in (-1, 1)
    )
    return wire("M0-14V22Q0 30-4 35", 2.4), *_leaves(*pairs, ((0, -12), 0, 25))


def _wreath() -> Emblem:
    leaves = [
        (polar(27, side * angle), side * (angle - 90 + splay), size)
        for side in (-1, 1)
        for angle in (158, 131, 104, 77, 50)
        for splay, size in ((26, 16.5), (-48, 14))
    ]
    leaves += [(polar(27, side * 38), side * -62, 15) for side in (-1, 1)]
    stems = "M-17-21A27 27 0 0 0-6 26.3Q3 29 9 35M17-21A27 27 0 0 1 6 26.3Q-3 29-9 35"
    return wire(stems, 1.8), *_leaves(*leaves), raised(circle(0, 28.5, 2.8))


def _patron() -> Emblem:
    heart = "M0 12C-22-2-9-18 0-7 9-18 22-2 0 12Z"
    return (
        raised(paths.star(8, 43, 25)),
        shade(paths.facets(8, 43, 25)),
        raised(circle(0, 0, 21)),
        hollow(circle(0, 0, 17.5)),
        *place((raised(heart), shade("M0-7C9-18 22-2 0 12Z")), 0, 0.5, 0.95),
    )


EMBLEMS: dict[str, Emblem] = {
    "plays-1": place(MEEPLE, 0, -2, 1.1),
    "plays-10": place(TABLE, 0, -1, 1.08),
    "plays-50": (*place(TABLE, 0, 9, 0.92), *place(STAR, 0, -28, 0.92)),
    "plays-250": (*place(TABLE, 0, 9, 0.92), *place(CROWN, 0, -27, 0.85)),
    "wins-1": place(CUP, 0, 1, 1.08),
    "wins-25": (*place(CUP, 0, 13, 0.86), *place(STAR, 0, -24, 0.95)),
    "wins-100": (*place(CUP, 0, 13, 0.86), *place(CROWN, 0, -23, 0.95)),
    "streak-3": place(FLAME, 0, -3, 1.05),
    "streak-5": (*place(FLAME, -8, -7, 0.85, -6), *place(FLAME, 15, 8, 0.62, 10)),
    "streak-8": (
        *place(FLAME, 0, -15, 0.85),
        *place(FLAME, -16, 9, 0.58, -12),
        *place(FLAME, 16, 9, 0.58, 12),
    ),
    "games-5": place(GAME_BOX, 0, -1, 1.08),
    "games-20": (
        *place(FLAT_BOX, 0, 15, 1.12),
        *place(FLAT_BOX, 0, 0, 0.98),
        *place(FLAT_BOX, 0, -15, 0.84),
        *place((hollow(meeple.PATH),), 0, -19.5, 0.23),
    ),
    "games-50": place(BOOKCASE, 0, -1, 0.95),
    "nights-5": CANDLE,
    "nights-25": LANTERN,
    "nights-100": MOON,
    "upsets-1": place(PEBBLE, 0, 1, 1.05),
    "upsets-10": (
        *place(SLING, 2, 0, 1, -32),
        raised("M-27 2Q-23 23-3 31-19 20-27 2ZM20-17Q31-12 33-2 28-10 20-17Z"),
    ),
    "upsets-25": place(HELMET, -1, 2, 1, 24),
    "champion-1": place(PENNANT, 1, 2, 0.92),
    "champion-5": place(BUNTING, 0, 1, 0.95),
    "seasons-1": place(_sprig(), 0, 0, 1.05, 22),
    "seasons-3": (*_wreath(), *place(STAR, 0, -1, 0.75)),
    "spoon-5": place(SPOON, 0, 0, 1.05, 18),
    "spoon-25": (*place(SPOON, -3, 1, 0.9, -30), *place(SPOON, 3, 1, 0.9, 30)),
    "patron": _patron(),
}
