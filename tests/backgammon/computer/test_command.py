import subprocess
import sys

import pytest
from django.core.management import CommandError

from backgammon.computer import availability
from backgammon.readers import matchfiles
from groups.imports.files import File
from groups.imports.options import Options
from tests.backgammon.computer.marks import needs_bgsage
from tests.helpers import command
from tests.processes import ROOT


def play(*args):
    return command("play_backgammon", "easy", "hard", *args)


def read(text):
    (match,) = matchfiles.read(File("games.mat", text.encode()), Options())
    return match


@pytest.fixture
def asked_afresh():
    availability.why_no_computer.cache_clear()
    yield
    availability.why_no_computer.cache_clear()


@needs_bgsage
def test_a_seed_gives_the_same_games_again():
    text = play("--games", 2, "--seed", "one")
    session = read(text)
    assert (session.players, session.length, len(session.games)) == (("First", "Second"), 0, 2)
    assert session.games[0].moves != session.games[1].moves
    assert read(play("--seed", "one")).games == session.games[:1]
    assert read(play("--seed", "two")).games != session.games[:1]


@needs_bgsage
def test_a_match_is_played_to_its_end():
    match = read(play("--match", 3, "--seed", "one"))
    assert (match.length, match.notes) == (3, [])
    assert match.score[match.winner] >= 3


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["--games", 0], "--games must be from 1"),
        (["--match", 65], "--match must be from 1 to 64"),
        (["--games", 1, "--match", 3], "not allowed with"),
    ],
)
def test_bad_arguments_are_refused(args, reason):
    with pytest.raises(CommandError, match=reason):
        play(*args)


@needs_bgsage
def test_a_processor_without_avx2_is_the_reason(asked_afresh, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    config = {"SIMD Extensions": {"baseline": ["X86_V2"], "not found": ["X86_V3"]}}
    monkeypatch.setattr("numpy.show_config", lambda mode: config)
    with pytest.raises(CommandError, match="needs a processor with AVX2"):
        play()


def test_without_bgsage_the_command_loads_and_says_why(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOPPER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    script = (
        "import sys; sys.modules.update(bgsage=None, bgbot_cpp=None, numpy=None);"
        "from config.cli import main; main()"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, "play_backgammon", "easy", "easy"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stdout) == (1, "")
    assert "bgsage, which is not installed" in run.stderr
    assert "Traceback" not in run.stderr
