"""What hands do besides plain moves, and how the real board is led to a position."""

import itertools
import random
from collections import Counter

import chess
import numpy as np
import pytest

from activities.test_setting_up import BACK_RANK, own_puzzles
from glowpawn.play import view
from glowpawn.play.game import PERSON, Player
from glowpawn.rules.fen import parse_fen
from lab.pictures import colours
from rig import part, random_game
from tabletop import child, evening
from tabletop.table import DISPLAY, SENSORS
from tabletop.test_table import table as wired  # noqa: F401
from tabletop.test_tracker import table  # noqa: F401

SLIDE = "6k1/3b1pp1/8/8/8/8/5PP1/3R2K1 w -"
QUEEN_AND_PAWN = "6k1/p5pp/8/8/3Q4/8/6PP/6K1 w -"
FOUR_PLIES = "-e2 +e4 700 -e7 +e5 700 -g1 +f3 700 -b8 +c6 700"


@pytest.mark.parametrize("mode", ["two", "white"])
@pytest.mark.parametrize("steps", ["-d1 +d6 900 -d7 -d6 +d7", "-d1 +d4 2500 -d4 -d7 +d7"])
def test_a_slide_may_rest_on_its_way_into_a_capture(table, mode, steps):  # noqa: F811
    table.rig.say("new " + mode)
    table.start(SLIDE)
    assert table.do(steps)[0] == "Rxd7"


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ("-c6 +b8 700 -f3 +g1", 2),
        ("-c6 +b8 2000 -f3 +g1", 2),
        ("-f3 +g1 700 -c6 +b8 2000 -b8 +b8 -b8 +b8", 2),  # The taps answer a question.
        ("-f3 +g1 700 -c6 +b8 2000 -b8 +b8", 6),  # One may only straighten the piece.
        ("-f3 +g1 700 -c6 +b8 2000 -d2 +d3", 7),  # To play on answers it too.
        ("-c6 +b8 2000 -e5 +e7 700 -f3 +g1", 1),
        ("-c6 +b8 2000 -f3 +g1 700 -e5 +e7", 1),
    ],
)
def test_two_plies_go_back_in_any_order(table, steps, left):  # noqa: F811
    table.do(FOUR_PLIES)
    assert len(table.do(steps, 2000)) == left
    assert bool(table.rig.lit()) == bool(table.rig.situation.question) == (left == 6)


def test_a_capture_goes_back_after_the_move_before_it(table):  # noqa: F811
    table.do("-e2 +e4 700 -g8 +f6 700 -b1 +c3 700 -e4 -f6 +e4")
    assert table.do("-c3 +b1 700 -e4 +f6 700 +e4", 2000) == ["e4", "Nf6"]


def test_a_move_may_begin_before_the_spare_is_off(table):  # noqa: F811
    table.do("+h6")
    table.rig.say("new two")
    assert table.do("-e2 -h6 +e4") == ["e4"]


def test_a_question_is_shown_and_may_be_answered_in_words(table):  # noqa: F811
    table.do(FOUR_PLIES + " -f3 +g1 700 -c6 +b8", 2000)
    assert table.rig.situation.question[0] == "Was that a take-back? Tap b8 twice for yes."
    table.rig.say("no")
    assert len(table.do("", 9000)) == 6 and not table.rig.situation.question


def test_a_rest_on_the_way_costs_no_rating(table, tmp_path):  # noqa: F811
    own_puzzles(tmp_path, BACK_RANK)
    table.rig.say("puzzle")
    table.obey()
    table.do("-d1 +d4 900 -d4 +d8", 2000)
    assert "Solved! Your rating is" in (said := table.rig.take()) and "not the answer" not in said


def test_a_rest_on_the_way_is_not_sent_online(table):  # noqa: F811
    table.rig.game.seat([PERSON, Player("remote", "the opponent")])
    assert table.do("-e2 +e3", 2000) == [] and table.do("-e3 +e4", 1500) == ["e4"]


def test_a_rest_on_the_way_does_not_stalemate(table):  # noqa: F811
    table.start("k7/2K5/8/8/8/8/8/6Q1 w -")
    assert table.do("-g1 +b6 1200") == [] and table.do("-b6 +b1") == ["Qb1"]


def test_settle_is_the_time_that_a_piece_must_rest(table):  # noqa: F811
    table.rig.say("set settle 2000")
    assert table.do("-e2 +e4", 1500) == [] and table.do("", 500) == ["e4"]


