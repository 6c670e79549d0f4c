"""Turns the console's bytes into lines."""

from ..portable import now
from ..rules.errors import InputError
from .link import LOST, NOTHING, Link

MAX_LINE = 8000  # bytes: a FEN and the longest game, as one UCI line


class LineReader:
    """Collects a line, with echo and backspace when a person is typing."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.text = bytearray()
        self.began_at = 0
        self._problem = ""
        self._ended = False
        self._escape = 0  # 1 after ESC, 2 inside its sequence

    def read(self, echo: bool) -> bytes | None:
        """A whole line, or None as yet. Raises InputError at the end of a spoilt one."""
        try:
            return self._read(echo)
        except MemoryError:
            self.text = bytearray()
            self._problem = "there is too little memory for that line: send it again"
            if self._ended:  # only its copy failed, so there is no more of it to wait for
                self._problem = ""
                raise InputError("there is too little memory for that line") from None
            raise

    def _read(self, echo: bool) -> bytes | None:
        self._ended = False
        link, text = self.link, self.text
        if not text:
            self.began_at = now()
        shown = len(text)
        while (byte := link.read()) != 10:
            if 32 <= byte < LOST and byte != 127 and not self._escape:
                if len(text) < MAX_LINE:
                    text.append(byte)
                else:
                    self._problem = f"the line is longer than {MAX_LINE} characters"
            elif byte == NOTHING:
                if link.ended and text:
                    break
                self._echo(echo, shown, "")
                return None
            else:
                self._echo(echo, shown, "")
                self._control(byte, echo)
                shown = len(text)
        self._echo(echo, shown, "\n")
        problem, self._problem, self._escape = self._problem, "", 0
        self.text, self._ended = bytearray(), True
        if problem:
            raise InputError(problem)
        return bytes(text[3:] if text[:3] == b"\xef\xbb\xbf" else text)

    def _control(self, byte: int, echo: bool) -> None:
        if byte == LOST:
            self._problem = "input came too fast and some was lost: send it again, more slowly"
        elif self._escape:  # arrow keys and the like are swallowed whole
            opens = self._escape == 1 and byte in (79, 91)
            self._escape = 2 if opens or (self._escape == 2 and byte < 64) else 0
        elif byte == 27:
            self._escape = 1
        elif byte == 9 and len(self.text) < MAX_LINE:
            self.text.append(32)
            self._echo(echo, len(self.text) - 1, "")
        elif byte in (8, 127, 21):  # backspace, delete, Ctrl-U
            while self.text:
                last = self.text[-1]
                self.text[-1:] = b""
                if last & 0xC0 != 0x80:
                    self._echo(echo, len(self.text), "\b \b")
                    if byte != 21:
                        break

    def echo_again(self) -> None:
        self._echo(True, 0, "")

    def _echo(self, echo: bool, start: int, ending: str) -> None:
        if echo:
            for piece in range(start, len(self.text), 64):
                self.link.write(_plain(self.text[piece : piece + 64]))
                self.link.pump()
            if ending:
                self.link.write(ending)


def _plain(raw: bytearray) -> str:
    """ASCII, with one ? for each other character."""
    return "".join([chr(byte) if byte < 128 else "?" for byte in raw if byte & 0xC0 != 0x80])
