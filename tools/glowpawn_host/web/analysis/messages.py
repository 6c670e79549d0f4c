"""A tree, and the position in view, in the form that the page draws."""

import re

from glowpawn.rules.fen import parse_fen
from glowpawn.rules.spot import coordinates

from ...link.mirror import Message
from ...pgn.tree import NULL, SIGNS, Node, Tree
from ..position import gestures, picture, spoken

COMMAND = re.compile(r"\[%\w+ [^\]]*\]")  # within a comment, such as a clock's time
_DRAWING = re.compile(r"\[%c[as]l ([^\]]*)\]")
_SHAPE = re.compile(r"([GRYB])([a-h][1-8])([a-h][1-8])?")
_COLOURS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}


def words_of(comments: list[str]) -> str:
    return COMMAND.sub("", " ".join(comments)).strip()


def tree_message(tree: Tree) -> Message:
    """The nodes are in a list, since a long game would nest too deeply for JSON."""
    nodes = [
        {
            "id": node.number,
            "children": [child.number for child in node.children],
            "number": node.move_number,
            "side": node.side,
            "san": node.san,
            "glyphs": [SIGNS.get(glyph, f"${glyph}") for glyph in node.glyphs],
            "preface": words_of(node.preface),
            "comment": words_of(node.comments),
        }
        for node in tree.root.walk()
    ]
    return {"kind": "tree", "nodes": nodes, "tags": tree.tags, "notices": tree.notices}


def node_message(node: Node) -> Message:
    board, said = parse_fen(node.fen), "Pass" if node.parent else "The start"
    if node.parent and node.move != NULL:
        said = spoken(parse_fen(node.parent.fen), node.move, node.san)
    drawn = " ".join(_DRAWING.findall(" ".join(node.comments)))
    return picture(board) | {
        "kind": "node",
        "id": node.number,
        "fen": node.fen,
        "turn": board.turn,
        "move": coordinates(node.move) if node.move else "",
        "spoken": said,
        "gestures": gestures(board),
        "comment": words_of(node.comments),
        "glyphs": node.glyphs,
        "variation": bool(node.branches()),
        "root": not node.parent,
        "shapes": [
            {"kind": _COLOURS[colour], "move": origin + (target or origin)}
            for colour, origin, target in _SHAPE.findall(drawn)
        ],
    }
