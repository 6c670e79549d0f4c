"""The analysis board's list of games, which is kept in a file from one run to the next."""

import asyncio
import re
import time
from collections.abc import Callable

from glowpawn.hardware.desktop import Home
from glowpawn.rules.errors import InputError

from ...link.mirror import Message
from ...pgn.collection import Entry, matching, write_file
from ...pgn.splitter import games_in

FILE = "analysis.pgn"
_FORMAT = 1
_HEADER = re.compile(r"%format (\d+)( changed)?\n")
_PAGE = 50  # games
_SAVE_S = 0.5  # after a change
_TELL_S = 0.5  # between reports of the check's progress


class Shelf:
    """`changed` says that it has edits which are in no file of the person's own."""

    def __init__(self, publish: Callable[[Message], None], complain: Callable[[str], None]) -> None:
        self.entries: list[Entry] = []
        self.changed = False
        self._publish, self._complain = publish, complain
        self._home = Home()
        self._saving: asyncio.TimerHandle | None = None
        self._checking: asyncio.Task[None] | None = None
        self._version = 0
        self._unread = False  # The file is there, and must not be written over.

    def load(self) -> None:
        try:
            if self._home.size(FILE):
                self._read()
        except OSError as error:
            self._unread = True
            self._complain(f"{FILE} could not be read: {error.strerror}")
        self._check()

    def _read(self) -> None:
        with self._home.open(FILE) as file:
            text = file.read().decode(errors="replace").replace("\r\n", "\n")
        header = _HEADER.match(text)
        if header and int(header[1]) <= _FORMAT:
            self.changed = bool(header[2])
            self.entries = [Entry(game) for game in games_in(text[header.end() :])]
        else:
            kept = self._home.set_aside(FILE)
            self._complain(f"{FILE} is damaged or from a newer release, and is kept as {kept}")

    def put(self, entries: list[Entry], changed: bool) -> None:
        self.entries, self.changed = entries, changed
        self._saving = self._saving or asyncio.get_running_loop().call_later(_SAVE_S, self._save)
        self._check()

    def close(self) -> None:
        if self._checking:
            self._checking.cancel()
        if self._saving:
            self._saving.cancel()
            self._save()

    def entry(self, place: int) -> Entry:
        if not 0 <= place < len(self.entries):
            raise InputError("there is no such game in the list")
        return self.entries[place]

    def page(self, query: str, first: int, bad: bool) -> Message:
        """Some of the games that fit the query. With `bad`, only those that cannot be read."""
        places = matching(self.entries, query) if query.strip() else range(len(self.entries))
        places = [at for at in places if self.entries[at].fault or not bad]
        return {"found": len(places), "games": [self._row(at) for at in places[first:][:_PAGE]]}

    def _row(self, place: int) -> Message:
        entry = self.entries[place]
        tags = {name.lower(): entry.tags.get(name, "") for name in ("Event", "Date", "Result")}
        return tags | {"place": place, "players": entry.players, "fault": entry.fault}

    def _save(self) -> None:
        self._saving, header = None, f"%format {_FORMAT}{' changed' * self.changed}\n"
        try:
            if self._unread:
                self._home.set_aside(FILE)
                self._unread = False
            self._home.write(FILE, [(header + write_file(self.entries)).encode(errors="replace")])
        except OSError as error:
            self._complain(f"the analysis could not be saved ({error}): save it as PGN")

    def _check(self) -> None:
        if self._checking:
            self._checking.cancel()
        self._version += 1
        self._show()
        self._checking = asyncio.create_task(self._read_all())

    async def _read_all(self) -> None:
        """Finds the bad games. A long file takes a while, and is listed and opened meanwhile."""
        told = time.monotonic()
        for entry in [each for each in self.entries if each.fault is None]:
            await asyncio.sleep(0.002)
            entry.read(described=False)
            if time.monotonic() - told > _TELL_S:
                told = time.monotonic()
                self._show()
        self._show()

    def _show(self) -> None:
        faults = [each.fault for each in self.entries]
        unread = faults.count(None)
        facts = {
            "count": len(faults),
            "unread": unread,
            "bad": len(faults) - unread - faults.count(""),
        }
        self._publish({"kind": "shelf", "changed": self.changed, "version": self._version} | facts)
