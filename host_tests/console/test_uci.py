import os
import random
import sys
from itertools import count

import chess
import chess.engine
import pytest

from glowpawn.engine import network
from glowpawn.engine.search import Search
from glowpawn.rules.board import Board
from glowpawn.rules.fen import format_fen
from glowpawn.rules.outcome import MAX_PLIES
from glowpawn_host.board.bridge import Positions
from rig import MAIN, interpreter, long_game, piped


@pytest.fixture
def engine(runtime, tmp_path):
    environment = os.environ | {"GLOWPAWN_HOME": str(tmp_path)}
    with chess.engine.SimpleEngine.popen_uci(
        [*interpreter(runtime), str(MAIN)], env=environment
    ) as opened:
        yield opened


@pytest.fixture
def uci(rig):
    assert rig.say("uci")[-1] == "uciok"
    return rig


def test_a_client_plays_analyses_and_ponders(engine, tmp_path):
    assert {"Hash", "HashKB", "Skill Level", "OwnBook", "Move Overhead"} <= set(engine.options)
    engine.configure({"Hash": 2, "OwnBook": False})
    board = chess.Board()
    info = engine.analyse(board, chess.engine.Limit(nodes=2000))
    assert info["nodes"] == 2000 and info["nps"] > 0 and len(info["pv"]) > 1
    assert engine.analyse(board, chess.engine.Limit(depth=3))["depth"] == 3
    only = [chess.Move.from_uci("h2h4"), chess.Move.from_uci("g2g4")]
    assert engine.play(board, chess.engine.Limit(depth=3), root_moves=only).move in only
    for _ in range(3):
        result = engine.play(board, chess.engine.Limit(depth=4), ponder=True)
        board.push(result.move)
        board.push(result.ponder)
    with engine.analysis(board) as analysis:
        next(each for each in analysis if each.get("depth", 0) >= 3)
    assert analysis.wait().move in board.legal_moves
    mate = engine.analyse(
        chess.Board("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1"), chess.engine.Limit(mate=2)
    )
    assert mate["score"].white() == chess.engine.Mate(2)
    assert not list(tmp_path.iterdir())


def test_multipv_gives_distinct_lines_best_first_within_the_limits(engine):
    board = chess.Board("6k1/5ppp/8/8/7q/5N2/8/3R1K2 w - - 0 1")
    lines = engine.analyse(board, chess.engine.Limit(depth=4), multipv=3)
    assert lines[0]["pv"][0].uci() == "f3h4"
    scores = [line["score"].white() for line in lines]
    assert scores == sorted(scores, reverse=True) and len({line["pv"][0] for line in lines}) == 3
    assert [line["depth"] for line in lines] == [4] * 3
    assert engine.analyse(board, chess.engine.Limit(nodes=900), multipv=2)[1]["nodes"] == 900
    assert engine.analyse(board, chess.engine.Limit(nodes=1), multipv=2)[0]["pv"]
    assert engine.analyse(board, chess.engine.Limit(time=0.2), multipv=2)[0]["time"] < 2
    only = [chess.Move.from_uci("f1e2"), chess.Move.from_uci("f1g2")]
    lines = engine.analyse(board, chess.engine.Limit(depth=2), multipv=5, root_moves=only)
    assert {line["pv"][0] for line in lines} == set(only) and len(lines) == 2
    with engine.analysis(board, multipv=2) as analysis:
        next(each for each in analysis if each.get("multipv") == 2)
    assert analysis.wait().move == analysis.multipv[0]["pv"][0]


@pytest.mark.parametrize(
    ("go", "most"),
    [
        ("movetime 300", 300),
        ("wtime 900 btime 5", 600),
        ("wtime 200 btime 9 winc 5000", 150),
        ("wtime 400 movestogo 1", 350),
        ("wtime -5 btime 100", 20),
    ],
)
def test_it_keeps_to_its_time(uci, go, most):
    uci.slice_ms = 12  # a Pico's pace
    answer = uci.say("position startpos", "go " + go)
    assert (
        answer[-1].startswith("bestmove") and int(answer[-2].split(" time ")[1].split()[0]) <= most
    )


@pytest.mark.parametrize(
    ("go", "release"), [("go infinite", "stop"), ("go ponder wtime 100", "ponderhit")]
)
def test_even_a_finished_search_waits_to_be_released(uci, go, release):
    uci.port.incoming += f"position fen 6k1/5ppp/8/8/8/8/8/3R2K1\n{go}\nisready\n".encode()
    uci.wait(500)
    said = uci.take()
    assert "readyok" in said and "bestmove" not in said
    assert uci.say(release)[-1] == "bestmove d1d8"


