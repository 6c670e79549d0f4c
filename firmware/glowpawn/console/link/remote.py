"""The console for a program on the other end of the cable. docs/link.md gives the protocol."""

import binascii
import json

from ... import VERSION
from ...play.library.played import printed_tags
from ...play.situation import Situation  # kept
from ...play.staging import Staged
from ...portable import const, decode, now, quoted, since, whole_number
from ...rules.errors import InputError
from ..reader import LineReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...play.events import Event
    from ...play.session import Session
    from ..cable import Link

PROTOCOL = const(1)
_LOOK_MS = const(200)  # between looks at the lights and the sensors
_SILENCE_MS = const(10000)  # after which the program is taken to be gone
_MOST_JOINED = const(600)  # characters of a request that came in pieces
_NO_SENSORS = (-1, "")
# What the program has yet to be told.
_GAME = const(1)
_CLOCK = const(2)
_VIEW = const(4)
_ALL = const(7)


def _hex(data: "Any") -> str:
    return binascii.hexlify(data).decode()


class Remote:
    scrolls = linked = True
    pasted = False

    def __init__(
        self, link: "Link", session: "Session", preview: bool, news: list[str], line: str
    ) -> None:
        self.link = link
        self.leaving = self.handover = ""
        self.lent = False
        self._session = session
        self._reader = LineReader(link)
        self._heard_at = self._looked_at = now()
        self._request = 0  # the number of the one that has yet to be answered
        self._greet()
        for text in news:
            self.send("say", text=text, tone="remark")

    @property
    def pending(self) -> bool:
        return self.link.waiting

    def close(self) -> None:
        self._session.detach(Staged)

    def print_board(self) -> None:
        self._stale = _ALL

    def send(self, kind: str, **facts: object) -> None:
        self._open(kind, facts)
        self.link.say("}")

    def hear(self, event: "Event") -> None:
        kind = event.kind
        if kind == "view":
            self._stale |= _VIEW
        elif kind == "clock":
            self._stale |= _CLOCK
        elif kind == "situation":
            self._stale |= _VIEW
            self.send("panel")
        else:
            if kind in ("new", "move", "rewind", "ending", "players", "flip", "refresh"):
                self._stale = _ALL
            if kind == "refresh":
                self.link.write("\n")  # a message may have been cut short
            elif kind == "refusal":
                self._obeyed = False
            self._open(kind, event.__dict__)
            self.link.say("}")
            if kind in ("say", "refusal"):
                self._stale |= _VIEW  # for the notices
            if kind == "say" and event.brief:
                self.send("remark", text=event.brief[:63])

    def update(self) -> None:
        if not (self._request or self._session.autosave.archiving):
            self._read()
        self._report()
        if self._request:  # perhaps from the last cycle, if memory ran short in it
            self.send("done", ok=self._obeyed)
            self._request, self._heard_at = 0, now()
        if self.link.ended:
            self.leaving = "quit"
        elif since(self._heard_at) > _SILENCE_MS and not self.link.waiting:
            self.leaving = "lines"

    def _greet(self) -> None:
        self._obeyed, self._stale = True, _ALL
        self._joined = ""
        self._frame = bytes(192)
        self._view: Any = None
        self._situation: Any = None
        self._sensed = _NO_SENSORS
        self.link.write("\n")
        self.send("hello", protocol=PROTOCOL, version=VERSION, chip=bool(self._session.chip))

    def _read(self) -> None:
        try:
            raw = self._reader.read(False)
        except InputError as error:
            self._session.refuse(error, "link")
            return
        if raw is None:
            return
        line = decode(raw)
        self._heard_at = now()
        head, _, text = line.partition(" ")
        number = head[:1] == "@" and whole_number(head[1:].rstrip("+"))
        if number:
            self._request, self._obeyed = number, True
            self._joined = (self._joined + text)[: _MOST_JOINED + 1]
            if head[-1] != "+":
                text, self._joined = self._joined, ""
                self._obey(text)
        elif line == f"link {PROTOCOL}":
            self._greet()
        else:  # a person is typing
            self.leaving, self.handover = "lines", line

    def _obey(self, text: str) -> None:
        session = self._session
        word = text.strip().partition(" ")[0].lower()
        if len(text) > _MOST_JOINED:
            session.detach(Staged)
            session.refuse(f"a request is at most {_MOST_JOINED} characters", "link")
        elif word in ("quit", "uci", "screen", "load", "link"):
            session.refuse(word + " works only at the board's own console", "link")
        elif text[:1] != ":":
            session.run(text, "link")
        elif text != ":":
            self._obeyed = False  # unless it runs to its end
            verb, _, rest = text[1:].partition(" ")
            try:
                request = session.command(verb, "request")
                if not request:
                    raise InputError("there is no request " + quoted(verb))
                request.action(rest)
                self._obeyed = True
            except InputError as error:
                session.refuse(error, "link")

    def _open(self, kind: str, facts: "dict[str, Any]") -> None:
        """All of a message but its closing brace, a fact at a time to spare the heap."""
        write = self.link.write
        write(f'@{{"kind":"{kind}","re":{self._request}')
        for name in facts:
            fact = facts[name]
            plain = fact is None or isinstance(fact, (bool, int, str, list, tuple, dict))
            if plain and name != "kind":
                write(f',"{name}":{json.dumps(fact)}')

    def _report(self) -> None:
        session, game = self._session, self._session.game
        if self._stale & _GAME:
            self._report_game()
        if self._stale & _CLOCK:
            running = None if game.clock.holds else game.clock.running
            left = [game.time_left(0), game.time_left(1)] if game.clock.base else None
            self.send("clock", left=left, running=running)
        if self._stale & _VIEW:
            view = session.view(False)
            spots = None if view.spots is game.board.spots else _hex(view.spots)
            extra = [command.name for part in session.parts for command in part.commands]
            shown = (spots, _hex(view.marks), extra, [part.name for part in session.parts])
            if shown != self._view:
                self.send("view", spots=spots, marks=shown[1], commands=extra, parts=shown[3])
                self._view = shown
            self._report_situation()
        self._stale = 0
        if since(self._looked_at) >= _LOOK_MS:
            self._report_table()
            self._looked_at = now()

    def _report_situation(self) -> None:
        situation = Situation(self._session)
        facts = {
            "holds": situation.holds,
            "title": situation.title,
            "task": situation.task,
            "step": situation.step,
            "details": situation.details,
            "outcome": situation.outcome,
            "question": situation.question,
            "typed": situation.typed,
            "pointing": situation.pointing,
            "actions": [action for action in situation.actions if action[0]],
            "progress": situation.progress,
            "notices": situation.notices,
        }
        if facts != self._situation:
            self._open("situation", facts)
            self.link.say("}")
            self._situation = facts

    def _report_game(self) -> None:
        game = self._session.game
        facts = {
            "start": game.start,
            "ply": game.ply,
            "players": [player.kind for player in game.players],
            "names": [self._session.name_of(side) for side in (0, 1)],
            "flipped": game.flipped,
            "status": game.status(),
            "result": game.ending and game.ending.result,
            "tags": game.tags,
            "played_tags": dict(printed_tags(self._session)),
            "online": Situation(self._session).server_name or None,
        }
        self._open("game", facts)
        self.link.write(',"moves":"')
        for start in range(0, len(game.moves), 32):
            self.link.write(_hex(game.moves[start : start + 32]))
        self.link.say('"}')

    def _report_table(self) -> None:
        frame, before = self._session.tabletop.preview(), self._frame
        if frame != before:
            changed = bytearray()
            for at in range(0, 192, 3):
                if frame[at : at + 3] != before[at : at + 3]:
                    changed.append(at // 3)
                    changed.extend(frame[at : at + 3])
            self.send("lights", changed=_hex(changed))
            self._frame = frame
        occupancy = self._session.tabletop.occupancy
        sensed = (occupancy.steady, occupancy.fault) if occupancy else _NO_SENSORS
        if sensed != self._sensed:
            occupied = occupancy and _hex(sensed[0].to_bytes(8, "little"))
            self.send("sensors", occupied=occupied, fault=sensed[1])
            self._sensed = sensed