def test_a_typed_move_stays_lit_until_it_is_made(table):  # noqa: F811
    table.do("-d2 +d4", 500)
    table.rig.say("d5")
    assert table.do("", 60_000) == ["d4", "d5"] and sorted(table.rig.lit()) == ["d5", "d7"]


@pytest.mark.parametrize("agreed", [True, False])
def test_another_move_for_the_computer_is_asked_about(table, agreed):  # noqa: F811
    table.rig.say("new white")
    _, reply = table.do("-e2 +e4", 2000)
    other = "a6" if reply != "a6" else "h6"
    table.do(f"-{other[0]}7 +{other}", 2000)
    assert f"Play {other} for Black, in place of {reply}?" in table.rig.situation.question[0]
    if agreed:
        assert table.do(f"-{other} +{other} 700 -d2 +d3")[:3] == ["e4", other, "d3"]
    else:
        table.rig.say("no")
        assert table.do("") == ["e4", reply] and other in table.rig.lit()


def test_missing_men_are_named_and_lit(table):  # noqa: F811
    table.do("-g2 -h2", 4000)
    assert "White pawns: g2 h2" in table.rig.take() and sorted(table.rig.lit()) == ["g2", "h2"]
    assert table.do("-b1 +c3", 2000) == [] and table.rig.situation.step == "White pawns: g2 h2"
    assert table.do("+g2 +h2") == ["Nc3"]


@pytest.mark.parametrize("mode", ["two", "white"])
@pytest.mark.parametrize(
    "steps", ["-d4 -a7 1500 +a7 2000 +d4", "-a7 -d4 1500 +a7 9000 +d4", "-d4 900 -a7 +a7 1500 +d4"]
)
def test_men_that_are_knocked_over_make_no_move(table, mode, steps):  # noqa: F811
    table.rig.say("new " + mode)
    table.start(QUEEN_AND_PAWN)
    assert table.do(steps, 2000) == [] and not (table.rig.lit() or part(table.rig.session, "menu"))


def test_a_slow_capture_with_two_hands_is_asked_about(table):  # noqa: F811
    table.start(QUEEN_AND_PAWN)
    assert table.do("-d4 -a7 1500 +a7", 4500) == [] and "Play Qxa7?" in table.rig.take()
    assert table.do("-a7 +a7") == ["Qxa7"]


def test_a_victim_that_was_only_straightened_is_not_taken(table):  # noqa: F811
    table.start(QUEEN_AND_PAWN)
    assert table.do("-d4 900 -a7 +a7 1200 +d7") == ["Qd7"]


class RealMen:
    """The men as they truly stand, and a player who does only what the lights say."""

    def __init__(self, table):  # noqa: F811
        self.table, self.men = table, bytearray(parse_fen(chess.STARTING_FEN).spots)
        self.lifts, self.in_hand = Counter(), 0

    def set(self, square, spot):
        self.lifts[square] += not spot
        self.men[square] = spot
        self.table.do(("+" if spot else "-") + chess.square_name(square), 0)

    def obey(self):
        session = self.table.rig.session
        self.table.do("", 300)
        while step := self.table.rig.situation.step:
            marks = session.view(True).marks
            if view.TAKE_AWAY in marks:
                square = marks.index(view.TAKE_AWAY)
                man = self.men[square]
                self.set(square, 0)
                if view.PUT_HERE in marks and "start" not in step:
                    self.set(marks.index(view.PUT_HERE), man)
            elif "start" in step:
                square = marks.index(view.PUT_HERE)
                self.set(square, parse_fen(chess.STARTING_FEN).spots[square])
            else:
                square = next(at for at in range(64) if 0 < marks[at] < view.MOVED_FROM)
                self.set(square, next(x for x in range(32) if x & 15 == marks[square] and x in ALL))


ALL = set(parse_fen(chess.STARTING_FEN).spots)


@pytest.mark.parametrize("seed", range(8))
def test_after_any_jump_the_lights_put_every_man_right_with_one_lift(table, seed, boot):  # noqa: F811
    dice, real = random.Random(seed), RealMen(table)
    game = random_game(dice, 120)
    table.rig.say("load", chess.Board().variation_san(game.move_stack) + " *", "")
    jumps = [f"goto ply {dice.randrange(game.ply())}" for _ in range(4)] + ["back", "next", "done"]
    for line in ["status", *jumps, "puzzle", "done", "undo", "reset", "new two", "resume"]:
        if line == "reset":
            table.rig = boot(chip=table.rig.chip)
        else:
            table.rig.say(line)
        wanted = table.rig.game.board.spots
        wrong = Counter(at for at in range(64) if real.men[at] not in (0, wanted[at]))
        real.lifts.clear()
        real.obey()
        assert real.men == wanted and +real.lifts == wrong, line


