"""Small games, colours on lifting, the trainer, guessing and plug-ins, with real pieces."""

import re
import shutil

import chess
import pytest

from glowpawn.play import view
from glowpawn.rules.fen import format_fen
from glowpawn.rules.spot import coordinates
from rig import ROOT
from tabletop.evening import Player
from tabletop.table import BUTTONS, BUZZER, DISPLAY, SENSORS
from tabletop.test_stories import AsAChip
from tabletop.test_table import table  # noqa: F401


@pytest.fixture
def player(table):  # noqa: F811
    table.say(DISPLAY, SENSORS, "set view guide")
    return Player(AsAChip(table))


def follow(player):
    """Waits for the reply, and makes the real pieces stand as the game has them."""
    game = player.chip.table.game
    for _ in range(4):
        player.wait(3)
        if "takes" in player.shown() or re.search(r"[a-z] \w\d to", player.shown()):
            player.carry(coordinates(game.moves[game.ply - 1])[:4])
        player.obey()
    assert player.board.board_fen() == format_fen(game.board).split()[0]


def test_a_pawn_war_is_won_with_no_question_about_promotion(player):
    player.choose("Learn", "Small games", "Pawn wars for two")
    player.obey()
    for move in ("a2a4", "h7h6", "a4a5", "b7b5"):
        player.carry(move)
        player.wait(2.6)
    player.set(chess.B5, None)
    for move in ("a5b6", "h6h5", "b6b7", "h5h4", "b7b8"):
        player.carry(move)
        player.wait(2.6)
    player.sees("White wins: a pawn is across")


def test_a_lifted_man_shows_its_colours_and_the_display_names_them(player):
    rig = player.chip.table.rig
    rig.say("player Ada", "set assist white", "new two")
    player.carry("e2e4", "e7e5")
    player.wait(1.5)
    player.set(chess.F1, None, 0.6)
    player.sees("Ada< .* Good: .*c4.* Blunder: a6")
    assert rig.session.view(True).marks[chess.A6] == view.BAD
    assert player.lit()[chess.C4][::2] == (0, 0)


def test_a_wrong_opening_move_is_put_back_and_the_right_one_is_lit(player):
    player.choose("Learn", "Openings", "The London")
    player.carry("e2e4")
    player.wait(2)
    player.sees("Your repertoire has d4, not e4")
    assert {chess.E2, chess.E4} <= set(player.lit())
    player.carry("e4e2")
    assert {chess.D2, chess.D4} <= set(player.lit())
    player.carry("d2d4")
    follow(player)
    assert player.stands("d2d4", "d7d5")


def test_after_a_wrong_guess_the_pieces_are_led_to_the_games_move(player):
    player.choose("Learn", "Guess the move", "The Opera")
    player.carry("d2d4")
    follow(player)
    assert player.stands("e2e4", "e7e5")
    player.sees("Guess Morphy's move")


def test_the_buttons_alone_take_a_lesson(table):  # noqa: F811
    table.say(DISPLAY, BUTTONS, BUZZER)
    table.choose("Learn", "Lessons", "Next lesson")
    assert "Take the rook to the star." in table.shown()
    table.press("suuuus")
    table.rig.wait(300)
    assert "three stars" in table.shown()


def test_a_plug_in_hears_a_hand_and_writes_on_the_display(tmp_path, request):
    shutil.copytree(ROOT / "examples" / "plugins", tmp_path / "plugins")
    player = request.getfixturevalue("player")
    player.choose("Colours quiz")
    player.obey()
    kind = chess.PIECE_NAMES.index(player.sees(r"Lift White's (\w+) .*Run 0, best 0")[1])
    player.set(min(player.board.pieces(kind, chess.WHITE)), None)
    player.sees(r"Its square is\? .*<Light Dark>")
