"""Finds puzzles in games that Stockfish plays weakly against itself.

At each turn it tries a few moves that look safe at a glance. A shallow search picks out those that
lose, and a deep one checks that there is one way to punish them. The game then goes on with a
sounder move, so that it stays level and reaches an ending.
"""

import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from ..engine import stockfish
from .motifs import balance

MATE = 100_000  # less the moves to it
WINNING = 200  # centipawns that the solution must reach
NOT_WINNING = 100  # and that no other move may pass
MARGIN = 200  # between the two
CHECK = "depth 11 nodes 30000"  # whichever comes first
LONGEST = 4  # moves of the solver's
_GLANCE = "depth 4"
_DECIDED = 800  # centipawns
_TRIES = 6
# The most of each kind, by whether it mates and how many moves it takes: easy ones abound.
_QUOTAS = {(True, 1): 300, (False, 1): 220}

Kinds = Counter[tuple[bool, int]]


@dataclass
class Line:
    score: int
    moves: list[str]


@dataclass
class Find:
    """`moves` begins with the mistake. From `depth` on, Stockfish chose the solution."""

    fen: str
    moves: list[str]
    depth: int = 0
    mate: bool = False


class Engine:
    """python-chess's client takes longer over a search this short than Stockfish does."""

    def __init__(self, neural: bool) -> None:
        self._process = subprocess.Popen(
            [stockfish.command()], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._send(f"setoption name Use NNUE value {str(neural).lower()}")
        self.settled = 0  # the depth from which the last search kept its best move

    def _send(self, text: str) -> None:
        assert self._process.stdin
        self._process.stdin.write(text + "\n")
        self._process.stdin.flush()

    def lines(self, fen: str, moves: list[str], limit: str, count: int = 1) -> list[Line]:
        """The best lines, best first; none if the game is over."""
        assert self._process.stdout
        position = f"position fen {fen} moves {' '.join(moves)}"
        self._send(f"setoption name MultiPV value {count}\n{position}\ngo {limit}")
        found: dict[str, Line] = {}
        for text in self._process.stdout:
            if text.startswith("bestmove"):
                return list(found.values())
            head, _, tail = text.partition(" pv ")
            if tail and "bound" not in head:
                _, _, depth, _, _, _, rank, _, unit, value, *_ = head.split()
                score = int(value)
                if unit == "mate":
                    score = (MATE if score > 0 else -MATE) - score
                line = Line(score, tail.split())
                if rank == "1" and (not found or found[rank].moves[0] != line.moves[0]):
                    self.settled = int(depth)
                found[rank] = line
        raise SystemExit("error: Stockfish stopped")

    def close(self) -> None:
        self._process.communicate("quit\n")


def mates(line: Line) -> bool:
    return line.score > MATE // 2


def stands_alone(lines: list[Line]) -> bool:
    """Whether the first of the two best lines is the one solution."""
    if len(lines) < 2:
        return False
    best, second = lines
    if best.score == MATE - 1:
        return second.score < best.score
    if mates(best):
        return not mates(second)
    return best.score >= max(WINNING, second.score + MARGIN) and second.score <= NOT_WINNING


def _length(board: chess.Board, line: Line, before: int) -> int:
    """The solver's moves until it mates, or keeps two pawns more than `before`; else 0."""
    if mates(line):
        return MATE - line.score
    board, solver = board.copy(stack=False), board.turn
    for index, move in enumerate(line.moves[: 2 * LONGEST]):
        board.push_uci(move)
        if index & 1 and balance(board, solver) >= max(before + 2, 1):
            return index // 2 + 1
    return 0


def solve(judge: Engine, board: chess.Board, mistake: str) -> Find | None:
    """The puzzle that follows a mistake, if each move of its solution stands alone."""
    find, before = Find(board.fen(), [mistake]), balance(board, not board.turn)
    board = board.copy(stack=False)
    board.push_uci(mistake)
    goal = 0
    for left in range(LONGEST, 0, -1):
        lines = judge.lines(find.fen, find.moves, CHECK, 2)
        if not stands_alone(lines):
            return None
        best = lines[0]
        length = _length(board, best, before)
        first = left == LONGEST
        if not 0 < length <= left or not (first or goal == mates(best) * length):
            return None
        find.depth = max(find.depth, judge.settled)
        find.moves += best.moves[: 1 if length == 1 else 2]
        if length == 1:
            find.mate = mates(best)
            return find
        goal = mates(best) * (length - 1)
        for move in find.moves[-2:]:
            board.push_uci(move)
    return None


def _promising(board: chess.Board, mistake: str, line: Line, kinds: Kinds) -> bool:
    """Whether a line would make a puzzle of a kind that is still wanted."""
    before = balance(board, not board.turn)
    if not mates(line) and (before > 1 or line.score < WINNING):
        return False
    after = board.copy(stack=False)
    after.push_uci(mistake)
    length = _length(after, line, before)
    quiet = not after.is_capture(chess.Move.from_uci(line.moves[0]))
    if not length and quiet and len(line.moves) == 3:  # a shallow line may stop at the capture
        length = 2
    return 0 < length <= LONGEST and _wanted(kinds, mates(line), length)


def _wanted(kinds: Kinds, mate: bool, length: int) -> bool:
    return kinds[mate, length] < _QUOTAS.get((mate, length), MATE)


def _punish(
    scout: Engine, judge: Engine, board: chess.Board, mistake: str, kinds: Kinds
) -> Find | None:
    lines = scout.lines(board.fen(), [mistake], "depth 6", 2)
    if not (stands_alone(lines) and _promising(board, mistake, lines[0], kinds)):
        return None
    find = solve(judge, board, mistake)
    if not find or not _wanted(kinds, find.mate, len(find.moves) // 2):
        return None
    kinds[find.mate, len(find.moves) // 2] += 1
    return find


def _careless(board: chess.Board, dice: random.Random) -> Iterator[str]:
    """A few moves at random, but none to a square that is attacked."""
    moves = list(board.generate_pseudo_legal_moves(to_mask=~board.occupied & chess.BB_ALL))
    for move in dice.sample(moves, min(_TRIES, len(moves))):
        if not board.is_attacked_by(not board.turn, move.to_square) and board.is_legal(move):
            yield move.uci()


def _start(dice: random.Random) -> chess.Board:
    """Most games start with men taken off both sides: open boards are richer in tactics."""
    board = chess.Board()
    if dice.random() < 0.1:
        return board
    board.castling_rights = 0
    for file in dice.sample((0, 1, 2, 5, 6, 7), dice.randint(2, 4)) + [3] * (dice.random() < 0.2):
        board.remove_piece_at(file)
        board.remove_piece_at(56 + file)
    pawns = dice.randint(3, 5)
    for rank in (1, 6):
        for file in dice.sample(range(8), pawns):
            board.remove_piece_at(chess.square(file, rank))
    return board if board.is_valid() else _start(dice)


def _game(scout: Engine, judge: Engine, dice: random.Random, kinds: Kinds) -> Iterator[Find]:
    board = _start(dice)
    solutions: Counter[str] = Counter()  # a threat may stand for many moves, and makes one puzzle
    fen, (sound,) = board.fen(), scout.lines(board.fen(), [], _GLANCE)
    while board.halfmove_clock < 30 and board.ply() < 120 and abs(sound.score) < _DECIDED:
        # Whoever is ahead is the more careless, which keeps the game level.
        slack = max(70, min(sound.score, 250))
        for move in [*_careless(board, dice), sound.moves[0]]:
            lines = scout.lines(fen, [move], _GLANCE)
            if not lines:
                return
            (answer,) = lines
            key = answer.moves[0]
            if answer.score + sound.score < slack and not mates(answer):
                break
            if board.ply() > 7 and solutions[key] < 2 and _promising(board, move, answer, kinds):
                solutions[key] += 1
                if find := _punish(scout, judge, board, move, kinds):
                    solutions.update([key, *find.moves[1::2]] * 2)
                    yield find
        board.push_uci(move)
        fen, sound = board.fen(), answer
        if board.occupied.bit_count() - board.pawns.bit_count() < 5:
            return  # too few pieces are left for tactics


def mine(seed: int) -> Iterator[Find]:
    """Yields puzzles without end."""
    scout, judge, dice = Engine(neural=False), Engine(neural=True), random.Random(seed)
    kinds: Kinds = Counter()
    try:
        while True:
            yield from _game(scout, judge, dice, kinds)
    finally:
        scout.close()
        judge.close()
