"""What saving needs of the session that owns it. Types only: nothing here is installed."""

from collections.abc import Callable
from typing import Protocol

from ...ports import Record, Storage
from ..game import Game
from ..settings import Settings

class Saver(Protocol):
    protected: list[str]
    unknown: Record
    waiting: list[Record]
    def save(self, name: str, record: Record) -> bool: ...
    def add(self, record: Record) -> None: ...
    def finish(self) -> None: ...

class Keeper(Protocol):
    storage: Storage
    own_game: Game
    settings: Settings
    seated: list[tuple[int, str]]
    @property
    def autosave(self) -> Saver: ...
    @property
    def say(self) -> Callable[[str], None]: ...
    @property
    def warn(self) -> Callable[[str], None]: ...
    def launch(self, step: Callable[[], object]) -> None: ...
