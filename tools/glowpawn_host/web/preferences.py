"""What the page remembers. A browser would forget it, since each run has a new address."""

import json
from contextlib import suppress
from typing import Any

from glowpawn.hardware.desktop import Home

from .news import News

FILE = "page.json"
_FORMAT = 1
_DEFAULTS: dict[str, Any] = {"sound": True, "look": "auto", "step": "", "tested": {}}
_LONGEST = 2000  # characters of a change


class Preferences:
    def __init__(self, news: News) -> None:
        self._news, self._home = news, Home()
        self._stored: dict[str, Any] = {"format": _FORMAT}
        with suppress(OSError, ValueError, TypeError), self._home.open(FILE) as file:
            self._stored |= json.load(file)  # What a later release added is kept.

    def show(self) -> None:
        known = {
            name: self._stored[name] if type(self._stored.get(name)) is type(usual) else usual
            for name, usual in _DEFAULTS.items()
        }
        self._news.publish({"kind": "preferences"} | known)

    async def change(self, text: str) -> None:
        changes = dict(json.loads(text[:_LONGEST]))
        if any(type(changes[name]) is not type(_DEFAULTS[name]) for name in changes):
            raise TypeError
        self._stored |= changes
        self.show()
        self._home.write(FILE, [json.dumps(self._stored).encode()])