def test_the_winners_king_does_not_pass_for_a_square_to_fill(table):  # noqa: F811
    table.do("-f2 +f3 700 -e7 +e5 700 -g2 +g4")
    table.rig.say("Qh4")
    assert table.do("") and sorted(table.rig.lit()) == ["d8", "e1", "h4"]


def test_a_bishop_is_not_left_standing_for_a_pawn(table):  # noqa: F811
    table.do("-e2 +e4 700 -e7 +e5 700 -f1 +c4 700 -d7 +d6 700 -c4 -f7 +f7")
    table.rig.say("back")
    assert table.do("") and table.rig.situation.step == "White bishop: f7 to c4"
    table.do("-f7 +c4")
    assert table.rig.situation.step == "Black pawn: f7"


@pytest.mark.parametrize("sight", colours.SIGHTS)
@pytest.mark.parametrize("theme", ["wood", "ocean", "forest", "colourblind"])
def test_no_verdict_passes_for_an_order_to_the_hand(theme, sight):
    seen = colours.seen(colours.sent(theme), sight)
    orders, verdicts = (view.PUT_HERE, view.TAKE_AWAY, view.CAPTURE), (view.PICKED, view.MAGENTA)
    assert (
        min(np.linalg.norm(seen[a] - seen[b]) for a, b in itertools.product(orders, verdicts)) > 20
    )


@pytest.mark.parametrize(
    ("fen", "square", "words"),
    [
        ("4r1k1/8/8/8/8/8/P7/4K3 w", "a2", "The pawn cannot stop the check"),
        ("4r1k1/8/8/8/8/8/4N3/4K3 w", "e2", "The knight is pinned to your king"),
        ("6k1/8/8/8/8/p7/P7/4K3 w", "a2", "The pawn is blocked"),
        ("6k1/8/8/8/8/1q6/7P/K7 w", "a1", "The king has no safe square"),
    ],
)
def test_the_display_says_why_a_lifted_man_cannot_move(wired, fen, square, words):  # noqa: F811
    wired.occupied = chess.Board(fen).occupied
    wired.say(DISPLAY, "fen " + fen, SENSORS)
    wired.do("-" + square)
    assert words in wired.shown()


def test_the_display_draws_a_diagram_until_it_is_told_to_stop(wired):  # noqa: F811
    def lit(name):
        file, rank = chess.square_file(at := chess.parse_square(name)), chess.square_rank(at)
        rows = wired.panel.pixels()[56 - 8 * rank :][:8]
        return sum(sum(row[8 * file :][:8]) for row in rows)

    assert "needs a board with a display" in wired.say("diagram")[-1]
    wired.say(DISPLAY, "e4", "diagram")
    wired.rig.wait(4500)
    assert lit("e4") == lit("d2") == 56 - lit("e7") > lit("e2") > lit("e3") == 0
    wired.say("diagram")
    assert "Black to move" in wired.shown()


class AsAChip:
    """The table, with the face of an emulated chip."""

    def __init__(self, table):  # noqa: F811
        self.table, self.panel, self.occupied, self.seconds = table, table.panel, table.occupied, 0

    def run(self, seconds):
        self.table.occupied, self.seconds = self.occupied, self.seconds + seconds
        self.table.rig.wait(round(1000 * seconds))
        return self.table.rig.take()

    @property
    def leds(self):
        wire = self.table.rig.chip.frames[-1]
        return list(zip(wire[1::3], wire[::3], wire[2::3], strict=True))


def test_pieces_lights_and_the_display_are_enough(wired):  # noqa: F811
    wired.say(DISPLAY, SENSORS, "set view guide")
    evening.spend(evening.Player(AsAChip(wired)))


@pytest.mark.parametrize("seed", range(4))
def test_a_child_takes_five_lessons_by_the_lights_alone(wired, seed):  # noqa: F811
    wired.say(SENSORS, "set view guide", "learn rook")
    child.learn(child.Child(AsAChip(wired), seed))
