"""The console's connection: keeps input from being lost."""

from ..portable import const, now, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ports import Port

_MAX_BACKLOG = const(8192)
_BYTES_A_MS = const(12)  # at 115200 baud, rounded up

NOTHING = -1
LOST = 256  # stands in the input where bytes may have been dropped


def _before_controls(text: bytearray) -> bytearray:
    """What precedes the first control character. Built-ins find it: a loop would be slow."""
    end = text.find(b"\x7f")
    if end >= 0:
        text = text[:end]
    while text and (lowest := min(text)) < 32:
        text = text[: text.find(bytes((lowest,)))]
    return text


class Link:
    """Call `pump` often: it moves bytes from the port's small buffer into a larger backlog."""

    def __init__(self, port: "Port") -> None:
        self.port = port
        self.write = port.write
        self.terminal = port.colours()
        self.heard_at = now()
        self._buffer = bytearray(64)
        self._chunks: list[bytearray] = []  # an empty one stands for LOST
        self._offset = self._backlog = 0
        self._closed = self._after_cr = False
        self._drained_at = now()
        self._burst = 0  # bytes read since the port was last empty
        self._loss_at = 0  # the count in this burst after which bytes may be missing

    def say(self, line: str) -> None:
        self.write(line + "\n")
        if self.port.ring:  # a UART's output takes long enough for its input to overflow
            self.pump()

    def colours(self, setting: str) -> str:
        return self.terminal if setting == "auto" else setting

    @property
    def waiting(self) -> bool:
        return bool(self._chunks)

    @property
    def ended(self) -> bool:
        return self._closed and not self._chunks

    def pump(self) -> bool:
        """Says whether there is input to read."""
        port = self.port
        room = _MAX_BACKLOG if port.ring else _MAX_BACKLOG // 8  # USB holds data back by itself
        while self._backlog < room and not self._closed:
            count = port.receive(self._buffer)
            read_at = now()  # keeping it may set off a collection, during which more arrives
            if port.ring and not self._loss_at:
                could_hold = (since(self._drained_at) + 1) * _BYTES_A_MS - self._burst
                if could_hold >= port.ring:
                    self._loss_at = self._burst + port.ring - 1
            if count > 0:
                self._keep(count)
            if count < len(self._buffer):
                self._closed = count < 0
                if port.ring:
                    self._drained_at = read_at
                    self._burst = self._loss_at = 0
                break
        return bool(self._chunks)

    def _keep(self, count: int) -> None:
        chunk = self._buffer[:count]
        cut = self._loss_at - self._burst
        if self._loss_at and cut <= count:
            # The buffer was left long enough to fill, and it did: what came next is gone.
            self._chunks += [chunk[:cut], bytearray()]
            chunk = chunk[cut:]
            self._drained_at, self._burst, self._loss_at = now(), 0, 0
        elif self.port.ring:
            self._burst += count
        if chunk:
            if self._chunks and 0 < len(self._chunks[-1]) < 64:
                self._chunks[-1] += chunk
            else:
                self._chunks.append(chunk)
        self._backlog += count
        self.heard_at = now()

    def read(self) -> int:
        """The next byte, NOTHING or LOST. CR, LF and CRLF all arrive as one LF."""
        while self._chunks:
            chunk = self._chunks[0]
            if not chunk:
                self._chunks.pop(0)
                return LOST
            byte = chunk[self._offset]
            self._move_to(self._offset + 1)
            repeat = self._after_cr and byte == 10
            self._after_cr = byte == 13
            if not repeat:
                return 10 if byte == 13 else byte
        return NOTHING

    def read_more_text(self) -> bytes | bytearray:
        """After `read` gave a printable byte: some that follow it. A byte at a time is slow."""
        if not (self._chunks and self._chunks[0]):
            return b""
        text = _before_controls(self._chunks[0][self._offset :])
        self._move_to(self._offset + len(text))
        return text

    def _move_to(self, offset: int) -> None:
        if offset < len(self._chunks[0]):
            self._offset = offset
        else:
            self._chunks.pop(0)
            self._backlog -= offset
            self._offset = 0
            self.pump()
