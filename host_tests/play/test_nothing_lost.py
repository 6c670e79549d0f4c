"""Resuming, the finished games, and the ways in which a game could be lost."""

import json
import re
import time as calendar

import chess
import pytest

from glowpawn.play import computer
from glowpawn.play.library import finished, queueing
from glowpawn.play.library.record import SETTINGS_FILE
from glowpawn.rules.fen import START
from rig import piped
from shelves import Filling

OPENING = ("new two", "e4", "e5", "Nf3")
FOOLS_MATE = ("new two", "f3", "e5", "g4", "Qh4")
SCHOLARS_MATE = '[White "Anna"] [Black "Bert"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0'


@pytest.mark.parametrize(
    "lines",
    [
        ["new"],
        ["new", "new black", "new two"],
        ["fen 4k3/8/8/8/8/8/8/R3K3", "fen 4k3/8/8/8/8/8/8/Q3K3"],
        ["load", "1. d4 d5 *"],
        ["set level 0", "new demo", "new"],
        [*FOOLS_MATE, "games 2", "undo", "new"],
    ],
)
@pytest.mark.parametrize("restart", [False, True])
def test_resume_brings_back_the_replaced_game(rig, boot, lines, restart):
    rig.say("set clock 5+3", *OPENING, "flip")
    before = rig.say("board")
    rig.say(*lines)
    assert (boot() if restart else rig).say("resume") == before


def test_resume_exchanges_two_unfinished_games(rig, boot):
    assert rig.say("resume") == ["error: there is no game to resume"]
    first = rig.say(*OPENING, "fen")[-1]
    second = rig.say("new", "d4", "fen")[-1]
    assert [boot().say("resume", "fen")[-1] for _ in range(3)] == [first, second, first]


def test_a_resumed_game_leaves_no_stale_copy(rig):
    rig.say(*OPENING, "new", "resume", "Nc6")
    assert rig.say("resume") == ["error: there is no game to resume"]


def test_resume_works_while_the_flash_is_full(boot, tmp_path):
    storage = Filling(str(tmp_path))
    rig = boot(storage=storage)
    first = rig.say(*OPENING, "fen")[-1]
    storage.full = True
    second = rig.say("new", "d4", "fen")[-1]
    assert [rig.say("resume", "fen")[-1] for _ in range(2)] == [first, second]


def test_games_lists_and_opens_the_finished_games(runtime, tmp_path):
    lines = ["games", *FOOLS_MATE, "new two", "d4", "resign", "games 3", "games 1", "games"]
    said = piped(runtime, "\n".join(lines), tmp_path)
    today = calendar.strftime("%Y.%m.%d")
    assert said[0] == "No game has been finished yet."
    assert "error: there is no game '3': they run from 1 to 2" in said
    assert said[-4:] == [
        "Last move: 2... Qh4#",
        "0-1 checkmate",
        f"1. {today} Player - Player  0-1  1. f3 e5 2. g4 Qh4# 0-1",
        f"2. {today} Player - Player  1-0  1. d4 1-0",
    ]


def test_a_board_has_no_calendar(rig, monkeypatch):
    monkeypatch.setattr(queueing, "DESKTOP", False)
    assert rig.say(*FOOLS_MATE, "games")[-1].startswith("1. Player - Player")


def test_a_loaded_result_comes_back_with_redo_and_goes_with_another_move(rig, boot):
    rig.say("load", "1. e4 e5 2. Nf3 Nc6 1-0", "undo")
    rig = boot()
    assert '[Result "*"]' in rig.say("pgn") and '[Result "1-0"]' in rig.say("redo", "pgn")
    assert '[Result "*"]' in rig.say("undo", "Nf6", "pgn")


def test_a_loaded_game_has_its_own_players_and_goes_back_to_its_start(rig):
    assert {"White: Anna", "Black: Bert"} <= set(rig.say("new white", "load", SCHOLARS_MATE))
    assert not any("error" in line for line in rig.say(*["undo"] * 4))
    assert rig.fen() == START
    assert rig.say(*["redo"] * 4)[-1] == "1-0 checkmate"


def test_each_ending_of_a_game_is_archived(rig, time):
    rig.say("set clock 1+0", "e4")
    time.ms += 60_000
    rig.say("status", "undo", "draw", "draw")
    assert [line.split()[-1] for line in rig.say("games")] == ["1-0", "1/2-1/2"]


def test_a_game_that_ends_on_a_full_flash_is_archived_once_there_is_room(boot, tmp_path):
    storage = Filling(str(tmp_path))
    rig = boot(storage=storage)
    storage.full = True
    rig.say(*FOOLS_MATE, "new two")
    rig.wait(1000)
    storage.full = False
    rig.wait(3000)
    assert (tmp_path / finished.FINISHED_FILE).read_text().count("Qh4#") == 1


@pytest.mark.parametrize("value", ["auto", None, "", "5\t\x00x", [1]])
def test_one_bad_value_resets_that_setting_alone(runtime, tmp_path, value):
    stored = {"format": 1, "settings": {"movetime": value, "led_layout": "h8-files-snake"}}
    (tmp_path / SETTINGS_FILE).write_text(json.dumps(stored))
    warning, *lines = piped(runtime, "set movetime\nset led_layout\nset book off\n", tmp_path)
    assert warning.startswith("warning: movetime cannot be") and warning.isprintable()
    assert lines[:2] == ["movetime 5", "led_layout h8-files-snake"]
    assert json.loads((tmp_path / SETTINGS_FILE).read_text())["settings"]["movetime"] == value


def test_a_shortage_in_the_thinking_line_leaves_the_game_alone(rig, boot, monkeypatch):
    real, calls = computer.format_san, []

    def second_fails(board, move):
        calls.append(move)
        if len(calls) == 2:
            raise MemoryError
        return real(board, move)

    rig.say("set book off", "set level 9", "e4")
    monkeypatch.setattr(computer, "format_san", second_fails)
    said = "\n".join(rig.say("go"))
    referee = chess.Board()
    for san in ("e4", *re.findall(r"Black plays (\S+)", said)):
        referee.push_san(san)
    assert "memory ran short" in said and referee.ply() == 2
    assert rig.fen() == referee.fen() and boot().say("fen") == [referee.fen()]


def test_an_empty_line_is_no_command(rig):
    assert rig.say("", "   ") == []


def test_turbo_is_applied_on_change_and_at_boot(rig, boot):
    assert not rig.chip.turbo and rig.say("set turbo on") == ["turbo on"] and rig.chip.turbo
    assert boot().chip.turbo
    assert rig.say("set turbo off") and not rig.chip.turbo and not boot().chip.turbo


def test_a_chip_with_no_higher_rating_refuses_turbo(rig, monkeypatch):
    def refuse(on):
        raise ValueError("it has no higher rating")

    monkeypatch.setattr(rig.chip, "set_turbo", refuse)
    assert rig.say("set turbo on", "set turbo") == ["error: it has no higher rating", "turbo off"]
