"""Saves a board's settings to a file, and restores them to the same board or another."""

import json
from pathlib import Path

from glowpawn.hardware.pins import check_pins
from glowpawn.play.configure import declared
from glowpawn.play.library.record import SETTINGS_FILE, SETTINGS_FORMAT
from glowpawn.play.library.settings_file import checked_settings
from glowpawn.play.settings import Settings
from glowpawn.tabletop.lights.wiring import Wiring
from glowpawn.tabletop.pins import WIRED, refuse_clashes, wired

from .. import HostError
from .ports import connect, enter_repl, restart

BEFORE = SETTINGS_FILE + ".before"
_MACHINE = "getattr(__import__('sys').implementation, '_machine', '')"


def save(port: str | None, output: Path, force: bool = False) -> None:
    if output.exists() and not force:
        raise HostError(f"{output} exists: name another file, or add --force to replace it")
    with connect(port) as transport:
        enter_repl(transport)
        stored = transport.fs_exists(SETTINGS_FILE)
        raw = bytes(transport.fs_readfile(SETTINGS_FILE)) if stored else None
        restart(transport)
    values = {} if raw is None else _parse(raw, "the board's " + SETTINGS_FILE)
    output.write_text(_text(values, indent=2), encoding="utf-8")
    print(f"Saved {_count(values)} to {output}. The rest have their defaults.")


def restore(port: str | None, source: Path) -> None:
    """Replaces all of the board's settings, or none if one of them would be refused there."""
    values = _checked(_parse(source.read_bytes(), str(source)), source)
    with connect(port) as transport:
        enter_repl(transport)
        try:
            _check_wiring(values, transport.eval(_MACHINE), source)
            if transport.fs_exists(SETTINGS_FILE):
                transport.fs_writefile(BEFORE, bytes(transport.fs_readfile(SETTINGS_FILE)))
            draft = SETTINGS_FILE + ".tmp"
            transport.fs_writefile(draft, _text(values).encode())
            transport.exec(f"import os; os.rename({draft!r}, {SETTINGS_FILE!r})")
        finally:
            restart(transport)
    print(f"Restored {_count(values)}. Any that the board had are kept on it as {BEFORE}.")


def _parse(raw: bytes, name: str) -> dict[str, str]:
    try:
        record = json.loads(raw)
        if float(record["format"]) > SETTINGS_FORMAT:
            raise HostError(f"{name} is from a newer release: upgrade Glowpawn")
        return {key: str(value) for key, value in checked_settings(record).items()}
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise HostError(f"{name} is not a Glowpawn settings file") from None


def _checked(values: dict[str, str], source: Path) -> dict[str, str]:
    checked = dict(values)
    for name, value in values.items():
        setting = declared(name)
        if setting is None:
            print(f"warning: this release has no setting {name}; it is stored, and does nothing")
            continue
        try:
            checked[name] = setting.checked(value)
        except ValueError as error:
            raise HostError(f"{source}: {name}: {error}; nothing is changed") from None
    return checked


def _check_wiring(values: dict[str, str], machine: str, source: Path) -> None:
    settings = Settings()
    settings.chosen = values
    for name in WIRED:
        try:
            kind, pins = wired(settings, name)
            check_pins(machine, kind, pins)
            refuse_clashes(settings, name)
            if name == "led_pin":
                Wiring(settings)
        except ValueError as error:
            raise HostError(
                f"{source} does not suit this board: {name}: {error}; nothing is changed"
            ) from None


def _text(values: dict[str, str], indent: int | None = None) -> str:
    record = {"format": SETTINGS_FORMAT, "settings": dict(sorted(values.items()))}
    return json.dumps(record, indent=indent) + "\n"


def _count(values: dict[str, str]) -> str:
    return f"{len(values)} setting{'s' * (len(values) != 1)}"
