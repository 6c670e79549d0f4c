"""Carries out the page's orders about the game being analysed, and about the list of games."""

import json
from itertools import takewhile
from typing import Any

from glowpawn.rules.errors import InputError
from glowpawn.rules.fen import START
from glowpawn.rules.pgn.tags import MAX_TAGS

from ...link.client import Link
from ...link.mirror import Message
from ...pgn.collection import Entry, read_file, read_text, write_file
from ...pgn.reader import read_tree
from ...pgn.tree import NULL, Node, Tree
from ...pgn.writer import write_tree
from .. import requests, starting
from ..news import News
from .editing import CHANGES, STEPS
from .engine import Engine
from .messages import node_message, tree_message
from .relay import Relay
from .shelf import Shelf

_MOST_UNDONE = 50


class Analysis:
    """A game that is not from the list has no `_entry`, and joins the list when it is changed.

    `_history` has the game's text before each change, and the way to the node that was in view.
    """

    def __init__(self, link: Link, news: News) -> None:
        self._link, self._news = link, news
        self._shelf = Shelf(news.publish, news.complain)
        self._engine = Engine(news.publish)
        self._relay = Relay(link, self._follow, news.complain)
        self._tree = Tree()
        self._node = self._tree.root
        self._entry: Entry | None = None
        self._history: list[tuple[str, list[int]]] = []
        self._locked = False

    def begin(self) -> None:
        self._shelf.load()
        for entry in self._shelf.entries[:1]:
            self._tree, self._entry = (tree, entry) if (tree := entry.read()) else (Tree(), None)
        self._node = self._tree.root
        self._show()
        self._engine.look_at(None)

    async def end(self) -> None:
        self._engine.stop()
        self._shelf.close()
        await self._relay.rest()

    def hear(self, message: Message) -> None:
        self._relay.hear(message)
        if message["kind"] == "game" and self._locked != bool(message["online"]):
            self._locked = not self._locked
            self._engine.look_at(None)

    async def edit(self, text: str) -> Any:
        """The order's `do` is a step, a change, or one of the others here. `with` goes with it."""
        order = json.loads(text)
        what, given = order["do"], str(order.get("with", ""))
        if what == "leave":
            return await self._leave()
        self._require_fair_play()
        node = self._numbered(order["at"]) if "at" in order else self._node
        if what in STEPS:
            self._visit(STEPS[what](node))
        elif what in CHANGES:
            self._change(node, what, given)
        elif what in ("look", "engine"):  # These leave the game on the chip alone.
            self._engine.on = given == "on" if what == "engine" else self._engine.on
            self._engine.look_at(self._node)
        elif what == "pgn":
            return write_tree(self._tree) + "\n"
        else:
            others = {
                "undo": self._undo,
                "new": self._new,
                "copy": self._copy,
                "review": self._review,
            }
            await others[what](given)
        return None

    async def browse(self, text: str) -> Any:
        order, shelf = json.loads(text), self._shelf
        what = order["do"]
        if what == "list":
            return shelf.page(order["query"], order["first"], order.get("bad", False))
        if what == "pgn":
            shelf.put(shelf.entries, False)
            return write_file(shelf.entries)
        entry = shelf.entry(order["place"])
        if what == "remove":
            self._entry = None if self._entry is entry else self._entry
            shelf.put([each for each in shelf.entries if each is not entry], shelf.changed)
            self._show()
        else:
            self._require_fair_play()
            if not (tree := entry.read()):
                raise InputError(f"game {order['place'] + 1} cannot be read: {entry.fault}")
            self._take(tree, entry)
        return None

    async def open_file(self, raw: bytes, how: str) -> None:
        """Its games replace the list, or with `add` join it. The first good one is opened."""
        self._require_fair_play()
        entries, shelf = read_file(raw), self._shelf
        for entry in entries[:100]:
            if tree := entry.read():
                adding = how == "add"
                shelf.put(shelf.entries * adding + entries, shelf.changed and adding)
                self._take(tree, entry)
                return
        raise InputError(f"bad PGN: {'in the first game, ' * (len(entries) > 1)}{entries[0].fault}")

    def _require_fair_play(self) -> None:
        if self._locked:
            raise InputError("fair play: there is no analysis during an online game")

    def _numbered(self, number: int) -> Node:
        for node in self._tree.root.walk():
            if node.number == number:
                return node
        raise InputError("that move is no longer in the game")

    def _take(self, tree: Tree, entry: Entry | None, node: Node | None = None) -> None:
        self._tree, self._entry, self._history = tree, entry, []
        self._node = node or tree.root
        self._show()
        self._visit(self._node)

    def _visit(self, node: Node) -> None:
        self._node = node
        self._news.publish(node_message(node))
        self._engine.look_at(node)
        self._relay.show(node)

    def _show(self) -> None:
        place = self._shelf.entries.index(self._entry) if self._entry else None
        facts = {"place": place, "undoable": bool(self._history)}
        self._news.publish(tree_message(self._tree) | facts)
        self._news.publish(node_message(self._node))

    def _change(self, node: Node, what: str, given: str) -> None:
        before = write_tree(self._tree), [each.move for each in self._node.path()[1:]]
        changed = CHANGES[what](node, given)
        noting = what in ("comment", "glyph")  # A note may arrive just after a step elsewhere.
        self._node = self._node if noting else changed
        self._keep(before)
        if not noting:
            self._visit(self._node)

    def _keep(self, before: tuple[str, list[int]]) -> None:
        """A change that would take the game past a limit is undone and refused."""
        text = write_tree(self._tree)
        if text == before[0]:
            return
        try:
            read_tree(text, described=False)
        except InputError:
            self._restore(*before)
            raise
        self._history = [*self._history[1 - _MOST_UNDONE :], before]
        self._store(text)

    def _store(self, text: str) -> None:
        entries, entry = list(self._shelf.entries), Entry(text, "")
        place = entries.index(self._entry) if self._entry else 0
        entries[place : place + bool(self._entry)] = [entry]
        self._entry = entry
        self._shelf.put(entries, True)
        self._show()

    def _restore(self, text: str, moves: list[int]) -> None:
        self._tree = read_tree(text)
        self._node = self._tree.root
        for move in moves:
            self._node = self._node.child(move) or self._node
        self._show()

    def _follow(self, node: Node, moves: tuple[int, ...]) -> None:
        if node.path()[0] is not self._tree.root:
            return
        before = write_tree(self._tree), [each.move for each in self._node.path()[1:]]
        for move in moves:
            node = node.child(move) or node.add(move)
        self._node = node
        try:
            self._keep(before)
        except InputError as error:
            self._news.complain(str(error))
        self._visit(self._node)

    async def _undo(self, _: str) -> None:
        if not self._history:
            raise InputError("there is no change to undo")
        text, moves = self._history.pop()
        self._restore(text, moves)
        self._store(text)
        self._visit(self._node)

    async def _new(self, fen: str) -> None:
        self._take(Tree(Node((await starting.check(fen or START))["fen"])), None)

    async def _copy(self, ply: str) -> None:
        """Takes the game that is on the board, with the notes of any review."""
        await self._leave()
        situation = self._link.mirror.situation
        if situation["holds"] != "game" and situation["task"] and not situation["outcome"]:
            raise InputError("finish this first, or leave it: the analysis would give it away")
        tree = read_tree(read_text("\n".join(await requests.ask(self._link, "pgn")))[0].text)
        line = [tree.root, *tree.root.sequel()]
        self._take(tree, None, line[min(int(ply or len(line)), len(line) - 1)])

    async def _review(self, _: str) -> None:
        """The main line becomes the game on the board."""
        await self._leave()
        root, tags = self._tree.root, self._tree.tags
        line = list(root.sequel())
        moves = [node.move for node in takewhile(lambda node: node.move != NULL, line)]
        if not moves:
            raise InputError("there is no move to review yet")
        result = tags.get("Result", "*") if len(moves) == len(line) else "*"
        some = dict(list(tags.items())[:MAX_TAGS])
        await self._link.send_game(root.fen, moves, some, ":open " + result)
        await self._link.request("review")
        if len(moves) < len(line):
            self._news.note("The review ends at the null move.")

    async def _leave(self) -> None:
        """Gives the board back to the player's game."""
        self._engine.stop()
        await self._relay.rest()
        if self._link.up.is_set() and self._link.mirror.situation["holds"] == "analysis":
            await self._link.request("done", quiet=True)
