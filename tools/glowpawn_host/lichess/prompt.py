"""`glowpawn lichess`: the lobby at a terminal."""

import asyncio
import getpass
import sys
import threading
from collections.abc import Awaitable, Callable

from glowpawn.play.clock import format_time
from glowpawn.rules.spot import COLOUR_NAMES, FILES, letter_of

from .. import HostError
from ..link.client import Link, chosen_port
from ..link.mirror import Message, Mirror
from . import tokens
from .api import Api, BadToken, Patience, checked_server
from .lobby import ORDERS, Lobby

_ORDER_WAIT_S = 5.0


def _say(text: str) -> None:
    """Names and chat come from strangers, so nothing in them may steer the terminal."""
    print("".join(char if char.isprintable() else " " for char in text), flush=True)


def _ask_for_token(server: str) -> str:
    _say("Glowpawn needs a Lichess token, once. Make one here, and paste it below:")
    _say("  " + tokens.maker(server))
    if sys.stdin.isatty():
        return tokens.checked(getpass.getpass("Token (it is not shown): "))
    return tokens.checked(_read_line())


def _read_line() -> str:
    # Unbuffered, and not through sys.stdin: Python cannot exit while a thread holds that.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        return keys.readline().decode(errors="replace")


async def _log_in(server: str, token: str) -> None:
    api = Api(server, token, lambda: None, Patience())
    try:
        account = await api.call("GET", "/api/account")
    finally:
        await api.close()
    tokens.save(server, token)
    _say(f"The token is {account['username']}'s. It is kept in {tokens.path()}.")


def _print_board(mirror: Mirror) -> None:
    game = mirror.game
    spots, turn = game.board().spots, 7 if game.flipped else 0
    for row in range(7, -1, -1):
        men = [letter_of(spots[8 * (row ^ turn) + (column ^ turn)]) for column in range(8)]
        _say(f"{(row ^ turn) + 1}  " + " ".join(men))
    _say("   " + " ".join(FILES[column ^ turn] for column in range(8)))
    if left := mirror.clock["left"]:
        _say(f"Clock: White {format_time(left[0])}, Black {format_time(left[1])}")
    _say(game.status)


class _Narrator:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._shown: object = None

    def hear(self, message: Message) -> None:
        kind, game = message["kind"], self._mirror.game
        if kind in ("say", "link"):
            _say(message["text"])
        elif kind == "refusal" and not (message["asked"] and message["source"] == "link"):
            _say("error: " + message["text"])
        elif kind == "move":
            _say(f"{COLOUR_NAMES[message['side']]} plays {message['san']}")
        elif kind == "clock" and game.online and self._shown != (game.played, game.flipped):
            self._shown = (game.played, game.flipped)
            _print_board(self._mirror)


async def _converse(port: str | None, server: str, token: str) -> None:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str] = asyncio.Queue()

    def read() -> None:
        while line := _read_line():
            loop.call_soon_threadsafe(lines.put_nowait, line.strip())
        loop.call_soon_threadsafe(lines.put_nowait, "quit")

    async with Link(port) as link:
        link.listeners.append(_Narrator(link.mirror).hear)
        await link.up.wait()
        async with Lobby(link, server, token, _say) as lobby:
            _say(f"You are {lobby.account['username']} on Lichess. Type seek 10+5, or help.")
            _say("The board's own menu now has Play on Lichess too.")
            threading.Thread(target=read, daemon=True).start()
            await _take_orders(lines, lambda line: _obey(line, link, lobby))
            if lobby.match:
                _say("The game goes on at Lichess. Run glowpawn lichess again to pick it up.")


async def _take_orders(lines: "asyncio.Queue[str]", obey: Callable[[str], Awaitable[None]]) -> None:
    """In turn, until `quit`. One that is slow, as after a 429, goes on without holding the rest."""

    async def carry_out(line: str) -> None:
        try:
            await obey(line)
        except HostError as error:
            _say(f"error: {error}")

    orders = []
    while (line := await lines.get()).lower() != "quit":
        orders.append(asyncio.create_task(carry_out(line)))
        for done in (await asyncio.wait(orders[-1:], timeout=_ORDER_WAIT_S))[0]:
            done.result()
    for order in orders:
        order.cancel()
    await asyncio.gather(*orders, return_exceptions=True)


async def _obey(line: str, link: Link, lobby: Lobby) -> None:
    if line.lower() == "help":
        for usage, purpose in (ORDERS | {"quit": "leave Lichess"}).items():
            _say(f"{usage:<42}{purpose}")
        _say("Anything else, such as a move, goes to the board.")
    elif line.lower() in ("", "board"):
        _print_board(link.mirror)
    elif not await lobby.obey(line):
        await link.request(line.lstrip(":"))


def lichess(port: str | None, server: str, login: bool) -> None:
    server = checked_server(server)
    token = None if login else tokens.load(server)
    try:
        if not token:
            token = _ask_for_token(server)
            asyncio.run(_log_in(server, token))
        if not login:
            asyncio.run(_converse(chosen_port(port), server, token))
    except BadToken as error:
        raise HostError(f"{error}, with glowpawn lichess --login") from None
