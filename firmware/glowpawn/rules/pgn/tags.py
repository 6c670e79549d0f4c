"""PGN tags, kept as harmless text."""

from ...text import harmless
from .roster import ROSTER

MAX_TAGS = 16
MAX_VALUE = 80  # characters
_NAME_CHARS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
# These describe the moves, so they are written afresh or would go stale.
_DERIVED = ("Result", "FEN", "SetUp", "PlyCount", "Variant", "Termination", "CurrentPosition")
_FILING = ("GlowpawnGame", "GlowpawnOrigin")  # These describe a place in one library.
_MAX_BYTES = 1200  # of the tags beyond the roster, which bounds a saved game's size


def keep_tag(tags: dict[str, str], name: str, value: str) -> str:
    """Adds a tag if there is room, with anything that a terminal might obey made a space.

    Returns what became of a tag that was not simply kept.
    """
    if name in _DERIVED or name in _FILING:
        return ""
    if not 0 < len(name) <= 32 or name.strip(_NAME_CHARS) or name[0] == "_":
        return "was dropped: its name is not up to 32 letters and digits"
    text = harmless(value[:MAX_VALUE])
    extras = [kept for key, kept in tags.items() if key not in ROSTER and key != name] + [text]
    size = sum([len(kept.encode()) for kept in extras])
    if name not in ROSTER and (len(extras) > MAX_TAGS or size > _MAX_BYTES):
        return "was dropped: there is no room for more tags"
    earlier = tags.get(name, text)
    tags[name] = text
    if len(value) > MAX_VALUE:
        return f"was cut to {MAX_VALUE} characters"
    if text != value:
        return "had control characters, which are now spaces"
    return "" if earlier == text else "came twice: the last is kept"


def checked_tags(stored: dict[str, str]) -> dict[str, str]:
    tags: dict[str, str] = {}
    for name, value in stored.items():
        keep_tag(tags, name, _joined(value + ""))
    return tags


def _joined(text: str) -> str:
    """JSON writes an emoji as two escapes, which MicroPython reads as two characters."""
    chars: list[str] = []
    for char in text:
        if chars and ord(char) >> 10 == 0x37 and ord(chars[-1]) >> 10 == 0x36:
            char = chr(0x10000 + ((ord(chars.pop()) & 1023) << 10) + (ord(char) & 1023))
        chars.append(char)
    return "".join(chars)
