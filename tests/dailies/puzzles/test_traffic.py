from collections import Counter
from itertools import islice
from random import Random

import pytest

from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown
from dailies.puzzles.traffic import Traffic, rebuild
from dailies.puzzles.traffic.jam import as_grid
from dailies.puzzles.traffic.stock import STOCK, cards

TRAFFIC = Traffic()
SMALL = Board({"grid": ["......", "...B..", "AA.B..", "......", "..CCC.", "......"]}, [])
FEWEST = {Difficulty.EASY: (6, 10), Difficulty.MEDIUM: (12, 18), Difficulty.HARD: (20, 30)}


def moves(road):
    """Each legal move, and the road after it. A road is its 36 cells in one string."""
    found = {}
    for letter in sorted(set(road) - {"."}):
        body = [at for at, cell in enumerate(road) if cell == letter]
        step, emptied = body[1] - body[0], road.replace(letter, ".")
        for way, end in ((-1, body[0]), (1, body[-1])):
            for distance in range(way, 6 * way, way):
                at = end + distance * step
                if not 0 <= at < 36 or emptied[at] != "." or (step == 1 and at // 6 != end // 6):
                    break
                after = list(emptied)
                for cell in body:
                    after[cell + distance * step] = letter
                found[letter, distance] = "".join(after)
    return found


def fewest_moves(road):
    seen, edge, count = {road}, {road}, 0
    while not any(each[17] == "A" for each in edge):
        edge = {after for each in edge for after in moves(each).values()} - seen
        assert edge
        seen |= edge
        count += 1
    return count


def driven(board, route):
    road = "".join(board.clues["grid"])
    for letter, distance in route:
        road = moves(road)[letter, distance]
    return road


def layout(card):
    """Each vehicle's lane and length. It also checks that each is straight, and in one piece."""
    road, found = card.replace("/", ""), []
    for letter in set(road) - {"."}:
        body = [at for at, cell in enumerate(road) if cell == letter]
        row, column = divmod(body[0], 6)
        is_across = letter * len(body) in card
        assert len(body) in (2, 3)
        assert is_across or body == list(range(body[0], body[-1] + 1, 6))
        found.append(("row", row, len(body)) if is_across else ("column", column, len(body)))
    return tuple(sorted(found))


def test_the_stock_lasts_five_years_and_repeats_no_layout():
    assert [len(cards(difficulty)) for difficulty in Difficulty] == [400, 1950, 200]
    layouts = {layout(card): card for difficulty in Difficulty for card in cards(difficulty)}
    assert len(layouts) == 2550
    for vehicles, card in layouts.items():
        assert 11 <= len(vehicles) <= 13
        assert [each for each in vehicles if each[:2] == ("row", 2)] == [("row", 2, 2)]
        assert "AA" in card.split("/")[2]


def test_the_script_makes_the_stock():
    made = islice(rebuild.boards(Random(rebuild.SEED)), 4)
    lines = [f"{difficulty} {'/'.join(as_grid(position))}" for difficulty, position in made]
    assert lines == STOCK.read_text().splitlines()[:4]


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_solution_is_a_shortest_route_of_the_right_length(difficulty):
    least, most = FEWEST[difficulty]
    for seed in range(10):
        board = TRAFFIC.make(Random(seed), difficulty)
        assert least <= len(board.solution) == fewest_moves(driven(board, [])) <= most
        assert driven(board, board.solution)[17] == "A"
        assert TRAFFIC.is_solved(board, TRAFFIC.play(board, [], board.solution))
        assert not TRAFFIC.is_solved(board, board.solution[:-1])


def test_a_board_that_has_been_seen_is_dealt_last():
    unseen, *seen = cards(Difficulty.HARD)
    assert TRAFFIC.deal(Random(0), Difficulty.HARD, Counter(seen)).card == unseen


def test_any_legal_route_finishes():
    route = [["A", 1], ["C", -2], ["B", 3], ["A", 1], ["A", 2]]
    assert TRAFFIC.is_solved(SMALL, TRAFFIC.play(SMALL, [], route))


def test_the_example_can_be_finished():
    assert fewest_moves(driven(Board(TRAFFIC.example.clues, []), TRAFFIC.example.progress)) > 1


def test_a_hint_makes_the_next_move_and_says_why():
    hint = TRAFFIC.hint(SMALL, [])
    assert hint.text == (
        "Slide car B up 1, to make way for car A. The shortest way out then takes 1 more."
    )
    assert (hint.progress, hint.lights) == ([["B", -1]], [[0, 3], [1, 3]])
    assert TRAFFIC.hint(SMALL, hint.progress).text == "Slide car A right 4."


@pytest.mark.parametrize("difficulty", Difficulty)
def test_hints_take_a_shortest_route_from_anywhere(difficulty):
    for seed in range(3):
        rng = Random(seed)
        board, route = TRAFFIC.make(rng, difficulty), []
        for _ in range(25):
            route.append(list(rng.choice(sorted(moves(driven(board, route))))))
        for _ in range(fewest_moves(driven(board, route))):
            route = TRAFFIC.play(board, route, TRAFFIC.hint(board, route).progress)
        assert driven(board, route)[17] == "A"
        with pytest.raises(TurnedDown, match="already out"):
            TRAFFIC.hint(board, route)


def test_a_hint_makes_room_in_the_longest_route():
    route = TRAFFIC.play(SMALL, [], [["A", 1], *[["C", 1], ["C", -1]] * 999, ["C", -2]])
    assert TRAFFIC.hint(SMALL, route).progress[:-1] == [["A", 1], ["C", -2]]


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (None, "A route is a list"),
        ([["C", 1], ["C", -1]] * 1001, "at most 2,000 moves"),
        (["A1"], "A move is"),
        ([["A", True]], "A move is"),
        ([["A", 1.0]], "A move is"),
        ([["A", 0]], "A move is"),
        ([[["A"], 1]], "A move is"),
        ([["Z", 1]], "lettered A to C"),
        ([["A", 4]], "no room to slide car A that far right"),
        ([["A", -1]], "no room to slide car A that far left"),
        ([["B", -1], ["A", 5]], "no room"),
        ([["C", 10**30]], "no room to slide lorry C"),
    ],
)
def test_a_bad_route_is_turned_down(move, message):
    with pytest.raises(TurnedDown, match=message):
        TRAFFIC.play(SMALL, [], move)
