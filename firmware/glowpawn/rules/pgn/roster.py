"""The tags that PGN's export format asks for, in its order."""

from ..fen import START

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black")


def export_tags(start: str, result: str, tags: dict[str, str]) -> list[tuple[str, str]]:
    pairs = [(name, tags.get(name, "????.??.??" if name == "Date" else "?")) for name in ROSTER]
    extras = [(name, tags[name]) for name in tags if name not in ROSTER]
    if start != START:
        extras += [("FEN", start), ("SetUp", "1")]
    return pairs + [("Result", result)] + sorted(extras)
