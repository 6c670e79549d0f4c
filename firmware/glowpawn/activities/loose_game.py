"""The game of an activity that has its own idea of when it is over, and perhaps no kings."""

from ..play.game import Ending, Game
from ..rules.loose import LooseBoard
from ..rules.outcome import DRAW, WINS


class LooseGame(Game):
    """Only checkmate and stalemate end it, and they need both kings."""

    searched = False
    board_type = LooseBoard

    def _conclude(self) -> None:
        board = self.board
        self.ending, self.draw_offered = None, False
        if board.strict and not board.count_moves():
            mate = Ending(WINS[board.turn ^ 1], "checkmate")
            self.ending = mate if board.in_check() else Ending(DRAW, "stalemate")
