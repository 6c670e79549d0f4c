"""Puzzles: the built-in ones, judging, the rating, and the owner's own file."""

import json
import random
from contextlib import closing
from itertools import islice

import chess
import pytest

from glowpawn.activities.puzzles.file import FILE, THEMES, PuzzleFile
from glowpawn.activities.puzzles.record import FILE as RATING_FILE
from glowpawn_host import HostError
from glowpawn_host.board.install import synchronise
from glowpawn_host.board.puzzles import convert, install
from glowpawn_host.cli import main
from host.test_install import Board
from lab.content import mine, motifs, puzzles
from rig import part, piped, program

HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
MATE_IN_TWO = "a,2r3k1/p4ppp/8/8/8/8/3R1PPP/3R2K1 b - - 0 1,a7a6 d2d8 c8d8 d1d8,1100,75,90,9,mateIn2 backRankMate,,"  # noqa: E501
TWO_MATES = "b,6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1,a7a6 d1d8,700,75,90,9,mateIn1,,"
EN_PASSANT = "c,4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1,e2e4 d4e3,1500,75,90,9,crushing,,"
CASTLING = "d,r3k3/8/8/8/8/8/8/R3K2R b KQq - 0 1,a8b8 e1h1,1500,75,90,9,,,"


@pytest.fixture
def own(tmp_path):
    def own(*rows):
        (tmp_path / "own.csv").write_text("\n".join(rows))
        (tmp_path / FILE).write_bytes(convert(tmp_path / "own.csv"))

    return own


def test_every_built_in_puzzle_is_legal_distinct_and_rightly_labelled():
    seen, counts = set(), dict.fromkeys(THEMES.split(), 0)
    with puzzles.PATH.open("rb") as file:
        index = PuzzleFile(file)
        entries = [index.entry(number) for number in range(index.count)]
    for (fen, moves), (_, bits, where) in zip(puzzles.shipped(), entries, strict=True):
        board, themes = chess.Board(fen), [t for at, t in enumerate(counts) if bits >> at & 1]
        assert board.is_valid() and len(board.piece_map()) == where >> 24
        for move in moves:
            board.push_uci(move)
        seen.add(board.epd())
        assert board.is_checkmate() == ("mate" in themes) != ("material" in themes)
        for theme in themes:
            counts[theme] += 1
    assert len(seen) >= 1000 and min(counts.values()) > 0
    assert [entry[0] for entry in entries] == sorted(entry[0] for entry in entries)


def test_stockfish_agrees_with_a_sample_and_doubts_a_second_solution():
    program("stockfish")
    sample = random.Random(1).sample(list(puzzles.shipped()), 8)
    with closing(mine.Engine(neural=True)) as judge:
        assert all(puzzles.holds(judge, fen, moves, mine.CHECK) for fen, moves in sample)
        assert not mine.solve(judge, chess.Board(TWO_MATES.split(",")[1]), "a7a6")
        found = mine.solve(judge, chess.Board(MATE_IN_TWO.split(",")[1]), "a7a6")
    assert found.moves == MATE_IN_TWO.split(",")[2].split()


def test_the_miner_makes_a_file_that_the_firmware_reads(rig, tmp_path):
    program("stockfish")
    (tmp_path / FILE).write_bytes(puzzles.contents(islice(mine.mine(1), 2)))
    assert not any("warning" in line for line in rig.say("puzzle"))
    assert json.loads((tmp_path / RATING_FILE).read_text())["recent"][0] >= 1 << 16


@pytest.mark.parametrize(
    ("fen", "moves", "theme"),
    [
        ("r3k3/7p/8/3N4/8/8/8/4K3 b", "h7h6 d5c7 e8d7 c7a8", "fork"),
        ("8/7p/8/2k3q1/8/8/8/R6K b", "h7h6 a1a5 c5b6 a5g5", "skewer"),
        ("3q2k1/p7/8/8/8/3B4/8/3R2K1 b", "a7a6 d3h7 g8h7 d1d8", "discoveredAttack"),
        ("6k1/p4ppp/8/8/8/8/8/3R2K1 b", "a7a6 d1d8", "backRankMate"),
    ],
)
def test_themes(fen, moves, theme):
    found = motifs.themes(fen, [chess.Move.from_uci(move) for move in moves.split()])
    assert found - {"advantage", "endgame", "sacrifice"} == {theme}


def test_solving_raises_the_rating_which_is_kept(rig, boot, own):
    own(HEADER, MATE_IN_TWO)
    assert "rated about 1100: White mates in 2" in rig.say("puzzle")[-1]
    said = rig.say("Rd8")
    assert "Rd8+ is right." in said and "Black plays Rxd8" in said
    # Expected 1 / (1 + 10 ** 0.5) = 0.24, and the first step is 160.
    assert rig.say("Rxd8")[-1].startswith("Solved! Your rating is 1022 (+122).")
    assert boot().say("puzzle rating") == ["Your puzzle rating is 1022: 1 solved of 1."]


def test_a_wrong_move_is_refused_and_costs_once(rig, own):
    own(MATE_IN_TWO)
    rig.say("puzzle")
    assert rig.say("h3") == ["error: h3 is not the answer: try again. Your rating is 862 (-38)."]
    assert rig.say("h4") == ["error: h4 is not the answer: try again."]
    assert rig.say("Rd8", "Rxd8")[-1].startswith("Solved! Themes: mate mate2 backrank")
    rig.say("again", "Rd8", "Rxd8")
    assert rig.say("puzzle rating") == ["Your puzzle rating is 862: 0 solved of 1."]


