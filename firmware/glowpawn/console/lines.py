"""Line mode: a prompt, a command a line, and plain ASCII that any serial monitor can show."""

from .. import VERSION
from ..play.cursor import PROMOTIONS
from ..play.game import END, MOVE, PLAYERS
from ..play.session import Session
from ..portable import decode
from ..rules.errors import InputError, PromotionNeededError
from ..rules.spot import COLOUR_NAMES, KIND_NAMES, LETTERS
from .commands import LINE_ONLY, Commands, refuse_argument, split, square_named
from .link import Link
from .printer import board_lines
from .reader import LineReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ports import Dialogue, Tabletop
    from .paste import Paste

_AT_ONCE = ("stop", "undo", "new", "isready", "")
_MODES = ("screen", "uci", "quit")
_REPORTS = ("help", "about", "mem", "perft", "bench")
_WITH_ARGUMENT = ("help", "perft", "light", "calibrate", "terminal")
_MAX_COMMAND = 500  # bytes: room for led_map, the longest
_HOW = "Type a move such as e4, or help, or screen for the full-screen board."


class Lines:
    """`leaving` names the mode that was asked for next: screen, uci or quit."""

    def __init__(
        self, link: Link, session: Session, tabletop: "Tabletop", preview: bool, line: str
    ) -> None:
        self.link = link
        self.session = session
        self.tabletop = tabletop
        self.preview = preview
        self.leaving = self.handover = ""
        self.held = line or None  # a line that waits for the computer's move
        self._commands = Commands(session, self.say)
        self._reader = LineReader(link)
        self._dialogue: Dialogue | None = None
        self._paste: Paste | None = None
        self._prompted = False
        self._just_moved = False  # lets a waiting line in between the moves of a demo
        self._opinion = session.opponent.opinion
        session.game.watchers.append(self._on_game)
        if not line:
            self._greet()

    @property
    def occupied(self) -> bool:
        """Whether the lines to come are answers or a game, so that the computer should wait."""
        return self._dialogue is not None or (self._paste is not None and self._paste.active)

    @property
    def pending(self) -> bool:
        """Whether there is news to show, or input that it could act on at once."""
        if self.session.notices:
            return True
        return self.link.waiting if self.held is None else not self.session.opponent.busy

    def close(self) -> None:
        self.session.game.watchers.remove(self._on_game)

    def _greet(self) -> None:
        if self.link.port.interactive:
            game = self.session.game
            self.say(f"\nGlowpawn {VERSION}" + (": your game goes on" if game.ply else ""))
            self._print_board()
            self._show_news()
            self.say(_HOW)  # last, because a port that is opened late gets only the last few lines

    def say(self, line: str) -> None:
        if self._prompted:
            self._prompted = False
            self.link.write("\n")
        self.link.say(line)

    def update(self) -> None:
        """Runs at most one line, so that the computer and the autosave get a turn between two."""
        self._show_news()
        link, opponent = self.link, self.session.opponent
        echo = link.port.interactive
        try:
            if self._paste and self._paste.active:
                self._paste.update()
                return
            if self.session.archiving:
                return
            if self.held is None:
                if (
                    echo
                    and not self._prompted
                    and (link.waiting or not opponent.busy or self.occupied)
                ):
                    link.write("> ")
                    self._reader.echo_again()
                    self._prompted = True
                self.held = self._read(echo)
            if self.held is None:
                if link.ended and (self.occupied or not opponent.busy or self._just_moved):
                    self.leaving = "quit"
            elif self.occupied or not opponent.busy or self._may_interrupt(self.held):
                line, self.held = self.held, None
                self._run(line)
        except InputError as error:
            self.say(f"error: {error}")
        self._just_moved = False

    def _read(self, echo: bool) -> str | None:
        try:
            line = self._reader.read(echo)
        except InputError:
            self._prompted = False
            raise
        if line is None:
            return None
        self._prompted = False
        if self._paste and self._paste.trails(bytes(line)):
            return None
        self._paste = None
        if len(line) > _MAX_COMMAND:
            raise InputError(f"a command is at most {_MAX_COMMAND} characters")
        return decode(line)

    def _may_interrupt(self, line: str) -> bool:
        return self._just_moved or split(line)[0] in _AT_ONCE

    def _run(self, line: str) -> None:
        command, argument = split(line)
        if self._dialogue:
            self._converse(self._dialogue, line.strip())
            return
        if not command:
            if self.link.port.interactive:
                self._print_board()
                self.say(_HOW)
            return
        self.tabletop.spotlight(None)
        own = command in LINE_ONLY.split()
        if own and command not in _WITH_ARGUMENT:
            refuse_argument(command, argument)
        if command in _MODES:
            if command == "screen" and not self.link.port.interactive:
                raise InputError("screen needs a terminal")
            self.leaving, self.handover = command, command if command == "uci" else ""
        elif command in _REPORTS:
            self.session.make_room()
            from .reports import report

            for text in report(self.session, command, argument):
                self.say(text)
        elif own:
            getattr(self, "_" + command)(argument)
        else:
            try:
                self._commands.run(line)
            except PromotionNeededError as error:
                self._converse(self._ask_promotion(error.move), None)

    def _converse(self, dialogue: "Dialogue", answer: str | None) -> None:
        self._dialogue = None
        try:
            self.say(next(dialogue) if answer is None else dialogue.send(answer))
            self._dialogue = dialogue
        except StopIteration as end:
            if end.value:
                self.say(end.value)

    def _ask_promotion(self, move: int) -> "Dialogue":
        game = self.session.game
        revision = game.revision
        answer = yield "Promote to which piece? Type q, r, b or n."
        for kind in PROMOTIONS:
            if answer.lower().lstrip("=") in (LETTERS[kind].lower(), KIND_NAMES[kind]):
                if game.revision != revision:
                    raise InputError("the game has moved on")
                game.play(move | kind << 12)
                return ""
        self.held = answer or None  # it was no answer, so it may be a command
        return "The pawn stays where it is."

    def _isready(self, _: str) -> None:
        self.say("readyok")

    def _board(self, _: str) -> None:
        self._print_board()

    def _pgn(self, _: str) -> None:
        for line in self.session.pgn():
            self.say(line)
        self.say("")

    def _load(self, _: str) -> None:
        self.session.make_room()
        from .paste import Paste

        self._paste = Paste(self.session, self.link)
        if self.link.port.interactive:
            self.say("Paste a game. It ends at its result, or at a line with a single dot.")

    def _light(self, argument: str) -> None:
        self.tabletop.spotlight(square_named(argument))
        if self.preview:
            self._print_board()

    def _calibrate(self, argument: str) -> None:
        self._converse(self.tabletop.calibrate(argument.lower()), None)

    def _terminal(self, argument: str) -> None:
        if argument.lower() not in ("256", "8", "none"):
            raise InputError("terminal takes 256, 8 or none")
        self.link.terminal = argument.lower()

    def _print_board(self) -> None:
        frame = self.tabletop.preview() if self.preview else b""
        for line in board_lines(
            self.session.game, frame, self.link.colours(self.session.settings["colours"])
        ):
            self.say(line)

    def _show_news(self) -> None:
        session = self.session
        if self._opinion != session.opponent.opinion:
            self._opinion = session.opponent.opinion
            if self._opinion:
                self.say(self._opinion)
        while session.notices:
            self.say(session.notices.pop(0))

    def _on_game(self, event: str) -> None:
        if event == PLAYERS:
            return
        game = self.session.game
        self.session.autosave.flush()  # a move that has been shown has been saved
        self._show_news()
        if event == MOVE:
            mover = game.board.turn ^ 1
            self._just_moved = bool(game.computer >> mover & 1)
            self.say(f"{COLOUR_NAMES[mover]} plays {game.recent(1)[0]}")
        if event == END:
            self.say(game.status())
        else:
            self._print_board()
