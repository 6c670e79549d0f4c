"""Any command, move or shortage of memory in the middle of any way of teaching."""

import random

import pytest

from glowpawn.features import rows
from glowpawn.rules.spot import coordinates
from glowpawn_host.link.mirror import Game
from glowpawn_host.web.position import Positions
from test_anything import failing

STARTS = (
    *("learn king", "learn pawn", "learn capture", "learn values", "learn pin", "learn passant"),
    *("small pawns", "small queen black", "small queen two", "train caro", "guess reti black"),
    *("player Ada", "versus Bob", "set assist both"),
)
SLOW = ("quit", "uci", "link", "load", "bench", "calibrate", "screen", "analyse", "analyze")
COMMANDS = [each[0] for each in rows("command") if each[0] not in SLOW]
USUAL = ("hint", "hint", "next", "again", "undo", "solution", "flip", "setup", "cancel", "done")


def a_line(dice, rig):
    board, roll = rig.game.board, dice.random()
    if roll < 0.5 and board.legal_moves():
        return coordinates(dice.choice(board.legal_moves()))
    if roll < 0.6:
        return "press " + dice.choice("abcdefgh") + dice.choice("12345678")
    return dice.choice(STARTS if roll < 0.72 else USUAL if roll < 0.87 else COMMANDS)


@pytest.mark.parametrize("seed", range(12))
def test_it_goes_on_and_every_face_can_draw_it(boot, seed):
    rig, dice = boot(), random.Random(seed)
    rig.say("set seed 1", "set level 1", STARTS[seed % len(STARTS)])
    if seed % 3 == 0:
        rig.keys("screen\n")
        rig.keys("\x1b")
    for _ in range(80):
        line = ":" * (rig.app.mode == "screen") + a_line(dice, rig)
        if dice.random() < 0.25:
            with failing(rig, MemoryError, dice.randrange(1, 1500)):
                rig.keys(line + "\r")
        else:
            rig.keys(line + "\r")
        rig.settle()
        game = rig.game
        shown = Positions().describe(Game(game.start, tuple(game.moves), game.ply))
        assert len(shown["men"]) == sum(spot > 0 for spot in game.board.spots), line
    rig.say(":new two" if rig.app.mode == "screen" else "new two")
    assert rig.situation.holds == "game" and rig.game.board.strict
