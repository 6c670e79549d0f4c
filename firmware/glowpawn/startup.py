"""Brings back the settings, the wiring, the game and the plug-ins when the power comes on."""

from .features import rows
from .loader import shed
from .native import SLOW
from .play.configure import apply, run_step, setting_named
from .play.library.record import GAME_FILE, SETTINGS_FILE
from .play.library.restore import restore_game
from .play.library.settings_file import stored_settings, take_settings
from .play.plugins import start_plugins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .play.session import Session


def start(session: "Session") -> None:
    """A step that fails is left out with a warning, so that there is always a prompt."""
    autosave = session.autosave
    if SLOW:
        session.warn(SLOW)
    autosave.protected.append(GAME_FILE)  # the game is not the saved one until it is restored
    if not _attempt(session, "the saved settings", _restore_settings):
        autosave.protected.append(SETTINGS_FILE)
    applied = [""]
    _attempt(session, "the lights", lambda _: _apply(session, "theme", applied))
    for name in sorted(session.settings.chosen):
        _attempt(session, name, lambda _: _apply(session, name, applied))  # noqa: B023
    if _attempt(session, "the saved game", _restore_game):
        autosave.protected.remove(GAME_FILE)
        game = session.game
        if game.ending and not game.kept["archived"]:
            session.events.emit("refresh")  # the power went before it reached the library
    else:
        session.warn(f"{GAME_FILE} is left alone, and nothing is saved over it")
    for what, step, file in list(rows("start")):
        if not file or (
            GAME_FILE not in autosave.protected and session.storage.size(file) is not None
        ):
            _attempt(session, what, lambda _: run_step(session, step))  # noqa: B023
    _attempt(session, "the plug-ins", _start_plugins)


def _attempt(session: "Session", what: str, step: "Callable[[Session], None]") -> bool:
    cause = ""
    try:
        step(session)
    except (ValueError, OSError) as error:
        cause = str(error) or "error"
    except MemoryError:
        cause = "there is too little memory"
    shed()
    if cause:
        session.warn(f"starting without {what}: {cause}")
    return not cause


def _restore_settings(session: "Session") -> None:
    if session.storage.size(SETTINGS_FILE) is not None:
        take_settings(session, stored_settings(session))


def _apply(session: "Session", name: str, applied: list[str]) -> None:
    """A step that several settings share is tried once, even if it fails."""
    step = setting_named(name).step
    if step not in applied:
        applied.append(step)
        apply(session, step)


def _restore_game(session: "Session") -> None:
    if session.storage.size(GAME_FILE) is None:
        return
    try:
        restore_game(session)
    except MemoryError:
        session.shortages = 1  # so that the loop first repairs the board
        raise


def _start_plugins(session: "Session") -> None:
    names = session.storage.names("plugins")
    files = sorted([name for name in names if name.endswith(".py") and name[0] not in "._"])
    if files:
        start_plugins(session, files)