def test_any_mate_counts(rig, own):
    own(TWO_MATES)
    assert rig.say("puzzle", "Rc8")[-1].startswith("Solved! Your rating is 9")


def test_hints_come_in_steps_and_count_as_a_miss(rig, own):
    own(MATE_IN_TWO)
    said = rig.say("puzzle", "hint")
    assert "counts as missed" in said[-2] and said[-1] == "hint: move the rook on d2"
    assert rig.say("hint", "solution") == ["hint: Rd8+", "solution: Rd8+ Rxd8 Rxd8#"]


def test_puzzles_are_near_the_rating_of_the_theme_and_not_repeated(rig):
    starts = set()
    for line in ["puzzle mate2"] + ["next"] * 5:
        assert "mates in 2" in rig.say(line)[-1]
        starts.add(rig.game.start)
    assert len(starts) == 6
    assert abs(int(rig.say("puzzle any")[-1].split()[3].rstrip(":")) - 900) <= 60
    assert "not a theme" in rig.say("puzzle zugzwang")[0] and part(rig.session, "activity")


@pytest.mark.parametrize("begin", ["puzzle", "drill rook", "setup clear"])
def test_the_game_in_progress_is_never_lost(rig, boot, begin):
    rig.say("set clock 5+3", "e4", "e5", "Nf3", "undo")
    before = rig.say("fen")
    rig.say(begin, "puzzle", "solution", "next", "drill pawn", begin)
    assert all(rig.say(word)[0].startswith("error") for word in ("go", "resign", "draw"))
    assert boot().say("fen") == before
    rig.say("cancel" if "setup" in begin else "done")
    assert rig.say("fen") == before and rig.game.clock.control == "5+3"
    rig.say("redo", begin, "new white", "resume")
    assert rig.recent(3) == ["e4", "e5", "Nf3"]


def test_the_cursor_plays_and_a_press_goes_on(rig, own):
    own(TWO_MATES)
    heard = []
    rig.session.events.listeners.append(lambda e: e.kind == "task" and heard.append(e.state))
    rig.say("puzzle")
    for square in (chess.D1, chess.D8, chess.A1):
        rig.session.cursor.point(square)
        rig.session.cursor.press("buttons")
    rig.say("done")
    assert heard == ["start", "solved", "start", "left"]


@pytest.mark.parametrize(("row", "move"), [(EN_PASSANT, "dxe3"), (CASTLING, "O-O")])
def test_special_moves_survive_packing(rig, own, row, move):
    own("7," + row)  # with a column more in front, and no header
    assert rig.say("puzzle", move)[-1].startswith("Solved!")


@pytest.mark.parametrize("cut", [0, 6, 12, 20, -1])
def test_a_damaged_file_is_left_alone_and_the_built_in_puzzles_serve(rig, own, tmp_path, cut):
    own(MATE_IN_TWO)
    damaged = (tmp_path / FILE).read_bytes()[:cut]
    (tmp_path / FILE).write_bytes(damaged)
    said = rig.say("puzzle")
    assert "is damaged" in said[0] and said[-1].startswith("Puzzle rated")
    assert (tmp_path / FILE).read_bytes() == damaged


def test_a_damaged_rating_is_set_aside(rig, tmp_path):
    (tmp_path / RATING_FILE).write_text('{"format": 1, "rating": "high"}')
    assert "kept as" in rig.say("puzzle")[0] and (tmp_path / (RATING_FILE + ".kept1")).exists()


def test_bad_rows_are_named_and_the_rest_are_kept(own, capsys):
    own("\ufeff" + HEADER, TWO_MATES.replace("d1d8", "d1e8"), "", TWO_MATES, "x,y")
    said = capsys.readouterr().out
    assert "line 2: " in said and "line 5: " in said and "Packed 1 puzzle." in said
    with pytest.raises(HostError, match="no puzzle"):
        own("name,age", "Ann,7")


def test_installing_here_takes_a_sample_and_can_be_undone(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOWPAWN_HOME", str(tmp_path))
    (tmp_path / "many.csv").write_text("\n".join([TWO_MATES] * 30))
    install(tmp_path / "many.csv", None, 5, True, False)
    with (tmp_path / FILE).open("rb") as file:
        assert PuzzleFile(file).count == 5
    install(None, None, 5, True, True)
    assert not (tmp_path / FILE).exists()


def test_a_board_takes_the_file_and_keeps_it_through_an_install(tmp_path, monkeypatch):
    (tmp_path / "own.csv").write_text(MATE_IN_TWO)
    folder = tmp_path / "board"
    monkeypatch.setattr("glowpawn_host.board.puzzles.connect", lambda _: Board(folder))
    for name in ("enter_repl", "restart"):  # the stand-in is always at its prompt
        monkeypatch.setattr("glowpawn_host.board.puzzles." + name, lambda _: None)
    assert main(["puzzles", str(tmp_path / "own.csv")]) == 0
    with Board(folder) as board:
        assert synchronise(board, {"main.py": b"", "glowpawn/app.mpy": b"M"}) == 2
    assert (folder / FILE).read_bytes() == convert(tmp_path / "own.csv")
    assert main(["puzzles", "--remove"]) == 0 and not (folder / FILE).exists()


def test_both_runtimes_say_the_same(tmp_path):
    lines = "set seed 2\npuzzle\nsolution\nnext\nhint\ndrill pawn\nhint\nhint\nKe4\nsetup clear\n"
    lines += "Ke1 ke8 Ra1\nshape a1\ndone\nfen\nlegend\npuzzle rating\n"
    said = piped("micropython", lines, tmp_path / "a")
    assert said == piped("cpython", lines, tmp_path / "b")
    assert not any(line.startswith(("error", "warning")) for line in said)
