"""What the firmware last said of itself. It is only a copy: the chip owns the game."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from glowpawn.rules.board import Board
from glowpawn.rules.fen import START
from glowpawn.rules.loose import board_from

Message = dict[str, Any]

# Until the firmware sends its own, which release 1.2 never does.
_NO_SITUATION: Message = {
    "kind": "situation",
    "holds": "game",
    **dict.fromkeys(("title", "task", "step"), ""),
    **dict.fromkeys(("details", "actions", "notices"), ()),
    **dict.fromkeys(("outcome", "question", "progress")),
    **dict.fromkeys(("pointing", "typed"), False),
}


@dataclass
class Game:
    start: str = START
    moves: tuple[int, ...] = ()
    ply: int = 0
    players: list[str] = field(default_factory=lambda: ["person", "person"])
    flipped: bool = False
    status: str = ""
    result: str | None = None
    tags: dict[str, str] = field(default_factory=dict)
    online: str | None = None
    names: Sequence[str] = ("", "")

    @property
    def played(self) -> tuple[int, ...]:
        return self.moves[: self.ply]

    def board(self) -> Board:
        board = board_from(self.start)
        for move in self.played:
            board.make(move)
        return board


class Mirror:
    def __init__(self) -> None:
        self.game = Game()
        self.hello: Message = {}
        self.clock: Message = {"left": None, "running": None}
        self.view: Message = {"spots": None, "marks": "00" * 64, "commands": [], "parts": []}
        self.situation = _NO_SITUATION
        self.lights = ["000000"] * 64
        self.sensors: int | None = None  # a bit for each occupied square

    def hear(self, message: Message) -> None:
        kind = message["kind"]
        if kind == "hello":
            self.hello, self.lights, self.sensors = message, ["000000"] * 64, None
            self.situation = _NO_SITUATION
        elif kind == "situation":
            self.situation = message
        elif kind == "game":
            facts = {name: message[name] for name in Game.__dataclass_fields__ if name in message}
            packed = bytes.fromhex(message["moves"])
            facts["moves"] = struct.unpack(f"<{len(packed) // 2}H", packed)
            self.game = Game(**facts)
        elif kind == "clock":
            self.clock = message
        elif kind == "view":
            self.view = message
        elif kind == "lights":
            for square, colour in struct.iter_unpack("B3s", bytes.fromhex(message["changed"])):
                self.lights[square] = colour.hex()
        elif kind == "sensors":
            occupied = message["occupied"]
            self.sensors = occupied and int.from_bytes(bytes.fromhex(occupied), "little")
