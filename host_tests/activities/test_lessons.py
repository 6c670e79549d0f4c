"""The course: every exercise, a child's wrong moves, and the files that an owner writes."""

import json
import random
import re
from pathlib import Path

import chess
import pytest

from glowpawn.activities.lessons.course import course
from glowpawn.activities.lessons.progress import FILE
from glowpawn.play import view
from glowpawn.portable import resource
from glowpawn.rules.fen import format_fen
from glowpawn.rules.loose import board_from
from glowpawn.rules.spot import coordinates
from rig import piped

TEXT = Path(resource("activities/lessons/lessons.txt")).read_text()
LESSONS = {
    block.split(",")[0]: [
        dict(re.findall(r"(?m)^(\w+): (.*)$", "Task: " + part))
        for part in block.split("\nTask: ")[1:]
    ]
    for block in TEXT.split("\nLesson: ")[1:]
}
OWN = """Lesson: rooks, Two rooks
About: They like open files.

Task: Give check.
White: Ke1 Ra1 h2
Black: Ke8
Goal: check

Task: Fetch both.
White: Ra1
Stars: a5 c5

Task: Open.
After: e4 e5
Play: Nf3 Nc6 Bb5/Bc4
"""


def referee(exercise):
    """The position, as python-chess reads the same lines."""
    board = chess.Board(None if "White" in exercise else chess.STARTING_FEN)
    for side, colour in (("White", chess.WHITE), ("Black", chess.BLACK)):
        for word in exercise.get(side, "").split():
            kind = chess.PIECE_SYMBOLS.index(word[:-2].lower() or "p")
            board.set_piece_at(chess.parse_square(word[-2:]), chess.Piece(kind, colour))
        board.castling_rights |= chess.BB_CORNERS * (side in exercise)
    board.turn = "Turn" not in exercise
    for san in exercise.get("After", "").split():
        board.push_san(san)
    return board


def fewest_moves(board, stars):
    routes = [(board, frozenset(stars), [])]
    seen = set()
    for here, left, route in routes:
        if not left:
            return route
        for move in here.legal_moves:
            after = here.copy(stack=False)
            after.push(move)
            after.turn, after.ep_square = chess.WHITE, None
            state = (after.board_fen(), left - {move.to_square})
            if state not in seen and move.promotion in (None, chess.QUEEN):
                seen.add(state)
                routes.append((after, state[1], [*route, move.uci()]))
    raise AssertionError("there is no way")


def solution(exercise):
    board = referee(exercise)
    if "Stars" in exercise:
        named = [chess.parse_square(x) for x in exercise["Stars"].split() if x != "men"]
        return fewest_moves(board, [*named, *chess.SquareSet(board.occupied_co[chess.BLACK])])
    if "Play" in exercise:
        return [word.split("/")[-1] for word in exercise["Play"].split()[::2]]
    ask = {"check": "is_check", "mate": "is_checkmate", "stalemate": "is_stalemate"}
    for move in board.legal_moves:
        board.push(move)
        if exercise["Goal"] == "any" or getattr(board, ask[exercise["Goal"]])():
            return [move.uci()]
        board.pop()
    raise AssertionError("there is no way")


def marked(rig, mark, lights=True):
    marks = rig.session.view(lights).marks
    return [chess.SQUARE_NAMES[at] for at in range(64) if marks[at] == mark]


def write(home, text, name="ours.txt"):
    (home / "lessons").mkdir(exist_ok=True)
    (home / "lessons" / name).write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize("name", LESSONS)
def test_every_exercise_is_solved_for_three_stars(rig, name):
    said = rig.say("learn " + name)
    for exercise in LESSONS[name]:
        assert rig.situation.task == exercise["Task"]
        assert format_fen(rig.game.board).split()[:2] == referee(exercise).fen().split()[:2]
        said += rig.say(*solution(exercise))
    assert sum("three stars" in line for line in said) == len(LESSONS[name]) == 5
    assert not [line for line in said if re.match("error|warning", line)]
    assert any(re.fullmatch(name + " .* 15 of 15 stars", line) for line in rig.say("learn"))


def test_the_course_is_long_enough_and_has_no_mistake(rig, tmp_path):
    assert [each[0] for each in course(rig.session)] == list(LESSONS) and len(LESSONS) >= 20
    write(tmp_path, TEXT)
    assert rig.say("learn verify") == [f"No mistake in {5 * len(LESSONS)} exercises."]


def test_it_runs_on_each_runtime(runtime, tmp_path):
    lines = "learn knight\nNf3\nNe5\nlearn capture\nRxa6\nlearn fork\nNc7\nNxa8\nlearn\n"
    said = piped(runtime, lines, tmp_path)
    assert sum("three stars" in line for line in said) == 4
    assert any(re.fullmatch("knight .* 2 of 5 done", line) for line in said)


