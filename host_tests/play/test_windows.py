"""Several windows on one folder."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from glowpawn.activities.puzzles.record import FILE as RATING_FILE
from glowpawn.hardware.desktop import Home
from rig import MAIN, RUNTIMES, interpreter, piped
from shelves import FOOLS_MATE, listed


@pytest.fixture
def window(boot, tmp_path, monkeypatch):
    monkeypatch.setenv("GLOWPAWN_HOME", str(tmp_path))
    return lambda: boot(storage=Home())


def test_both_games_are_kept_though_neither_window_is_closed(window):
    first, second = window(), window()
    first.say("new two", "e4")
    second.say("new two", "d4")
    first.say("e5")
    second.say("d5", "flip")
    assert listed(window().say("resume list")) == {1: "1. e4 e5", 2: "1. d4 d5"}


def test_a_window_that_opens_just_after_a_first_move_files_no_second_copy(window):
    first = window()
    first.say("new two")
    first.session.run("f3")
    second = window()
    first.say("e5")
    second.say("new")
    assert listed(window().say("resume list")) == {1: "1. f3 e5"}


def test_a_game_that_both_play_on_becomes_two(window):
    window().say("new two", "e4")
    first, second, idle = window(), window(), window()
    first.say("e5", "Nf3", "undo", "Nc3")
    assert "Game 1 has gone on elsewhere, so this one is game 2." in second.say("c5")
    idle.say("flip", "new")
    assert listed(window().say("resume list")) == {1: "1. e4 e5 2. Nc3", 2: "1. e4 c5"}


def test_a_game_that_both_finish_has_two_numbers(window):
    window().say("new two", "e4")
    first, second = window(), window()
    first.say("resign")
    second.say("draw", "draw")
    assert listed(window().say("games")) == {1: "1. e4 1-0", 2: "1. e4 1/2-1/2"}


def test_each_keeps_the_settings_of_the_other(window):
    first, second = window(), window()
    first.say("set level 2", "set book off")
    second.say("set theme ocean", "set level 9")
    first.say("set seed 4")
    wanted = ["level 9", "book off", "theme ocean", "seed 4"]
    assert window().say("set level", "set book", "set theme", "set seed") == wanted


def test_both_count_towards_level_auto(window):
    window().say("set level auto", "set auto_rating 600")
    for rig in [window(), window()]:
        rig.say("new white", "e4", "resign")
    assert window().say("set auto_games") == ["auto_games 2"]


def test_they_share_one_puzzle_rating(window, tmp_path):
    first, second = window(), window()
    for line in ("puzzle", "solution", "next", "solution"):
        first.say(line)
        said = second.say(line)
    stored = json.loads((tmp_path / RATING_FILE).read_text())
    assert (stored["played"], len(stored["recent"])) == (4, 4)
    assert f"rating is {stored['rating']}" in "".join(said)


def test_real_windows_that_write_at_once_lose_nothing(tmp_path):
    typed = "\n".join([*FOOLS_MATE, "new two", "d4"] * 20).encode()
    running = []
    for runtime in RUNTIMES * 2:  # all open first, or a late one would take up another's game
        process = subprocess.Popen(
            [*interpreter(runtime), MAIN],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"GLOWPAWN_HOME": str(tmp_path)},
        )
        process.stdin.write(b"fen\n")
        process.stdin.flush()
        assert any(b" w KQkq " in line for line in process.stdout)
        running.append(process)
    with ThreadPoolExecutor(len(running)) as pool:
        list(pool.map(lambda process: process.communicate(typed, 120), running))
    assert [process.wait(120) for process in running] == [0] * 4
    over, going = [listed(piped("cpython", line, tmp_path)) for line in ("games", "resume list")]
    assert list(over.values()) == ["1. f3 e5 2. g4 Qh4# 0-1"] * 80
    assert list(going.values()) == ["1. d4"] * 80 and not set(over) & set(going)


def test_the_lock_of_a_window_that_was_killed_is_taken_over(runtime, tmp_path):
    (tmp_path / "glowpawn.lock").mkdir()
    os.utime(tmp_path / "glowpawn.lock", (0, 0))
    assert list(listed(piped(runtime, "\n".join([*FOOLS_MATE, "games"]), tmp_path))) == [1]
    assert not (tmp_path / "glowpawn.lock").exists()
