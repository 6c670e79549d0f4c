"""The settings' values. Each is declared by its feature."""

from ..features import row


class Settings:
    """Values are text. `chosen` has those that were set; `configure.py` changes them."""

    def __init__(self) -> None:
        self.chosen: dict[str, str] = {}
        self._defaults: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        if name in self.chosen:
            return self.chosen[name]
        if name not in self._defaults:
            self._defaults[name] = row("default", name)[1]
        return self._defaults[name]

    def number(self, name: str) -> int:
        return int(self[name])