def test_a_board_with_no_king_moves_as_python_chess_has_it():
    dice = random.Random(5)
    for _ in range(60):
        board = chess.Board()
        for square in dice.sample(range(64), 25) + dice.choice([[4], [60], [4, 60]]):
            board.remove_piece_at(square)
        board.castling_rights = 0
        ours, fens = board_from(board.fen()), []
        while len(fens) < 20 and not board.was_into_check():
            moves = {x.uci(): x for x in board.legal_moves if x.promotion in (None, chess.QUEEN)}
            found = {coordinates(move): move for move in ours.legal_moves()}
            assert set(found) == set(moves) and ours.in_check() == board.is_check()
            if not moves:
                break
            fens.append(format_fen(ours))
            word = dice.choice(sorted(moves))
            board.push(moves[word])
            ours.make(found[word])
            assert format_fen(ours).split()[:4] == board.fen().split()[:4]
        for fen in reversed(fens):
            ours.unmake()
            assert format_fen(ours).split()[:4] == fen.split()[:4]


def test_chess_itself_stays_strict(rig):
    assert "king" in rig.say("fen 8/8/8/8/8/8/8/R7 w - - 0 1")[0]
    rig.say("e4", "learn rook", "Ra5", "done")
    assert rig.recent(2) == ["e4"] and rig.game.board.strict


def test_the_lights_show_the_man_its_moves_and_the_stars(rig):
    assert "5 | *  .  .  .  .  .  .  . |" in rig.say("learn rook")
    assert marked(rig, view.STAR) == ["a5"] and marked(rig, view.HINT) == ["a1"]
    assert len(marked(rig, view.TARGET)) == 13
    rig.say("press a1")
    assert marked(rig, view.STAR) == ["a5"] and marked(rig, view.PICKED) == ["a1"]


def test_wandering_costs_stars_but_never_fails(rig):
    assert "one star. It can be done in 1." in "".join(
        rig.say("learn rook", "Rb1", "Rb2", "Rb3", "Rb5", "Ra5")
    )
    assert rig.situation.task == "It goes sideways too."


def test_help_comes_unasked(rig):
    rig.say("learn rook", "Ra5", "next", "next", "next")
    assert marked(rig, view.HINT) == ["g3"]
    rig.wait(10100)
    assert marked(rig, view.HINT) in (["b3", "g3"], ["g3", "g6"])
    rig.say("learn mate", "Kh1")
    assert not marked(rig, view.HINT)
    rig.say("Kh1")
    assert marked(rig, view.HINT) == ["a1"]
    rig.say("Kh1")
    assert marked(rig, view.HINT) == ["a1", "a8"]
    assert "one star" in "".join(rig.say("Ra8"))


def test_a_pawn_that_passes_its_star_starts_again(rig):
    assert "out of reach" in "".join(rig.say("learn pawn", "e4"))
    assert rig.fen().startswith("8/8/8/8/8/8/4P3/8 w") and marked(rig, view.STAR) == ["e3"]


def test_stalemate_is_named(rig):
    assert "stalemate" in rig.say("learn stalemate", "next", "next", "Qf5")[-1]


def test_progress_outlasts_a_reset_and_the_best_stars_are_kept(boot, tmp_path):
    boot().say("learn rook", "Ra5", "Rf5")
    rig = boot()
    assert "The rook, 3 of 5." in "".join(rig.say("learn next"))
    rig.say("Rf2", "Rc2", "Rc7", "Rg7", "Rg3", "Rb3", "Rb6")
    assert rig.situation.pointing
    assert "The bishop, 1 of 5." in "".join(rig.say("press h8"))
    rig.say("learn rook", "Rb1", "Rb5", "Ra5")
    assert json.loads((tmp_path / FILE).read_text()) == {"format": 1, "stars": {"rook": "33333"}}


@pytest.mark.parametrize("stored", ['{"format": 2}', '{"format": 1, "stars": {"rook": 3}}', "[1"])
def test_progress_that_cannot_be_read_is_set_aside(rig, tmp_path, stored):
    (tmp_path / FILE).write_text(stored)
    assert "it is kept as" in rig.say("learn")[0]
    assert (tmp_path / (FILE + ".kept1")).read_text() == stored


