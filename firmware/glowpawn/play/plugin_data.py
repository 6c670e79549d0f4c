"""The little data that a plug-in keeps."""

import binascii
import json

from ..portable import const
from .library.files import read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .session import Session

_MOST = const(2000)  # bytes of JSON


def _file_of(plugin: str) -> str:
    """A name that has more than plain letters and digits is written as its checksum."""
    stem = plugin[8:-3]
    if len(stem) > 32 or stem.strip("abcdefghijklmnopqrstuvwxyz0123456789_-"):
        stem = "%08x" % binascii.crc32(stem.encode())
    return f"glowpawn-plugin-{stem}.json"


def load_data(session: "Session", plugin: str, default: object) -> object:
    stored = read(session, _file_of(plugin), lambda whole: {"data": whole["data"]}, 1)
    return stored["data"] if stored else default


def save_data(session: "Session", plugin: str, data: object) -> bool:
    text = json.dumps(data)
    if len(text.encode()) > _MOST:
        raise ValueError(f"a plug-in keeps at most {_MOST} bytes")
    # MicroPython writes anything at all as JSON, so only reading it back shows a fault.
    return session.autosave.save(_file_of(plugin), {"data": json.loads(text)})