@pytest.mark.parametrize(
    "position",
    [
        "fen 8/8 w",
        "startpos moves e2e4 e2e4",
        "startpos moves e2e4 e7",
        "",
        "startpos e2e4",
        "startpos a1a2",
        "fen 7k/P7/8/8/8/8/8/K7 moves a7a8",
    ],
)
def test_a_bad_position_is_reported_and_never_searched(uci, position):
    assert uci.say("position " + position)[0].startswith("info string error: ")
    assert uci.say("go depth 1")[-1] == "bestmove 0000"
    assert uci.say("position startpos", "go depth 1")[-1] != "bestmove 0000"


@pytest.mark.parametrize(
    ("fen", "score"), [("R5k1/5ppp/8/8/8/8/8/6K1 b", "mate 0"), ("k7/8/1Q6/8/8/8/8/K7 b", "cp 0")]
)
@pytest.mark.parametrize("level", [0, 10])
def test_no_legal_move(uci, fen, score, level):
    info, answer = uci.say(
        f"setoption name Skill Level value {level}", "position fen " + fen, "go depth 2"
    )
    assert f"score {score}" in info and answer == "bestmove 0000"


def test_lichess_bots_stock_configuration(engine):
    stock = {"Move Overhead": 100, "Threads": 4, "Hash": 512}
    engine.configure(stock | {"SyzygyPath": "./syzygy/", "UCI_ShowWDL": True})
    result = engine.play(chess.Board(), chess.engine.Limit(depth=2), info=chess.engine.INFO_ALL)
    assert result.move and "string" not in result.info


@pytest.mark.parametrize("go", ["movetime 5000", "infinite"])
def test_an_option_neither_waits_for_a_search_nor_disturbs_it(uci, go):
    uci.port.incoming += f"go {go}\nsetoption name HashKB value 2\nisready\n".encode()
    uci.wait(20)
    said, table = uci.take(), uci.app.console.search.table
    assert "readyok" in said and "bestmove" not in said and table.size > 2048
    assert uci.say("stop")[-1].startswith("bestmove")
    uci.say("go depth 1")
    assert table.size == 2048


@pytest.mark.parametrize("waiting", ["uci", "ucinewgame", "position startpos moves e2e4"])
def test_isready_and_stop_overtake_a_command_that_waits(uci, waiting):
    uci.port.incoming += f"go movetime 5000\n{waiting}\nisready\nstop\n".encode()
    uci.wait(20)
    said = uci.take()
    assert said.index("readyok") < said.index("bestmove")
    assert (format_fen(uci.app.console._board) == chess.STARTING_FEN) == ("e2e4" not in waiting)


def test_a_scripts_searches_each_run_to_their_limit(uci):
    said = uci.keys("go nodes 300\nposition startpos moves e2e4\ngo nodes 200\nuci\ngo nodes 100\n")
    lines = said.splitlines()
    last = [lines[at - 1] for at, line in enumerate(lines) if line.startswith("bestmove")]
    assert [line.split(" nodes ")[1].split()[0] for line in last] == ["300", "200", "100"]


def test_a_line_spoilt_during_a_search_may_have_been_the_position(uci):
    assert "longer than" in uci.keys("go nodes 9000\nposition " + "x" * 8000 + "\n")
    assert uci.say("go depth 1")[-1] == "bestmove 0000"


def position(moves, gap=" "):
    return gap.join(["position", "startpos", "moves", *(move.uci() for move in moves)])


@pytest.mark.parametrize("bridged", [False, True])
def test_a_games_positions_take_no_longer_as_it_grows(uci, monkeypatch, bridged):
    game, made, make = long_game(random.Random(5), 300), [], Board.make
    monkeypatch.setattr(Board, "make", lambda *given: made.append(make(*given)))
    shortened, board = Positions().shortened if bridged else str, chess.Board()
    for ply in range(0, 300, 2):
        pondered = [*board.move_stack, game.move_stack[ply]]
        board.push(pondered[-1])
        pondered.append(next(iter(board.legal_moves)))
        board.push(game.move_stack[ply + 1])
        for moves in (pondered, board.move_stack):
            made.clear()
            line = shortened(position(moves))
            assert uci.say(line) == [] and len(made) <= 5 and (len(line) < 50 or not bridged)
    assert format_fen(uci.app.console._board) == game.fen()


@pytest.mark.parametrize("bridged", [False, True])
def test_a_position_never_depends_on_the_one_before(uci, bridged):
    dice, board = random.Random(7), chess.Board()
    positions = Positions()
    shortened = positions.shortened if bridged else str
    for _ in range(500):
        for _ in range(min(dice.choice((0, 0, 1, 2, 3, 5)), len(board.move_stack))):
            board.pop()
        for _ in range(dice.randrange(5)):
            if any(board.legal_moves):
                board.push(dice.choice(list(board.legal_moves)[:3]))
        gap, extra = dice.choice("  \t") + " " * (dice.random() < 0.1), dice.choice(("", "", " "))
        if dice.random() < 0.1:
            other = (
                "ucinewgame",
                "position startpos",
                "go depth 2",
                position(board.move_stack) + " a1",
            )
            if "error" in "".join(uci.say(shortened(dice.choice(other)))):
                positions.forget()
        assert uci.say(shortened(position(board.move_stack, gap) + extra)) == []
        assert format_fen(uci.app.console._board) == board.fen()


