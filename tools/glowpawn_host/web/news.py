"""What every open page is told, and what a page that opens later is given to catch up."""

from collections import deque
from collections.abc import Callable

from glowpawn import VERSION
from glowpawn.play.clock import format_time
from glowpawn.rules.spot import square_name

from ..link.mirror import Message, Mirror
from . import wording
from .position import Positions

Page = Callable[[Message], None]
# A page that opens later is given the last of each of these.
_LASTING = (
    *("link", "hello", "game", "clock", "view", "situation", "lights", "sensors"),
    *("lichess", "install", "report", "analysis", "study", "task", "assist"),
    *("preferences", "shelf", "tree", "node", "engine"),
)
_MOST_LINES = 200  # of the journal
_NO_REPORT: Message = {"kind": "report", "plies": [], "accuracy": None}
_OUTDATED = "This board's firmware is too old for much of the page. Update it on the Build tab."


class News:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._pages: list[Page] = []
        self._last: dict[str, Message] = {}
        self._journal: deque[Message] = deque(maxlen=_MOST_LINES)
        self._positions = Positions()
        self._reviewed: object = None  # which game the report is of

    def join(self, page: Page) -> None:
        self._pages.append(page)
        for kind in _LASTING:
            if kind in self._last:
                page(self._last[kind])
        page({"kind": "journal", "lines": list(self._journal)})

    def part(self, page: Page) -> None:
        self._pages.remove(page)

    def publish(self, message: Message) -> None:
        if message["kind"] in _LASTING:
            self._last[message["kind"]] = message
        elif message["kind"] in ("say", "note", "refusal") and message.get("tone") != "task":
            self._journal.append(message)  # A task's words only repeat the situation.
        for page in self._pages:
            page(message)

    def note(self, text: str) -> None:
        self.publish({"kind": "note", "text": text})

    def complain(self, cause: str) -> None:
        self.publish(wording.complaint(cause))

    def hear(self, message: Message) -> None:
        """Passes on a message of the link, in the form that the page draws."""
        kind, mirror = message["kind"], self._mirror
        if kind == "hello":
            self.publish(message | {"latest": VERSION, "levels": wording.LEVELS})
            self.publish({"kind": "sensors", "occupied": None})
            self.publish({"kind": "assist", "grades": {}})
            self.publish({"kind": "lights", "colours": mirror.lights})
            # It stands until the board sends its own, which release 1.2 never does.
            outdated = [("warning", _OUTDATED)] * (message["version"] != VERSION)
            self.publish(mirror.situation | {"notices": outdated})
        elif kind == "game":
            self.publish(self._positions.describe(mirror.game))
        elif kind == "clock":
            self.publish(message | {"shown": [format_time(ms) for ms in message["left"] or ()]})
        elif kind == "view":
            self.publish(wording.view(message))
        elif kind == "lights":
            self.publish({"kind": kind, "colours": list(mirror.lights)})
        elif kind == "sensors":
            mask = mirror.sensors
            occupied = [square_name(at) for at in range(64) if mask and mask >> at & 1]
            self.publish(message | {"occupied": None if mask is None else occupied})
        elif kind in ("reviewed", "review"):
            self._add_to_report(message)
        elif kind == "analysis":
            self.publish(wording.analysis(message))
        elif not (kind == "refusal" and message["asked"] and message["source"] == "link"):
            # The cause of a request's own refusal is in the reply.
            self.publish(message)
        if kind == "situation" and message["holds"] in ("game", "online"):
            self._forget_activity()
        if kind in ("view", "situation"):  # one of them follows any change of game
            self._forget_stale()

    def _add_to_report(self, message: Message) -> None:
        report = self._last.get("report", _NO_REPORT)
        if message["kind"] == "review":
            facts = {name: message.get(name) for name in ("accuracy", "total", "story")}
            self.publish(report | facts)
            return
        plies = report["plies"][: message["ply"] - 1]
        if len(plies) < message["ply"] - 1:  # The review began before this program was listening.
            return
        plies += [wording.reviewed(message, plies[-1]["fen"] if plies else self._mirror.game.start)]
        self._reviewed = (self._mirror.game.start, [each["move"] for each in plies])
        self.publish(_NO_REPORT | {"plies": plies})

    def _forget_activity(self) -> None:
        """A reset ends an activity with no event to say so."""
        for kind, cleared in (("study", {"ply": -1}), ("task", {"state": "left"})):
            if self._last.pop(kind, None):
                self.publish({"kind": kind} | cleared)
                del self._last[kind]

    def _forget_stale(self) -> None:
        """What was learnt of one game is never shown beside another, or during an online one."""
        game = self._mirror.game
        if game.online and self._last.get("analysis", {}).get("lines"):
            self.publish({"kind": "analysis", "lines": []})
        studying = self._last.get("study", {}).get("ply", -1) >= 0
        plies = self._last.get("report", {}).get("plies")
        if plies and not studying:
            same = self._reviewed == (game.start, wording.words(game.moves[: len(plies)]))
            if game.online or not same:
                self.publish(_NO_REPORT)
