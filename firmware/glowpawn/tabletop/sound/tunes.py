"""A short tune for each thing that a player should notice."""

from ...play.game import PERSON
from ...play.part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.events import Event
    from ...play.session import Session
    from ...ports import Buzzer

# A byte is a beat of 40 ms: its pitch in steps of 20 Hz, or 0 for silence.
_MOVE = b"\x32"  # one blip at 1,000 Hz
_CAPTURE = b"\x4b\x28\x28"  # falling
CHECK = b"\x42\x42\x63\x63"  # rising
_REFUSAL = b"\x0f\x0f\x0f\x00\x0f\x0f\x0f"  # two low buzzes
_LOW_TIME = b"\x7d\x00\x7d\x00\x7d"  # three high pips
_ENDING = b"\x34\x34\x42\x42\x4e\x4e\x68\x68\x68\x68"  # a chord, note by note
_LOW_MS = 10000


class Sound(Part):
    """Of a move, its check and its ending, only the last is heard."""

    name = "buzzer"

    def __init__(self, session: "Session", buzzer: "Buzzer") -> None:
        self._session = session
        self._buzzer = buzzer
        self.tune = b""
        self._low = [False, False]

    def hear(self, event: "Event") -> None:
        kind, game = event.kind, self._session.game
        if kind == "move":
            self.tune = _CAPTURE if event.captured else _MOVE
        elif kind == "check":
            self.tune = CHECK
        elif kind == "refusal":
            self.tune = _REFUSAL
        elif kind == "ending" or (kind == "task" and event.state == "solved"):
            self.tune = _ENDING
        elif kind == "tone":
            self.tune = bytes((event.hz // 20,)) * (event.ms // 40)
        elif kind == "clock":
            low = game.time_left(event.side) <= _LOW_MS
            if low and not self._low[event.side] and game.player is PERSON:
                self.tune = _LOW_TIME
            self._low[event.side] = low

    def update(self) -> None:
        if self.tune:
            if self._session.settings["sound"] == "on":
                self._buzzer.play(self.tune)
            self.tune = b""

    def close(self) -> None:
        self._buzzer.close()
