"""What a serial cable can check, on a real board or an emulated one."""

import random
import re
from itertools import pairwise

import chess
import pytest

from engine.test_bench import NODES
from lab.chips.borrow import wait_for_prompt
from rig import DEEP_PAWN_ENDING, MANY_QUEENS, ending, long_game, piped, send_paced

pytestmark = pytest.mark.timeout(1800)
PATIENCE = 300  # seconds: the port may lead to an emulator


def say(board, line):
    answer = board.command(line, PATIENCE)
    assert not re.search("error|memory|slow", answer), answer
    return answer


def folly(game, move):
    """How quickly a move of White's loses, since a short game is a cheap one."""
    after = game.copy(stack=False)
    after.push(move)
    mated = False
    for reply in list(after.legal_moves):
        after.push(reply)
        mated |= after.is_checkmate()
        after.pop()
    return mated, chess.square_rank(after.king(chess.WHITE)), move.uci() in ("f2f3", "g2g4")


def test_a_whole_game_that_goes_on_through_a_reset(board):
    for line in ("set seed 1", "set level 6", "new white"):
        say(board, line)
    game = chess.Board()
    while not ending(game):
        move = max(sorted(game.legal_moves, key=str), key=lambda move: folly(game, move))
        for san in re.findall(r" plays (\S+)", answer := say(board, move.uci())):
            game.push_san(san)
        assert game.turn == chess.WHITE or ending(game)
        if len(game.move_stack) == 2:
            board.run(0.3)  # the save follows the prompt
            board.power_cycle()
            wait_for_prompt(board)
            assert say(board, "fen") == game.fen()
    assert ending(game) == ("0-1", "checkmate") and "0-1 checkmate" in answer
    assert " ".join(say(board, "pgn").split()).endswith("# 0-1")
    board.send("\x03")
    assert "Traceback" not in board.expect(">>> ", PATIENCE)


def test_bench_searches_the_same_nodes_on_the_compiled_kernel(board):
    last = say(board, "bench").splitlines()[-1]
    print(last)
    assert last.split()[0] == str(NODES)


def test_it_searches_as_the_desktop_does_and_its_stack_holds(board, name, tmp_path):
    fens = (chess.STARTING_FEN, MANY_QUEENS, DEEP_PAWN_ENDING, "8/8/8/3k4/8/8/8/K6R w")
    searches = [
        f"position fen {fen}\ngo nodes {12000 if fen == DEEP_PAWN_ENDING else 900}\n"
        for fen in fens
    ]
    network = "large" if name in ("pico", "s3") else "small"  # the desktop must be told the chip's
    opening = f"uci\nsetoption name HashKB value 12\nsetoption name Network value {network}\n"
    printed = ""
    board.send(opening)
    board.expect("uciok", PATIENCE)
    for search in searches:
        board.send(search)
        printed += board.expect(r"bestmove .*\n", PATIENCE)

    def results(lines):
        """Each search's last report and move. Earlier reports fall where a port ends its slices."""
        ends = [pair for pair in pairwise(lines) if pair[1].startswith("bestmove")]
        assert len(ends) == len(fens) and all(" nodes " in report for report, _ in ends)
        return [(re.sub(r" nps \d+ time \d+", "", report), move) for report, move in ends]

    desktop = piped("cpython", opening + "".join(searches), tmp_path)
    assert results(printed.splitlines()) == results(desktop)
    assert max(map(int, re.findall(r"depth (\d+)", printed))) >= 12


def read_whole(board, plies, before="", paced=False):
    """Sends a game in one UCI line. The board must either have it whole, or say that it has not."""
    game = long_game(random.Random(1), plies)
    text = f"{before}position startpos moves {' '.join(map(str, game.move_stack))}\n"
    only = next(iter(game.legal_moves)).uci()
    printed = (send_paced(board, text) if paced else board.send(text) or "") + board.run(0.5)
    board.send(f"\ngo depth 1 searchmoves {only}\n")
    printed += board.expect(rf"bestmove ({only}|0000)\s", PATIENCE)
    whole = "bestmove " + only in printed
    assert whole != ("some was lost" in printed), printed
    return whole


def test_a_long_line_is_read_whole_even_during_a_search(board, name, request):
    board.send("uci\n")
    board.expect("uciok", PATIENCE)
    moments = ("", "go infinite\n", "ucinewgame\n")
    assert all(read_whole(board, 40, before) for before in moments)  # it fits a UART's buffer
    assert read_whole(board, 160, "ucinewgame\n", paced=True)
    tries = range(1 if name == "pico" else 3)  # behind a UART, a collection can spoil any one line
    whole = [any(read_whole(board, 160, before) for _ in tries) for before in moments]
    if name == "s3":
        reason = "the emulated S3 nearly always refuses 800 characters that are sent at full speed"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert whole == [True, True, True]
