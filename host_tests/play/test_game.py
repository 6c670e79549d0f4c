import random

import pytest

from glowpawn.console.screen.panel import recent_moves
from glowpawn.play.commands.starting import set_up
from glowpawn.play.time_control import clock_for
from glowpawn.rules.board import Board
from glowpawn.rules.errors import InputError
from glowpawn.rules.fen import START, format_fen
from glowpawn.rules.outcome import MAX_PLIES
from glowpawn.rules.san import parse_move
from rig import long_game


def test_undo_and_redo_go_to_a_persons_turn(rig):
    after = rig.say("new white", "e4", "fen")[-1]
    assert rig.say("undo", "fen")[-1] == START
    assert rig.say("redo", "fen")[-1] == after
    rig.say("undo", "d4")
    assert "no move to redo" in rig.say("redo")[0]
    assert "no move of yours" in rig.say("new black", "undo")[-1]


def test_swap_and_go_hand_the_move_to_the_computer(rig):
    assert any("White plays" in line for line in rig.say("new white", "swap"))
    assert any("Black plays" in line for line in rig.say("go"))
    assert rig.computer_plays() == [False, True]


def test_a_demo_plays_to_the_end_and_undo_takes_it_over(rig):
    rig.say("set level 1", "new demo")
    assert rig.game.ending
    plies = rig.game.ply
    rig.say("undo")
    assert rig.game.ply == plies - 1 and not rig.session.busy


def test_resigning_and_drawing(rig):
    assert rig.say("e4", "resign")[-1] == "1-0 resignation"
    assert rig.say("undo")[-1] == "Black to move"
    assert "offers" in rig.say("draw")[0] and "offers" in rig.say("e5", "draw")[-1]
    assert "1/2-1/2 agreement" in rig.say("draw")
    assert "declines" in rig.say("new white", "draw")[-1]
    assert "1/2-1/2 agreement" in rig.say("fen 4k3/8/8/8/8/8/8/Q3K3", "draw")


def test_a_long_game_goes_all_the_way_back_and_forth(rig):
    referee, board, moves = long_game(random.Random(4), 300), Board(), []
    for move in referee.move_stack:
        moves.append(parse_move(board, move.uci()))
        board.make(moves[-1])
    game = rig.game
    set_up(rig.session, Board(), moves)
    final, captured = referee.fen(), bytes(game.captured)
    while referee.move_stack:
        rig.session.run("undo")
        referee.pop()
        assert format_fen(game.board) == referee.fen()
        assert len(game.captured) == 32 - referee.occupied.bit_count()
        assert (game.board.repetitions() > 1) == referee.is_repetition(2)
        assert len(recent_moves(game)) == min(16, game.ply)
    for _ in moves:
        rig.session.run("redo")
    assert (format_fen(game.board), game.captured) == (final, captured)


def test_the_longest_game_ends_and_is_saved(rig, boot):
    board, moves = Board(), []
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"] * (MAX_PLIES // 4 - 1) + ["e4", "e5", "d4"]:
        moves.append(parse_move(board, text))
        board.make(moves[-1])
    set_up(rig.session, Board(), moves)
    assert rig.say("d5")[-1] == "1/2-1/2 move limit"
    assert boot().game.ply == MAX_PLIES


@pytest.mark.parametrize("start", [1000, (1 << 30) - 30_000])
def test_the_clock_counts_adds_and_falls_even_across_the_wrap(rig, time, start):
    time.ms = start
    rig.say("set clock 1+3", "e4")
    time.ms += 40_000
    assert "Clock: White 1:03, Black 0:23" in rig.say("e5")
    time.ms += 62_000
    assert rig.say("status") == ["White to move"]
    time.ms += 1000
    assert rig.say("Nf3")[0] == "0-1 time forfeit" and rig.game.ply == 2
    assert rig.say("undo", "Nf3")[-1] == "Black to move"


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        ("4k3/7r/8/8/8/8/8/4K3", "1/2-1/2 timeout against insufficient material"),
        ("4k3/7q/8/8/8/8/8/1N2K3", "1/2-1/2 timeout against insufficient material"),
        ("4k3/7p/8/8/8/8/8/1N2K3", "1-0 time forfeit"),
    ],
)
def test_time_is_lost_only_to_a_side_that_could_mate(rig, time, fen, result):
    rig.say("set clock 1", "fen " + fen, "Kd1")
    time.ms += 60_000
    assert rig.say("status")[-1] == result


def test_the_computer_budgets_by_its_own_clock(rig):
    rig.say("set level 10", "set book off", "set clock 1+0", "new white")
    rig.game.clock.banked = [60_000, 3000]
    rig.say("e4")
    assert 0 < rig.session.search.limits.time_ms < 1000 and rig.game.ply == 2


def test_time_controls():
    assert [
        (clock.base, clock.increments[0]) for clock in map(clock_for, ("5+3", "0.5", "10 + 0"))
    ] == [
        (300_000, 3000),
        (30_000, 0),
        (600_000, 0),
    ]
    for text in ("", "0", "+3", "5+", "-1", "181", "5+181", "1e3", "1.234"):
        with pytest.raises(InputError):
            clock_for(text)


def times(rig):
    return [round(rig.game.time_left(side) / 1000) for side in (0, 1)]


def test_undo_and_redo_put_the_clock_back_as_it_was(rig, boot, time):
    rig.say("set clock 1+10", *["e4", "undo"] * 5)
    assert times(rig) == [60, 60]
    rig.say("e4")
    time.ms += 7000
    rig.say("e5")
    rig = boot()
    assert rig.say("undo") and times(rig) == [70, 60]
    assert rig.say("redo") and times(rig) == [70, 63]


def test_no_increment_is_gained_by_undoing_a_long_way(rig):
    pawn_moves = [file + rank for ranks in ("36", "45") for file in "abcdefgh" for rank in ranks]
    assert rig.say("set clock 1+10", *pawn_moves) and rig.game.ply == 32
    rig.say(*["undo"] * 32)
    assert rig.game.ply == 0 and all(seconds <= 60 for seconds in times(rig))


@pytest.mark.parametrize("leave", [["uci", "quit"], ["quit"]])
def test_time_that_was_used_is_kept_on_leaving(rig, boot, time, leave):
    rig.say("set clock 1+0", "e4")
    time.ms += 20_000
    rig.say(leave[0])
    time.ms += 100_000
    rig.say(*leave[1:])
    assert times(rig) == times(boot()) == [60, 40]


def test_a_flag_is_no_loss_if_the_only_move_leaves_no_mate(rig, time):
    rig.say("set clock 1+0", "fen 1r6/K7/2k5/8/8/8/8/8 b", "Ra8")
    time.ms += 60_000
    assert rig.say("status")[-1].startswith("1/2-1/2 timeout")
