"""The emoji grid of a share text is kept with its result."""

import pytest
from django_scopes import scope

from dailies import shares
from dailies.catalogue import Outcome
from dailies.models import DailyResult
from dailies.services.results import correct_result, paste
from groups.access.actors import OPERATOR
from groups.services.group_export import export_group, import_group
from tests.dailies.factories import player, result_input
from tests.groups.api.calling import writer
from tests.helpers import import_text

GRID = "⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"
WORDLE = f"Wordle 1,234 2/6\n\n{GRID}"
FOUND = "🟨🟨🟨🟨\n🟩🟩🟩🟩\n🟦🟦🟦🟦\n🟪🟪🟪🟪"
LOST = "\n".join(["🟨🟩🟨🟨"] * 4)
WAFFLE = "🟩🟩🟩🟩🟩\n🟩⭐🟩⬜🟩\n🟩🟩🟩🟩🟩\n🟩⬜🟩⭐🟩\n🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        (f"{WORDLE} it was CRANE <b>", GRID),
        (WORDLE + "\n🟩🟩🟩🟩🟩" * 500, GRID),
        ("Wordle 1,234 2/6* ⬜\ufe0f🟦⬜⬜⬜ 🟧🟧🟧🟧🟧", "⬜🟦⬜⬜⬜\n🟧🟧🟧🟧🟧"),
        (f"Wordle 1,234 2/6 and Ann got\n{GRID}", ""),
        ("nerdlegame 900 1/6\n\n🟩🟩🟩🟩🟩🟩🟩🟩\nnerdlegame.com", "🟩" * 8),
        (f"#waffle800 2/5\n\n{WAFFLE}\n\n🔥 streak: 9", WAFFLE),
        (f"Connections\nPuzzle #300\n{FOUND}\n🟨🟩🟨🟨 nearly", FOUND),
        (f"Connections\nPuzzle #300\n{LOST}\n🟨🟨🟨🟨", LOST),
        ("Strands #400\n“A 💡”\n💡🔵🔵🟡\n🔵🔵\n🎉 hooray", "💡🔵🔵🟡\n🔵🔵"),
        ("Strands #400\n“Long”" + "\n🔵🔵🔵🔵" * 500, ""),
        ("Pinpoint #701\n🤔 🤔 📌 ⬜ ⬜ (3/5)", "🤔🤔📌⬜⬜"),
        ("Queens #300 | 1:05\nFirst 👑s: 🟦 🟩 🟪", ""),
    ],
    ids=range(12),
)
def test_only_the_grid_is_read(text, grid):
    assert [share.grid for share in shares.read(text).shares] == [grid]


@pytest.fixture
def pasted(group):
    [(result, _)] = paste(group, player(group, "Ann"), WORDLE, by=OPERATOR).results
    return result


def test_a_paste_shows_it_in_the_reply_and_on_the_results_page(group, as_member):
    reply = as_member.post(group.url("paste_results"), {"text": WORDLE})
    for page in (reply, as_member.get(DailyResult.objects.get().get_absolute_url())):
        assert GRID in page.text
        assert page.text.count('<i class="green">') == 5


def test_the_api_and_a_chat_import_keep_it(group):
    shared = writer(group).post("shares", {"player": "Ann", "text": WORDLE})
    assert shared["results"][0]["grid"] == GRID
    import_text(group, f"04/11/2024, 07:02 - Bo: {WORDLE}\nCRANE again\n", "chat.txt")
    assert DailyResult.objects.get(player__name="Bo").grid == GRID


def test_it_moves_with_the_group_and_stays_text(group, pasted, as_member):
    with scope(group=import_group("".join(export_group(group)).encode(), "moved")):
        assert DailyResult.objects.get().grid == GRID
    DailyResult.objects.update(grid="<hr id=planted>")
    assert "<hr id=planted>" not in as_member.get(pasted.get_absolute_url()).text


@pytest.mark.parametrize(
    ("corrected", "grid"),
    [(result_input(2, hints=1), GRID), (result_input(3), ""), (result_input(Outcome.FAILED), "")],
)
def test_a_correction_drops_it_if_it_is_then_untrue(pasted, corrected, grid):
    correct_result(pasted, corrected, version=None, by=OPERATOR)
    assert DailyResult.objects.get().grid == grid
