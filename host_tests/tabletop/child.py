"""A child who cannot read takes the first five lessons, with only the pieces and the lights."""

import random
import re

import chess

from glowpawn.tabletop.lights.legend import _SHAPES

from .evening import Player

# The kind of man that each picture on the lights shows.
PICTURES = {
    frozenset(at ^ 7 for at in chess.SquareSet(int(digits, 16))): kind
    for kind, digits in enumerate(_SHAPES.split(), chess.PAWN)
}


def hue(colour):
    red, green, blue = colour
    if blue and not (red or green):
        return "blue"
    if blue > red and not green:
        return "violet"
    if red and not blue:
        return "orange" if green else "red"
    return "white" if red == green == blue else "other"


class Child(Player):
    """Empties red squares, fills white and violet ones, and moves to orange and blue ones."""

    def __init__(self, chip, seed, clumsiness=0.3):
        super().__init__(chip)
        self.dice, self.clumsiness = random.Random(seed), clumsiness
        self.kinds = [chess.ROOK]  # those whose pictures it has seen

    def look(self):
        """What is lit in the course of a blink, once no picture fills the board."""
        while True:
            seen = {}
            for _ in range(4):
                self.wait(0.2)
                seen |= {at: colour for at, colour in self.lit().items() if hue(colour) != "other"}
                if kind := PICTURES.get(frozenset(self.lit())):
                    self.kinds.append(kind)
                    break
            else:
                brightest = max([max(colour) for colour in seen.values()] + [0])
                return {at: hue(each) for at, each in seen.items() if max(each) > brightest // 2}

    def act(self):
        lit, men = self.look(), list(self.board.piece_map())
        squares = {name: [at for at in lit if lit[at] == name] for name in set(lit.values())}
        red = [at for at in squares.get("red", ()) if at in men]
        white = [at for at in squares.get("violet") or squares.get("white", ()) if at not in men]
        if red:
            for square in red:
                self.set(square, None, 0.1)
        elif not men and white:
            self.set(white[0], chess.Piece(self.kinds[-1], True))
        elif len(men) == 1 and self.dice.random() < self.clumsiness:
            self.wander(men[0])
        elif len(men) == 1:
            near = self.board.attacks(men[0])
            goals = squares.get("blue", []) + squares.get("orange", [])
            goal = next((at for at in goals if at in near), None)
            if goal is not None:
                self.carry(chess.Move(men[0], goal).uci())
                self.wait(2.5)
            elif not goals:  # The corners are green, and the child fiddles with the man.
                self.set(men[0], self.take(men[0], 0.6))

    def take(self, square, seconds):
        man = self.board.piece_at(square)
        self.set(square, None, seconds)
        return man

    def wander(self, square):
        other = self.dice.choice([at for at in range(64) if at != square])
        kind = self.dice.randrange(3)
        if kind == 0:  # anywhere at all, which is seldom a legal move
            self.set(other, self.take(square, 0.4), 3)
        elif kind == 1:  # It goes for a walk round the room.
            self.set(square, self.take(square, 6))
        else:  # Another man comes to visit.
            self.set(other, chess.Piece(chess.PAWN, False), 2)
            self.set(other, None)


def learn(child, until="The knight: ", kinds=5):
    for _ in range(600):
        if until in child.printed:
            assert len(set(child.kinds)) == kinds and "warning" not in child.printed
            return
        child.act()
    raise AssertionError(re.findall(r"(?m)^\w\w.*", child.printed)[-12:], child.look())
