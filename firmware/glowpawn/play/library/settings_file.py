"""Reads the saved settings back."""

from ...portable import quoted
from ...rules.errors import InputError
from ..configure import declared
from .files import read
from .record import SETTINGS_FILE, SETTINGS_FORMAT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...ports import Record
    from .keeper import Keeper


def stored_settings(session: "Keeper") -> "Record":
    return read(session, SETTINGS_FILE, checked_settings, SETTINGS_FORMAT) or {}


def checked_settings(record: "Any") -> "Record":
    stored = dict(record["settings"].items())
    if any(not key or key.strip("abcdefghijklmnopqrstuvwxyz0123456789_") for key in stored):
        raise ValueError
    return stored


def take_settings(session: "Keeper", stored: "Record") -> None:
    """A name or a value that this release does not know stays in the file, for one that does."""
    for name in sorted(stored):
        setting = declared(name)
        if setting:
            try:
                value = setting.checked(str(stored[name]))
            except InputError:
                shown = quoted(str(stored[name]))
                session.warn(f"{name} cannot be {shown}, so it is {setting.default}")
                continue
            del stored[name]
            if value != setting.default:
                session.settings.chosen[name] = value
    session.autosave.unknown = stored
