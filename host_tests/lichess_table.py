"""A board, the stand-in for Lichess, and a lobby between them."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from types import SimpleNamespace

from cabled import until
from glowpawn.rules.spot import coordinates
from glowpawn_host.lichess.api import Patience
from glowpawn_host.lichess.lobby import Lobby
from glowpawn_host.link.client import Link
from lab.servers.lichess import TOKEN, Lichess

HASTE = Patience(rate_limit=0.5, first_retry=0.02, grace=0.5)


def at_pace(pace):
    """The client's own periods, shortened as the stand-in's are."""
    return Patience(*[pace * seconds for seconds in vars(Patience()).values()])


@asynccontextmanager
async def table(cabled, pace=1):
    async with Lichess(pace) as server, Link(cabled.port) as link:
        await link.up.wait()
        said = []

        def moves():
            return " ".join(coordinates(move) for move in link.mirror.game.played)

        async def both_have(text):
            await until(lambda: moves() == text == " ".join(server.game.moves))

        async def started():
            await until(lambda: server.games and link.mirror.game.online == server.game.name)

        async def ended(status):
            await until(lambda: not link.mirror.game.online and not lobby.match)
            assert link.mirror.game.status == status

        async def exchange(ours, theirs):
            count = len(server.game.moves)
            await link.request(ours)
            await until(lambda: len(server.game.moves) > count)
            server.play(theirs)
            await until(lambda: link.mirror.game.ply == count + 2)

        async def shows(text):
            await until(lambda: text in link.mirror.situation["task"])

        async def choose(page, label):
            """As the board's buttons would."""
            while True:
                (menu,) = [x for x in await link.request(":menu " + page) if x["kind"] == "menu"]
                for shown, line, _ in menu["entries"]:
                    if shown == label:
                        return await link.request(line)
                await asyncio.sleep(0.05)

        patience = HASTE if pace == 1 else at_pace(pace)
        async with Lobby(link, server.url, TOKEN, said.append, patience=patience) as lobby:
            await until(lambda: server.events)
            yield SimpleNamespace(**locals())


def scenario(steps=None, pace=1):
    if not steps:
        return partial(scenario, pace=pace)

    async def run(cabled):
        async with table(cabled, pace) as at:
            await steps(at, at.server, at.link, at.lobby)

    return lambda cabled: asyncio.run(run(cabled))