@pytest.mark.parametrize(
    "saved",
    [
        OWN,
        "\ufeff" + OWN.replace("\n", "\r\n"),
        OWN.replace("\n", "\r"),
        "Our club's lessons\nfor Tuesday\n\n" + OWN.replace("\n", "  \n\n"),
        re.sub(r"(?m)^(\w+):", lambda key: "\t" + key[1].upper() + " =", OWN),
        OWN.replace("Ke1 Ra1 h2", "ke1, RA1;H2").replace("Nf3 Nc6 Bb5/", "2. Nf3 Nc6 3.Bb5 / "),
        OWN.replace(": ", ":\xa0").replace("like", "aiment \xe0").encode("cp1252"),
        OWN.replace("They", "#" * 420) + "# " + "x" * 500,
    ],
)
def test_an_owners_lesson_as_people_save_it(rig, tmp_path, saved):
    write(tmp_path, saved, "Ours.TXT")
    assert rig.say("learn")[-1].split() == ["rooks", "Two", "rooks"]
    said = rig.say("learn ROOKS", "Ra8", "Ra5", "Rc5", "Nf3", "Bc4")
    assert "Two rooks: 9 of 9 stars." in said[-1]
    assert rig.say("learn verify") == ["No mistake in 3 exercises."]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Ra1 h2", "Ra1 h9", 5, "not a square"),
        ("Ra1 h2", "Xa1", 5, "not a man"),
        ("Ra1 h2", "Ra1 a1", 5, "two men"),
        ("Ra1 h2", "h8", 5, "last rank"),
        ("Ra1 h2", "Ka1", 5, "one king"),
        ("Ra1 h2", "Re2", 6, "is in check"),
        ("Goal: check", "Goal: mate", 7, "no move meets"),
        ("Goal: check", "Goal: win", 7, "a goal is one of"),
        ("Goal: check", "Aim: check", 7, "'aim' is none of"),
        ("Goal: check", "", 4, "one of Stars, Goal or Play"),
        ("Task: Fetch both.", "", 10, "begins with a line Task"),
        ("White: Ra1\n", "White: Bb1\n", 11, "cannot all be reached"),
        ("White: Ra1\n", "White: Ra1 Rb1\n", 11, "one white man"),
        ("a5 c5", "a2 a3 a4 a5 a6 a7", 11, "1 to 5 stars"),
        ("e4 e5", "e4 e4", 14, "at 'e4', illegal"),
        ("Nf3 Nc6", "Nf3/Nc3 Nc6", 15, "only the last move"),
        ("After: e4 e5", "FEN: 8/8", 14, "FEN"),
        ("Lesson: rooks", "Format: 2\nLesson: rooks", 1, "only format 1"),
        ("Lesson: rooks", "Lesson: next", 1, "a name of its own"),
        ("They", "x" * 5000, 2, "at most 600 bytes"),
    ],
)
def test_a_mistake_is_named_by_its_line(rig, tmp_path, old, new, line, cause):
    write(tmp_path, OWN.replace(old, new))
    (said,) = rig.say("learn verify")
    assert said.startswith(f"error: lessons/ours.txt, line {line}: ") and cause in said
    assert "three stars" in "".join(rig.say("learn rook", "Ra5"))


def test_a_position_may_be_a_fen(rig, tmp_path):
    write(tmp_path, "Lesson: x\nTask: Mate.\nFEN: r5k1/8/8/8/8/8/5PPP/6K1 b\nGoal: Checkmate")
    assert "three stars" in rig.say("learn x", "Ra1")[-1] and rig.game.flipped


def test_a_faulty_exercise_is_named_once_when_it_is_reached(rig, tmp_path):
    write(tmp_path, OWN.replace("a5 c5", "a5 c9"))
    said = rig.say("learn rooks", "Ra8")
    rig.wait(9000)
    assert "".join(said + [rig.take()]).count("line 11") == 1


@pytest.mark.parametrize(
    ("saved", "cause"), [(OWN.encode("utf-16"), "save it as UTF-8"), ("", "no line begins")]
)
def test_a_file_that_is_no_lesson_is_named_and_the_rest_are_listed(rig, tmp_path, saved, cause):
    write(tmp_path, saved)
    said = rig.say("learn")
    assert cause in said[0] and len(said) == 1 + len(LESSONS)


def test_stars_that_cannot_be_reached_give_a_warning_and_no_hint(rig, tmp_path):
    write(tmp_path, "Lesson: x\nTask: Go.\nWhite: e2\nBlack: e3\nStars: men")
    assert rig.say("learn x")[-1] == "warning: these stars cannot all be reached"
    assert rig.say("hint") == ["error: no move leads to every star"]


def test_a_line_that_is_no_move_costs_no_star(rig):
    assert "three stars" in "".join(rig.say("learn mate", "undo", "wibble", "Ra8"))
