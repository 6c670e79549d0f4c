"""The hooks that activities, optional parts and other players are built on."""

from array import array

import chess
import pytest

from glowpawn.activities.activity import Borrower
from glowpawn.play.game import PERSON, Player
from glowpawn.play.part import Activity, Command
from glowpawn.play.view import HINT
from glowpawn.rules.errors import InputError
from glowpawn.rules.fen import parse_fen
from glowpawn.rules.san import parse_move
from rig import part

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1"


class Puzzle(Borrower):
    holds = "trial"

    def __init__(self, session):
        super().__init__(session)
        self.commands = (Command("leave", "", lambda _: self.leave()),)
        self.begin(MATE_IN_ONE, array("H"), 0, [PERSON, PERSON], False)

    def judge(self, move, source):
        if move >> 6 != chess.D8:
            raise InputError("that is not it")
        return True

    def intercept(self, word, line, source):
        if word == "hint":
            raise InputError("no hints here")
        return False


class Review(Activity):
    busy = occupies = True
    slices = 0

    def think(self):
        self.slices += 1
        self.busy = self.slices < 100
        return self.busy

    def paint(self, view):
        view.show(parse_fen(MATE_IN_ONE).spots, (), None)
        view.marks[chess.D8] = HINT


@pytest.mark.parametrize("way_out", [["leave"], ["new", "resume"], []])
def test_an_activity_borrows_the_game_judges_moves_and_refuses_commands(rig, boot, way_out):
    before = rig.say("e4", "fen")[-1]
    Puzzle(rig.session)
    rig.take()
    assert rig.say("Rd7", "hint") == ["error: that is not it", "error: no hints here"]
    assert rig.say("Rd8")[-1] == "1-0 checkmate"
    after = rig if way_out else boot()
    after.say(*way_out)
    assert after.say("fen", "games") == [before, "No game has been finished yet."]
    assert not part(after.session, "activity") and after.say("e5") and boot().game.ply == 2


def test_an_activity_thinks_in_slices_and_shows_another_position(rig):
    rig.say("set view guide")
    review = Review()
    rig.session.attach(review)
    assert "1 | .  .  .  R  .  .  K  . |" in rig.say("board") and review.slices >= 100
    assert list(rig.lit()) == ["d8"] and rig.game.ply == 0


def test_only_a_sides_own_player_moves_it(rig):
    game, remote = rig.game, Player("remote", "Anna")
    game.seat([PERSON, remote])
    with pytest.raises(InputError, match="the player's turn"):
        game.play(parse_move(game.board, "e4"), "link", remote)
    assert rig.say("e4", "e5")[-1] == "error: it is Anna's turn"
    assert game.play(parse_move(game.board, "c5"), "link", remote)
    assert "Black plays c5" in rig.take()
