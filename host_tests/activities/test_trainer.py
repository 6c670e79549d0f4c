"""The opening trainer, and making a repertoire of a PGN file."""

import re
from pathlib import Path

import chess
import pytest

from glowpawn.portable import resource
from glowpawn.rules.errors import InputError
from glowpawn_host import repertoire
from glowpawn_host.cli import main
from rig import part, piped

STUDY = """[Event "Mine: Chapter 1"]
[Orientation "black"]

1. e4 c5 { sharp } 2. Nf3 (2. Nc3 Nc6 3. g3) (2. c3 d5 (2... Nf6) (2... f5?)) 2... d6 3. d4 cxd4 *

[Event "Mine: Chapter 2"]
[FEN "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1"]

1... Nf6 2. c4 e6 *

[Event "Again"]

1. e4 c5 *
"""
LINES = ["e4 c5 Nf3 d6 d4 cxd4", "e4 c5 Nc3 Nc6", "e4 c5 c3 d5", "e4 c5 c3 Nf6", "Nf6 c4 e6"]


def store(home, text=STUDY):
    rows = ["Format: 1", *repertoire.convert(text.encode(), "Mine").rows()]
    (home / "glowpawn-repertoire-mine.txt").write_text("\n".join(rows))


def drill(rig, wrong=False):
    """Plays the line that is set, and returns it."""
    if wrong:
        assert re.fullmatch(r"error: Your repertoire has \w+, not a6.", rig.say("a6")[0])
    while not rig.situation.outcome:
        rig.say(part(rig.session, "activity")._line[2].split()[rig.game.ply])
    line = " ".join(rig.recent(18))
    rig.say("next")
    return line


def test_every_built_in_line_is_legal_and_is_drilled_in_turn(rig):
    text = Path(resource("activities/trainer/repertoires.txt")).read_text()
    for block in text.split("Repertoire: ")[1:]:
        name, lines = block.split(",")[0], re.findall("Line: (.*)", block)
        rig.say("train " + name)
        for line in lines:
            board = chess.Board()
            assert [board.san_and_push(board.parse_san(x)) for x in line.split()] == line.split()
        assert {drill(rig) for _ in range(2 * len(lines))} == set(lines)
        assert any(f"{len(lines)} of {len(lines)} lines known" in x for x in rig.say("train"))


def test_a_missed_line_comes_back_sooner_even_after_a_reset(boot):
    rig = boot()
    rig.say("train caro")
    clean, missed = drill(rig), drill(rig, wrong=True)
    rig = boot()
    rig.say("train caro")
    later = [drill(rig) for _ in range(6)]
    assert later.index(missed) == 1 < later.index(clean)


def test_the_right_move_is_lit_and_a_choice_in_the_repertoire_is_no_mistake(rig, tmp_path):
    store(tmp_path, "1. e4 c5 (1... e5 2. Nf3 Nc6) 2. Nf3 (2. c3 d5) (2. d4 cxd4) d6")
    rig.say("train mine", "h6")
    assert rig.session.computer.hint and rig.game.ply == 1
    rig.say("again", "e5", "Nc6")
    assert rig.situation.outcome[0] == "solved"


def test_a_study_becomes_its_lines():
    made = repertoire.convert(STUDY.encode(), "lichess_study_my-sicilian_by_ada_2026.01.02")
    assert [" ".join(moves) for _, moves in made.lines] == LINES
    assert (made.name, made.side) == ("my-sicilian", 1)
    saved = "My openings\r\n\r\n" + STUDY.replace("\n", "\r\n").replace('[Orientation "black"]', "")
    assert repertoire.convert(saved.encode("utf-16"), "x", "black").lines == made.lines
    assert repertoire.convert(b"1. e4 e5 (1... c5 2. Nf3) 2. Nf3", "x").side == 0
    assert repertoire.convert(b"1. e4 (1. d4 d5) e5", "x").side == 1
    assert "Left out game 2" in repertoire.convert(b"1. e4 *\n\n1. e5 *", "x").report()


@pytest.mark.parametrize("title", ["../../main", "Сицилианка", "a" * 99, "\x1b[2J", "CON: <b>"])
def test_any_title_gives_a_safe_name(title):
    made = repertoire.convert(b"1. e4", title)
    assert re.fullmatch("[a-z0-9-]{1,24}", made.name) and made.title.isprintable()


def test_what_cannot_be_a_repertoire_is_refused():
    board, games = chess.Board(), []
    for first in list(board.legal_moves):
        board.push(first)
        games += [f"1. {first} {reply} *" for reply in board.legal_moves]
        board.pop()
    for text, cause in (("\n\n".join(games), "400 lines"), ("", "no game"), ("1. e4 *", "no move")):
        with pytest.raises(InputError, match=cause):
            repertoire.convert(text.encode(), "x", "black")


def test_the_command_installs_and_removes(runtime, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GLOWPAWN_HOME", str(tmp_path))
    (tmp_path / "Mine.pgn").write_text(STUDY)
    assert main(["repertoire", str(tmp_path / "Mine.pgn"), "--port", "desktop"]) == 0
    assert "Installed mine: 5 lines for Black." in capsys.readouterr().out
    said = piped(runtime, "train mine\nc5\nd6\ncxd4\ntrain\n", tmp_path)
    assert said[-1].endswith("Mine, as Black: 1 of 5 lines known")
    removal = ["repertoire", "--remove", "mine", "--port", "desktop"]
    assert (main(removal), main(removal), main(["repertoire", "--remove", "../x"])) == (0, 1, 1)
    assert "mine" not in "".join(piped(runtime, "train\n", tmp_path))


def test_a_mistake_in_the_file_is_named_by_its_line(rig, tmp_path):
    path = tmp_path / "glowpawn-repertoire-x.txt"
    path.write_text("Repertoire: x\nSide: White\nLine: 1. e4 e5 2. Ke3\n")
    assert "x.txt, line 3: at 'Ke3', illegal" in rig.say("train x")[0]
    path.write_text("Format: 2\nRepertoire: x\n")
    assert "only format 1" in rig.say("train")[0]
    (tmp_path / "glowpawn-training-caro.json").write_text('{"format": 1, "turn": 1, "lines": "x"}')
    assert "is damaged" in "".join(rig.say("train caro")) and rig.situation.holds == "opening"
