"""Writes a tree in PGN's export format."""

from collections.abc import Iterator

from glowpawn.rules.pgn.roster import export_tags

from .tree import Node, Tree

_WIDTH = 79


def write_tree(tree: Tree) -> str:
    tags = {name: value for name, value in tree.tags.items() if name not in ("FEN", "SetUp")}
    result = tags.pop("Result", "*")
    lines = [_tag(name, value) for name, value in export_tags(tree.root.fen, result, tags)]
    lines += ["", ""]
    for word in [*_notes(tree.root), *_line(tree.root.children, True), result]:
        if lines[-1] and (len(lines[-1]) + len(word) >= _WIDTH or lines[-1][0] == ";"):
            lines.append("")
        lines += [""] * bool(word[0] == ";" and lines[-1])
        lines[-1] += " " + word if lines[-1] else word
    return "\n".join(lines)


def _tag(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _comment(text: str) -> str:
    """Only a comment that came after a semicolon can hold a closing brace."""
    return "; " + text if "}" in text else f"{{ {text} }}"


def _notes(node: Node) -> list[str]:
    return [f"${glyph}" for glyph in node.glyphs] + [_comment(text) for text in node.comments]


def _line(choices: list[Node], numbered: bool) -> Iterator[str]:
    """The first choice and all that follows it, with the other choices as its variations."""
    while choices:
        node, *others = choices
        yield from map(_comment, node.preface)
        number = f"{node.move_number}{'...' if node.side else '.'} "
        yield number * (numbered or not node.side or bool(node.preface)) + node.san
        yield from _notes(node)
        for other in others:
            yield "("
            yield from _line([other], True)
            yield ")"
        choices, numbered = node.children, bool(others or node.comments)
