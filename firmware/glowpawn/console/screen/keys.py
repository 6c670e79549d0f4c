"""Turns a terminal's bytes into keys, clicks and reports of the window's size."""

from ...portable import since, whole_number
from ..cable import LOST, NOTHING, Link

_ESCAPE_MS = 40  # an Esc that nothing follows for this long was the key itself
_ARROWS = {65: "up", 66: "down", 67: "right", 68: "left"}
_CONTROLS = {8: "back", 10: "enter", 12: "redraw", 127: "back"}
_LONGEST = 24


class Keys:
    """`read` gives a character or a key's name. For `click` and `size`, see `row` and `column`."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.row = self.column = 0
        self._sequence: bytearray | None = None  # what has come since an ESC
        self._unread = NOTHING

    def read(self) -> str:
        """The next key, or nothing."""
        while True:
            byte, self._unread = self._unread, NOTHING
            if byte == NOTHING:
                byte = self.link.read()
            sequence = self._sequence
            if byte == NOTHING:
                if sequence is not None and since(self.link.heard_at) > _ESCAPE_MS * (
                    10 if sequence else 1
                ):
                    self._sequence = None
                    return "" if sequence else "escape"
                return ""
            if sequence is None:
                if byte == 27:
                    self._sequence = bytearray()
                elif 32 <= byte < 127:
                    return chr(byte)
                elif byte in _CONTROLS:
                    return _CONTROLS[byte]
            elif not sequence and byte not in (79, 91):  # O or [
                self._sequence, self._unread = None, byte
                return "escape"
            elif byte < 32 or byte == LOST:
                self._sequence, self._unread = None, byte
            elif sequence[:2] == b"[M":  # the old mouse report: three more bytes
                sequence.append(byte)
                if len(sequence) == 5:
                    self._sequence = None
                    self.column, self.row = sequence[3] - 32, sequence[4] - 32
                    if sequence[2] == 32:
                        return "click"
            elif not sequence or byte < 64 or (byte == 77 and sequence == b"["):
                if len(sequence) < _LONGEST:
                    sequence.append(byte)
            else:
                self._sequence = None
                if key := self._finish(sequence, byte):
                    return key

    def _finish(self, sequence: bytearray, final: int) -> str:
        numbers = [
            whole_number(part) or 0 for part in str(sequence, "utf-8").lstrip("[O<").split(";")
        ]
        if final == 77 and len(numbers) == 3 and not numbers[0]:  # M: the left button went down
            _, self.column, self.row = numbers
            return "click"
        if final == 82 and len(numbers) == 2:  # R: where the cursor is
            self.row, self.column = numbers
            return "size"
        return _ARROWS.get(final, "")
