"""Pick a piece, then its target: the one cursor that keys, mouse, buttons and sensors share."""

from ..rules.errors import InputError, PromotionNeededError
from ..rules.san import find_move
from ..rules.spot import BISHOP, KING, KNIGHT, QUEEN, ROOK, colour_of, kind_of, target_of
from .game import FLIP, Game

PROMOTIONS = (QUEEN, ROOK, BISHOP, KNIGHT)


class Cursor:
    """`promoting` is a pawn's move that waits for `choice`, an index into PROMOTIONS."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.square = 12
        self.shown = False  # the lights leave it out until someone moves it
        self.picked: int | None = None
        self.targets: list[int] = []
        self.promoting = 0
        self.choice = 0
        self.revision = 0
        game.watchers.append(self._on_game)

    def step(self, right: int, up: int) -> None:
        """Moves as the player sees the board, or through the choice of promotions."""
        if self.promoting:
            self.choose((self.choice + right - up) % 4)
            return
        sign = -1 if self.game.flipped else 1
        file, rank = (self.square & 7) + sign * right, (self.square >> 3) + sign * up
        self.point(min(7, max(0, file)) + 8 * min(7, max(0, rank)))

    def point(self, square: int) -> None:
        self.square = square
        self.shown = True
        self.revision += 1

    def choose(self, choice: int) -> None:
        self.choice = choice
        self.revision += 1

    def pick(self, square: int | None) -> None:
        self.picked = square
        moves = [] if square is None else self.game.board.legal_moves(square)
        self.targets = [target_of(move) for move in moves]
        self.promoting = 0
        self.revision += 1

    def ask_promotion(self, move: int) -> None:
        self.promoting = move
        self.choose(0)

    def press(self) -> None:
        """Picks, puts back or moves. A refusal raises InputError and leaves the piece picked."""
        game, board = self.game, self.game.board
        self.point(self.square)
        game.require_turn()
        spot = board.spots[self.square]
        if self.promoting:
            game.play(self.promoting | PROMOTIONS[self.choice] << 12)
        elif self.square == self.picked:
            self.pick(None)
        elif spot and colour_of(spot) == board.turn and not self._castles_with(spot):
            self.pick(self.square)
            if not self.targets:
                raise InputError("that piece has no legal move")
        elif self.picked is None:
            raise InputError("pick one of your own pieces first")
        else:
            try:
                game.play(find_move(board, self.picked, self.square))
            except PromotionNeededError as error:
                self.ask_promotion(error.move)

    def _castles_with(self, spot: int) -> bool:
        king = self.picked
        if king is None or kind_of(self.game.board.spots[king]) != KING or kind_of(spot) != ROOK:
            return False
        return {3: king + 2, -4: king - 2}.get(self.square - king) in self.targets

    def _on_game(self, event: str) -> None:
        if event != FLIP:
            self.pick(None)
