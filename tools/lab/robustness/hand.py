"""A clumsy hand that plays whole games on simulated sensors, to try the tracker.

It fidgets, slides, captures in either order and replies without a pause. Its contacts bounce,
and now and then a magnet drops out. The one thing that it cannot do is refill a square within a
fifth of a second, which no sensor could tell from a magnet dropping out.
"""

import random
from collections.abc import Sequence
from unittest import mock

import chess

from glowpawn import portable
from glowpawn.app import App
from glowpawn.play.cursor import PROMOTIONS
from glowpawn.rules.spot import coordinates
from glowpawn.tabletop.sensors.tracker import Tracker

from .mocks import MemoryStorage, ScriptedPort

_REFILL_MS = 200


class Hand:
    """Also the sensors and the clock. Use it in a `with`, which puts that clock in place."""

    def __init__(self, seed: int, mode: str = "two") -> None:
        self.dice = random.Random(seed)
        self.ms = (1 << 30) - 60_000  # so that the ticks wrap in every game
        self.occupied = chess.Board().occupied
        self._flicker = 0  # squares that read wrongly just now
        self._emptied_at: dict[int, int] = {}
        self._mode = mode
        self._patch = mock.patch.object(portable, "_ticks_ms", lambda: self.ms)

    def __enter__(self) -> "Hand":
        self._patch.start()
        self.session = App(ScriptedPort(), MemoryStorage()).session
        for line in ("set level 0", "set seed 1", "set sensors 165 1,2,3", "new " + self._mode):
            self.session.run(line)
        self.tracker = Tracker(self.session, self)
        self.session.attach(self.tracker)
        return self

    def __exit__(self, *_: object) -> None:
        self._patch.stop()

    def scan(self, levels: bytearray) -> None:
        levels[:] = (self.occupied ^ self._flicker ^ chess.BB_ALL).to_bytes(8, "little")

    def wait(self, least: int, most: int = 0) -> None:
        end = self.ms + self.dice.randint(least, most or least)
        scanned = False
        while self.ms < end:
            # The loop turns every 10 to 40 ms. While nothing changes, fewer turns say the same.
            idle = scanned and self.tracker.occupancy.still
            self.ms += min(200 if idle else self.dice.randint(10, 40), end - self.ms)
            scanned = True
            self.tracker.update()
            self.session.think()

    def set(self, square: int, present: bool) -> None:
        too_soon = self._emptied_at.get(square, 0) + _REFILL_MS - self.ms
        if present and too_soon > 0:
            self.wait(too_soon)
        self.occupied = self.occupied & ~(1 << square) | present << square
        for _ in range(self.dice.choice((0, 0, 1, 3))):  # the contact bounces
            for flicker in (0, 1 << square):
                self._flicker = flicker
                self.wait(1, 4)
        self._flicker = 0
        if not present:
            self._emptied_at[square] = self.ms

    def pause(self, least: int, most: int) -> None:
        """Waits, and meanwhile a standing piece's magnet may drop out."""
        self.wait(least, most)
        if self.dice.random() < 0.15:
            self.wait(60)
            self._flicker = 1 << self.dice.choice(list(chess.SquareSet(self.occupied)))
            self.wait(10, 100)
            self._flicker = 0
            self.wait(40)

    def carry(self, origin: int, target: int) -> None:
        """Lifts a piece across, or slides it over the empty squares between."""
        self.set(origin, False)
        if self.dice.random() < 0.4:
            for square in sorted(chess.SquareSet.between(origin, target), reverse=target < origin):
                if not self.occupied >> square & 1:
                    self.wait(10, 60)
                    self.set(square, True)
                    self.wait(30, 450)
                    self.set(square, False)
            self.wait(10, 60)
        else:
            self.pause(200, 2500)
        self.set(target, True)

    def remove(self, square: int) -> None:
        self.set(square, False)
        self.pause(220, 900)

    def fidget(self) -> None:
        square = self.dice.choice(list(chess.SquareSet(self.occupied)))
        self.remove(square)
        self.set(square, True)
        self.pause(250, 800)

    def make(self, board: chess.Board, move: chess.Move) -> None:
        origin, target = move.from_square, move.to_square
        either = self.dice.random() < 0.5
        if board.is_castling(move):
            rook = (origin + 3, origin + 1) if target > origin else (origin - 4, origin - 1)
            first, second = (rook, (origin, target)) if either else ((origin, target), rook)
            self.carry(*first)
            self.pause(100, 3000)
            self.carry(*second)
        elif board.is_en_passant(move) and either:
            self.carry(origin, target)
            self.pause(100, 2000)
            self.set(target ^ 8, False)
            self.wait(220)
        elif board.is_capture(move) and (either or board.is_en_passant(move)):
            self.remove(target ^ 8 if board.is_en_passant(move) else target)
            self.carry(origin, target)
        elif board.is_capture(move):
            self.set(origin, False)
            self.pause(50, 1500)
            self.remove(target)
            self.set(target, True)
        else:
            self.carry(origin, target)

    def promote(self, move: chess.Move) -> None:
        """Swaps the pawn for a piece, resting that on its lit square unless it is a queen."""
        self.pause(250, 1500)
        self.remove(move.to_square)
        if move.promotion != chess.QUEEN:
            offered = self.session.cursor.promotion_squares()
            square = offered[PROMOTIONS.index(move.promotion or 0)]
            self.set(square, True)
            self.wait(500, 900)
            self.remove(square)
        self.set(move.to_square, True)

    def recorded(self) -> list[str]:
        game = self.session.game
        return [coordinates(move) for move in game.moves[: game.ply]]


def _pick(dice: random.Random, board: chess.Board) -> chess.Move:
    moves = list(board.legal_moves)
    rare = [m for m in moves if board.is_castling(m) or board.is_en_passant(m) or m.promotion]
    return dice.choice(rare if rare and dice.random() < 0.7 else moves)


def _over(board: chess.Board) -> bool:
    return board.is_game_over() or board.is_fifty_moves() or board.is_repetition()


def play(seed: int) -> tuple[Sequence[str], Sequence[str]]:
    """A whole game: the moves that were meant, and those that Glowpawn recorded."""
    mode = ("two", "white", "two", "black")[seed % 4]
    board = chess.Board()
    with Hand(seed, mode) as hand:
        game = hand.session.game
        while not _over(board):
            if game.players[not board.turn] is hand.session.computer:
                meant = [each.uci() for each in board.move_stack]
                for _ in range(30):
                    if game.ply and hand.recorded()[:-1] == meant:
                        break
                    hand.wait(200)
                else:
                    return [*meant, "the computer's reply"], hand.recorded()
                move = chess.Move.from_uci(hand.recorded()[-1])
                hand.pause(300, 3000)
                hand.make(board, move)
            else:
                move = _pick(hand.dice, board)
                hand.make(board, move)
                if move.promotion:
                    hand.promote(move)
            board.push(move)
            if hand.dice.random() < 0.4:  # the next move follows at once
                hand.wait(90, 300)
                continue
            hand.pause(700, 4500)
            if hand.dice.random() < 0.2 and game.ply == len(board.move_stack):
                hand.fidget()
        hand.wait(4500)
        return [move.uci() for move in board.move_stack], hand.recorded()
