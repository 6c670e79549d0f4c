"""Turns what the firmware says into what the page shows, so that the page needs no rules."""

import re

from glowpawn.engine.ratings import RATINGS, name
from glowpawn.engine.scores import score_text
from glowpawn.play import view as marks
from glowpawn.rules.fen import format_fen, parse_fen
from glowpawn.rules.numbering import numbered
from glowpawn.rules.pgn.game import PgnGame
from glowpawn.rules.pgn.reader import PgnReader
from glowpawn.rules.spot import coordinates, square_name

from .. import HostError
from ..link.mirror import Message
from .position import men_of

_MARKS = {
    marks.MOVED_FROM: "moved",
    marks.MOVED_TO: "moved",
    marks.CHECK: "check",
    marks.HINT: "hint",
    marks.PICKED: "picked",
    marks.TARGET: "target",
    marks.CAPTURE: "threat",
    marks.RED: "refused",
    marks.GREEN: "green",
    marks.YELLOW: "yellow",
    marks.BLUE: "blue",
    marks.MAGENTA: "magenta",
    marks.STAR: "star",
}


LEVELS = [
    {"value": str(level), "name": name(str(level)), "rating": rating}
    for level, rating in enumerate(RATINGS)
] + [{"value": "auto", "name": name("auto"), "rating": None}]


def view(message: Message) -> Message:
    painted = enumerate(bytes.fromhex(message["marks"]))
    return message | {
        "men": message["spots"] and men_of(bytes.fromhex(message["spots"])),
        "marks": {square_name(square): _MARKS[mark] for square, mark in painted if mark in _MARKS},
    }


def reviewed(message: Message, fen: str) -> Message:
    """`fen` is the position before the move."""
    best, board = message["best"], parse_fen(fen)
    label = numbered(board, [message["move"]])[0]
    board.make(message["move"])
    return message | {
        "label": label,
        "fen": format_fen(board),
        "punishment": " ".join(numbered(board, message.get("line", ()))),
        "move": coordinates(message["move"]),
        "best": best and coordinates(best),
        "line": words(message.get("line", ())),
        "score": score_text(message["score"]),
    }


def analysis(message: Message) -> Message:
    lines = [
        {"score": score_text(score), "move": coordinates(moves[0]), "text": text}
        for score, _, moves, text in message["lines"]
        if moves
    ]
    return message | {"lines": lines}


def complaint(cause: str) -> Message:
    """A note of something that went wrong on this computer, outside any request."""
    return {"kind": "note", "text": "error: " + cause, "cause": cause}


def archived_games(pgn: str) -> list[dict[str, str]]:
    """The tags of each game in the board's archive."""
    tag = re.compile(r'(?m)^\[(\w+) "(.*)"\]$')
    games = re.split(r'(?m)^(?=\[Event ".*"\]$)', pgn)[1:]
    return [{k: re.sub(r"\\(.)", r"\1", v) for k, v in tag.findall(game)} for game in games]


def read_game(pgn: str) -> tuple[PgnGame, list[str]]:
    """The first game in some text, and what the player should know about the reading."""
    reader, rest = PgnReader(), iter(pgn.encode(errors="replace") + b"\n")
    for byte in rest:
        reader.feed(byte)
        if reader.done:
            break
    else:
        reader.finish()
    if reader.error:
        raise HostError("bad PGN: " + reader.error)
    more = reader.next_game or b"[" in bytes(rest)
    return reader.game, [*reader.game.notices, *["Only the first game was opened."] * more]


def words(moves: tuple[int, ...]) -> list[str]:
    return [coordinates(move) for move in moves]
