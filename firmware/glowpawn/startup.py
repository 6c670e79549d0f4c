"""Brings back the settings, the wiring, the game and the plug-ins when the power comes on."""

from .features import declared, declared_with
from .loader import load, shed
from .native import SLOW
from .play.library.autosave import GAME_FILE, SETTINGS_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .play.session import Session


def start(session: "Session") -> None:
    """A step that fails is left out with a warning, so that there is always a prompt."""
    autosave = session.autosave
    if SLOW:
        session.say("warning: " + SLOW)
    autosave.protected.append(GAME_FILE)  # the game is not the saved one until it is restored
    if not _attempt(session, "the saved settings", _restore_settings):
        autosave.protected.append(SETTINGS_FILE)
    _attempt(session, "the lights", lambda _: load("tabletop.lights.options").make_lights(session))
    applied = _alike("theme")
    for name in sorted(session.settings.chosen):
        _attempt(session, name, lambda _: _apply(session, name, applied))  # noqa: B023
    if _attempt(session, "the saved game", _restore_game):
        autosave.protected.remove(GAME_FILE)
        if session.storage.size("glowpawn-online.json") is not None:
            _attempt(
                session,
                "the online game",
                lambda _: load("activities.online.game").restore(session),
            )
        game = session.game
        if game.ending and not (game.archived or game.recorded):
            session.events.emit("refresh")  # the power went before it reached the archive
    else:
        session.say(f"warning: {GAME_FILE} is left alone, and nothing is saved over it")
    if session.chip:
        _attempt(session, "resting", _start_watch)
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
        session.say(f"warning: starting without {what}: {cause}")
    return not cause


def _restore_settings(session: "Session") -> None:
    if session.storage.size(SETTINGS_FILE) is not None:
        from .play.library.restore import checked_settings, read, take_settings

        take_settings(session, read(session, SETTINGS_FILE, checked_settings) or {})


def _apply(session: "Session", name: str, applied: list[str]) -> None:
    if name not in applied:
        applied += _alike(name)
        step = declared(name, True).apply
        if step:
            step(session)


def _alike(name: str) -> list[str]:
    """The settings that one step applies along with this one."""
    step = declared(name, True).apply
    return [each.name for each in declared_with(name, True) if each.apply is step]


def _restore_game(session: "Session") -> None:
    if session.storage.size(GAME_FILE) is None:
        return
    from .play.library.restore import checked_game, read, take_game
    from .play.library.shelf import settle

    settle(session)
    record = read(session, GAME_FILE, checked_game)
    if record:
        try:
            take_game(session, record)
        except MemoryError:
            session.shortages = 1  # so that the loop first repairs the board
            raise
        if record["archived"] and session.game.ending:  # another release marks it otherwise
            session.game.archived = session.autosave.mark()


def _start_watch(session: "Session") -> None:
    from .tabletop.idle.watch import Watch

    session.attach(Watch(session))


def _start_plugins(session: "Session") -> None:
    names = session.storage.names("plugins")
    files = sorted([name for name in names if name.endswith(".py") and name[0] not in "._"])
    if files:
        from .play.plugins import start_plugins

        start_plugins(session, files)