@pytest.mark.parametrize("plies", ["0", "5", "x"])
def test_a_position_is_continued_only_from_its_last_plies(uci, plies):
    uci.say("position startpos moves e2e4 e7e5 g1f3 b8c6")
    assert "cannot be continued" in uci.say(f"position after {plies} moves")[0]
    assert uci.say("go depth 1")[-1] == "bestmove 0000"


def run_short(monkeypatch, owner, name, calls):
    """Makes a method raise MemoryError at these calls, counted from 0."""
    method, numbers = getattr(owner, name), count()

    def failing(*given):
        if next(numbers) in calls:
            raise MemoryError
        return method(*given)

    monkeypatch.setattr(owner, name, failing)


@pytest.mark.parametrize("call", range(8))
def test_no_command_is_dropped_when_memory_runs_short(uci, monkeypatch, call):
    run_short(monkeypatch, Board, "make", [call])
    said = uci.say("position startpos moves f2f3 e7e5 g2g4", "go depth 2", "go depth 2")
    assert [line for line in said if "bestmove" in line] == ["bestmove d8h4"] * 2
    assert any("memory ran short" in line for line in said)


def test_a_search_that_cannot_start_is_refused_by_name(uci, monkeypatch):
    run_short(monkeypatch, Search, "start", range(3))
    assert uci.say("go depth 1")[-2:] == [
        "info string error: there is too little memory for go",
        "bestmove 0000",
    ]
    assert uci.say("go depth 1")[-1] != "bestmove 0000"


def test_unknown_words_are_ignored(uci):
    assert uci.say("joho", "debug on", "joho\tisready") == ["readyok"]
    assert uci.say("position startpos moves e2e4", "go joho depth 1 foo")[-1].startswith("bestmove")
    assert "cannot be" in uci.say("setoption name Skill Level value 11")[0]


def test_the_book_is_used_when_asked(uci):
    assert (
        " nodes 0 "
        in uci.say("setoption name OwnBook value true", "position startpos", "go depth 3")[0]
    )


def test_the_lights_follow_and_the_saved_game_is_left_alone(rig):
    before, lights = rig.say("d4", "fen")[-1], rig.lit()
    rig.say("uci", "position fen 7k/8/8/8/8/8/8/K5R1 w moves g1h1")
    assert rig.lit()["h8"][1:] == (0, 0) and max(rig.lit()["h1"]) > 30 and "a3" not in rig.lit()
    assert rig.say("quit", "fen") == [before] and rig.lit() == lights


def test_the_longest_game_as_one_line(runtime, tmp_path):
    board = long_game(random.Random(3), MAX_PLIES + 1)
    moves = [move.uci() for move in board.move_stack]
    text = "".join(
        f"position startpos moves {' '.join(part)}\ngo depth 1\n" for part in (moves[:-1], moves)
    )
    lines = piped(runtime, "uci\n" + text, tmp_path)
    board.pop()
    first, second = (line.split()[1] for line in lines if line.startswith("bestmove"))
    assert chess.Move.from_uci(first) in board.legal_moves
    assert second == "0000" and any("longer than 1500" in line for line in lines)


def test_the_glowpawn_command_is_an_engine(tmp_path):
    environment = os.environ | {"GLOWPAWN_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "glowpawn_host", "uci"]
    with chess.engine.SimpleEngine.popen_uci(command, env=environment, timeout=60) as engine:
        assert engine.play(chess.Board(), chess.engine.Limit(depth=2)).move


def searched(uci, *options):
    settings = [f"setoption name {name} value {value}" for name, value in options]
    return uci.say(*settings, "ucinewgame", "position startpos", "go nodes 9000")[-2].split()


def test_the_network_is_chosen_by_an_option(uci):
    auto, small, large = (
        searched(uci, ("Network", name))[:6] for name in ("auto", "Small", "large")
    )
    assert auto == large != small
    assert uci.say("setoption name Network value huge") == [
        "info string error: Network cannot be 'huge'"
    ]


def test_a_rating_counts_only_while_strength_is_limited(uci):
    def nodes(*options):
        info = searched(uci, *options)
        return int(info[info.index("nodes") + 1])

    assert nodes(("UCI_Elo", 400)) == 9000
    assert nodes(("UCI_LimitStrength", "true")) <= 200 < nodes(("UCI_Elo", 2050)) < 9000
    assert "cannot be '399'" in uci.say("setoption name UCI_Elo value 399")[0]


def test_without_its_weights_it_says_why_and_still_answers(uci, monkeypatch):
    monkeypatch.setattr(network, "resource", lambda name: "/no/such/file")
    error, answer = uci.say("position startpos", "go depth 1")
    assert "install Glowpawn again" in error and answer == "bestmove 0000"
    monkeypatch.undo()
    assert uci.say("go depth 1")[-1] != "bestmove 0000"
