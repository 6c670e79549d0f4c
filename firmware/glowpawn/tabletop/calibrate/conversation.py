"""Puts a calibration's questions to the player, and takes each line as the answer."""

from ...play.part import Activity
from ...portable import quoted
from ...rules.errors import InputError
from ...rules.spot import parse_square
from .dialogue import questions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...play.session import Session
    from ...play.situation import Situation
    from .dialogue import Dialogue


def calibrate(session: "Session", argument: str) -> None:
    part = argument.lower()
    if part not in ("", "leds", "sensors"):
        raise InputError("calibrate takes nothing, leds or sensors")
    if session.chip is None:
        raise InputError("calibrate needs a board: this is a desktop")
    conversation = Conversation(session, questions(session, session.chip, part))
    session.attach(conversation)
    conversation.ask()


class Conversation(Activity):
    occupies = True

    def __init__(self, session: "Session", dialogue: "Dialogue") -> None:
        self._session = session
        self._dialogue = dialogue
        self._text, self._answers, self._squares = next(dialogue)

    def ask(self) -> None:
        self._session.say(self._text, "task")
        self._session.events.emit("situation")

    def describe(self, situation: "Situation") -> None:
        choices = [(_label(answer), answer) for answer in self._answers.split()]
        situation.holds, situation.title, situation.outcome = "calibration", "Calibration", None
        situation.question, situation.typed = (self._text, choices, -1), self._squares
        situation.actions = (("Cancel", "cancel", ""),)

    def intercept(self, word: str, line: str, source: str) -> bool:
        session, text = self._session, line.strip().lower()
        answer = self._meaning(text)
        if not (answer or text in ("cancel", "quit")):
            session.refuse(f"{quoted(text)} does not answer that", source)
            self.ask()
            return True
        try:
            if not answer:
                raise InputError("calibrate: cancelled, and nothing is changed")
            self._text, self._answers, self._squares = self._dialogue.send(answer)
        except StopIteration as end:
            session.dismiss(self)
            session.say(end.value)
        except Exception:
            session.dismiss(self)
            raise
        else:
            self.ask()
        return True

    def _meaning(self, text: str) -> str:
        """A square, or an answer that may be cut short. An empty line stands for `ok`."""
        if self._squares and parse_square(text) is not None:
            return text
        for answer in self._answers.split():
            if answer.startswith(text) and (text or answer == "ok"):
                return answer
        return ""

    def close(self) -> None:
        self._dialogue.close()
        self._session.events.emit("situation")


def _label(answer: str) -> str:
    return "OK" if answer == "ok" else answer[0].upper() + answer[1:]
