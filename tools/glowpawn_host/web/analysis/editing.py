"""The ways to move about a tree and to change it. Each returns the node that is then in view."""

import re
from collections.abc import Callable

from glowpawn.rules.errors import InputError
from glowpawn.rules.fen import parse_fen
from glowpawn.rules.move_reader import read_move

from ...pgn.tree import NULL, Node
from .messages import COMMAND

_LONGEST_COMMENT = 5000


def _sibling(node: Node, step: int) -> Node:
    siblings = node.parent.children if node.parent else [node]
    return siblings[(siblings.index(node) + step) % len(siblings)]


STEPS: dict[str, Callable[[Node], Node]] = {
    "here": lambda node: node,
    "start": lambda node: node.path()[0],
    "back": lambda node: node.parent or node,
    "next": lambda node: next(node.sequel(), node),
    "end": lambda node: [node, *node.sequel()][-1],
    "up": lambda node: _sibling(node, -1),
    "down": lambda node: _sibling(node, 1),
}


def play(node: Node, text: str) -> Node:
    move = NULL if text == "--" else read_move(parse_fen(node.fen), text)
    return node.child(move) or node.add(move)


def comment(node: Node, text: str) -> Node:
    """What other programs wrote into the comment, such as the clock, stays there."""
    if "}" in text:
        raise InputError("PGN cannot keep a closing brace in a comment")
    if len(text) > _LONGEST_COMMENT:
        raise InputError(f"a comment is at most {_LONGEST_COMMENT} characters")
    commands = COMMAND.findall(" ".join(node.comments))
    whole = " ".join([re.sub(r"\s*[\r\n\0]\s*", "\n", text.strip()), *commands]).strip()
    node.comments = [whole] * bool(whole)
    return node


def glyph(node: Node, number: str) -> Node:
    if not (node.parent and 0 < int(number) < 256):
        raise InputError("a glyph belongs to a move")
    node.toggle(int(number))
    return node


def promote(node: Node, how: str) -> Node:
    if not node.branches():
        raise InputError("this is the main line already")
    node.promote(fully=how == "fully")
    return node


def delete(node: Node, _: str) -> Node:
    if not node.parent:
        raise InputError("there is no move here to delete")
    node.parent.children.remove(node)
    return node.parent


CHANGES = {change.__name__: change for change in (play, comment, glyph, promote, delete)}
