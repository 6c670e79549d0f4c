"""Line mode: a prompt, a command a line, and plain ASCII that any serial monitor can show."""

from .. import VERSION
from ..play.events import Event
from ..portable import decode
from ..rules.errors import InputError
from ..rules.spot import COLOUR_NAMES
from .cable import Link
from .preview import led_rows
from .printer import board_lines
from .prompts import progress_line, remedy, reminder, what_to_type
from .reader import LineReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..play.session import Session


class Lines:
    """`leaving` names the mode that was asked for next: screen, uci or quit."""

    scrolls = True
    linked = False

    def __init__(
        self, link: Link, session: "Session", preview: bool, news: list[str], line: str
    ) -> None:
        self.link = link
        self.leaving = self.handover = ""
        self.lent = self.pasted = False
        self._session = session
        self._preview = preview
        self._held = line or None  # a line that waits for the computer's move
        self._reader = LineReader(link)
        self._prompted = self._urgent = False
        self._just_moved = False  # lets a waiting line in between the moves of a demo
        greets = link.port.interactive and not line
        if greets:
            self._say(f"\nGlowpawn {VERSION}" + (": your game goes on" if session.game.ply else ""))
            self.print_board()
        for text in news:
            self._say(text)
        if greets:
            # This is last, because a port that is opened late gets only the last few lines.
            self._say(reminder(session))

    @property
    def pending(self) -> bool:
        """Whether there is input that it could act on at once."""
        return self.link.waiting if self._held is None else not self._session.busy

    def close(self) -> None:
        """It holds nothing."""

    def update(self) -> None:
        """Runs at most one line, so that the computer and the autosave get a turn between two."""
        link, session = self.link, self._session
        if self.lent or session.autosave.archiving:
            return
        free = self._just_moved or not session.busy
        self._just_moved = False
        if self._held is None:
            self._read(link.port.interactive, session.busy)
        line = self._held
        if line is None:
            if link.ended and free:
                self.leaving = "quit"
        elif free or self._urgent:
            greets = not line.strip() and link.port.interactive and not session.occupied
            session.running, session.game.changed, self._held = (line, "keyboard"), False, None
            session.run(line)
            if greets and not self.pasted:
                self.print_board()
                self._say(reminder(session))

    def hear(self, event: Event) -> None:
        kind, game = event.kind, self._session.game
        if kind == "say" and event.tone == "task":
            self._say(event.text + what_to_type(self._session))
        elif kind in ("say", "thought"):
            self._say(event.text)
        elif kind == "refusal":
            text = event.text + (remedy(event.remedies) if event.remedies else "")
            self._say(("error" if event.source == "keyboard" else event.source) + ": " + text)
        elif kind == "progress" and (text := progress_line(event)):
            self._say(text)
        elif kind == "ending" and game.verdict:
            self._say(game.status())
        elif kind == "move":
            self._just_moved = event.source == "computer"
            self._say(f"{COLOUR_NAMES[event.side]} plays {event.san}")
            self.print_board()
        elif kind in ("new", "rewind", "flip") or (kind == "refresh" and game.changed):
            self.print_board()

    def print_board(self) -> None:
        session = self._session
        beside: list[str] = []
        if self._preview:
            colours = self.link.colours(session.settings["colours"])
            beside = led_rows(session.tabletop.preview(), colours)
        for line in board_lines(session.game, session.view(False), beside):
            self._say(line)

    def _say(self, line: str) -> None:
        if self._prompted:
            self._prompted = False
            self.link.write("\n")
        self.link.say(line)

    def _read(self, echo: bool, busy: bool) -> None:
        if echo and not self._prompted and (self.link.waiting or not busy):
            self.link.write("> ")
            self._reader.echo_again()
            self._prompted = True
        try:
            raw = self._reader.read(echo)
        except InputError as error:
            self._prompted = False
            self._session.refuse(error)
            return
        if raw is not None:
            self._prompted = self._urgent = False
            self._held = decode(raw)
            if busy:
                word = self._held.strip().partition(" ")[0].lower()
                command = self._session.command(word)
                self._urgent = command.at_once if command else not word
