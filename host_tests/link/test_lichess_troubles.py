"""What the real server does to a client, and what the player is shown meanwhile."""

import asyncio

import pytest

from cabled import MATRIX, START, until
from glowpawn_host import HostError
from glowpawn_host.lichess.api import Api, Patience, client
from glowpawn_host.lichess.events import listen
from lab.servers.lichess import TOKEN, Lichess
from lichess_table import at_pace, scenario

EVENTS = "/api/stream/event"


@scenario(pace=0.05)
async def test_a_challenge_stands_through_its_long_silences(at, server, link, lobby):
    await lobby.obey("challenge bob 3d")
    await asyncio.sleep(0.05 * 70)
    server.answer(*server.challenges, "accepted")
    await at.started()
    assert not any("failed" in line for line in at.said)


@scenario
async def test_a_limit_on_the_event_stream_holds_up_no_move(at, server, link, lobby):
    await lobby.obey("ai 1 5+3 white")
    await at.started()
    server.outages[EVENTS] = 429
    server.events.pop().put_nowait(None)
    await at.shows("Lichess asks for a pause")
    await at.exchange("e4", "e7e5")
    await lobby.obey("resign")
    await at.ended("0-1 resignation")


@scenario
async def test_a_seek_finds_its_game_while_the_event_stream_is_down(at, server, link, lobby):
    server.outages[EVENTS] = 503
    server.drop_streams()
    await at.shows("Lichess has a fault (503)")
    await lobby.obey("seek 10+5")
    await until(lambda: server.seeks)
    server.start()
    await at.started()


@scenario
async def test_a_limited_challenge_is_refused_and_never_sent_later(at, server, link, lobby):
    server.outages["/api/challenge/ai"] = 429
    with pytest.raises(HostError, match="pause of 1 s: try again"):
        await lobby.obey("ai 1 5+3")
    await at.shows("try again")
    server.outages.clear()
    await asyncio.sleep(0.8)
    assert not server.games


def test_two_programs_on_one_token_stay_within_the_limit_and_say_so():
    async def compete():
        async with Lichess(0.005) as server:
            told = []
            apis = [
                Api(server.url, TOKEN, lambda: told.extend(apis[0].troubles.values()), slow)
                for slow in [Patience(**vars(at_pace(0.005)) | {"silence": 5})] * 2
            ]
            tasks = [asyncio.create_task(listen(api, list, list)) for api in apis]
            await asyncio.sleep(0.005 * 600)
            for task, api in zip(tasks, apis, strict=True):
                task.cancel()
                await api.close()
            return told

    told = asyncio.run(compete())
    assert any("another program" in each for each in told)
    assert not any("pause" in each for each in told)


@scenario
async def test_a_seek_waits_for_the_pieces_and_the_deadline_is_shown(at, server, link, lobby):
    at.cabled.sense(START ^ 1 << 12 ^ 1 << 28)
    await link.request("set sensors " + MATRIX)
    await until(lambda: link.mirror.sensors)
    await lobby.obey("seek 10+5")
    await at.shows("Set up the pieces")
    assert not server.seeks
    at.cabled.sense(START)
    await at.shows("Waiting for an opponent")
    await until(lambda: server.seeks)
    server.start()
    await at.shows("Move within 25 s")
    assert 20 < lobby.summary()["match"]["first_move_in"] <= 30
    await link.request("e4")
    await until(lambda: not link.mirror.situation["task"])


@scenario(pace=0.05)
async def test_a_first_move_that_never_comes_aborts_the_game(at, server, link, lobby):
    await lobby.obey("seek 10+5")
    await until(lambda: server.seeks)
    server.start()
    await until(lambda: "The game was aborted." in at.said)
    assert not link.mirror.game.online


@scenario
async def test_a_game_is_sought_played_and_played_again_from_the_menu(at, server, link, lobby):
    await at.choose("Play on Lichess", "Seek 15+10")
    await at.choose("Play on Lichess", "Cancel the search")
    await until(lambda: "Cancelled." in at.said and not server.seeks)
    await at.choose("Play on Lichess", "Seek 10+5 rated")
    await until(lambda: server.seeks)
    server.start()
    await at.started()
    await at.exchange("e4", "e7e5")
    at.cabled.reset()
    server.offer("draw", 1)
    await until(lambda: link.mirror.situation["question"])
    await at.choose("", "Agree")
    await at.ended("1/2-1/2 agreement")
    name = server.rematch()
    await at.choose("", "Accept")
    await until(lambda: link.mirror.game.online == name)
    await at.choose("Play on Lichess", "Abort the game")
    await at.choose("Play on Lichess", "Rematch")
    await until(lambda: server.challenges)
    assert server.forms["/api/challenge/bob"]["color"] == "white"
    assert not any(line.startswith("error") for line in at.said)


@scenario
async def test_a_bad_token_and_a_fault_are_shown_and_recovered_from(at, server, link, lobby):
    await lobby.obey("ai 1 5+3 white")
    await at.started()
    move = f"/api/board/game/{server.game.name}/move/e2e4"
    server.outages[move] = 503
    await link.request("e4")
    await at.shows("Lichess has a fault (503)")
    assert lobby.summary()["match"]["plies"] == 0
    server.outages[move] = 401
    await until(lambda: at.moves() == "")
    await until(lambda: link.mirror.situation["notices"])  # It follows the game's message.
    assert "sign in again" in link.mirror.situation["notices"][-1][1]
    server.outages = {EVENTS: 401}
    server.drop_streams()
    await at.shows("does not accept the token")
    server.outages.clear()
    await at.exchange("e4", "e7e5")
    server.challenge()
    await until(lambda: lobby.summary()["challenges"] and not lobby.summary()["trouble"])


@scenario
async def test_an_order_given_twice_acts_once_and_a_dropped_offer_is_told(at, server, link, lobby):
    both = await asyncio.gather(*[lobby.obey("ai 1 5+3") for _ in "12"], return_exceptions=True)
    assert both[0] is True and isinstance(both[1], HostError) and len(server.games) == 1
    await at.started()
    with pytest.raises(HostError, match="no draw offer yet"):
        await lobby.obey("draw")
    assert "You offer a draw." not in at.said
    await at.exchange("e4", "e7e5")
    server.offer("takeback", 1)
    await until(lambda: lobby.summary()["match"]["offers"])
    await lobby.obey("takeback yes")
    await at.both_have("e2e4")
    with pytest.raises(HostError, match="no takeback is on offer"):
        await lobby.obey("takeback yes")
    assert not server.game.extras


@scenario
async def test_a_game_that_is_not_for_boards_stays_on_lichess(at, server, link, lobby):
    server.start(clock=(300, 0), compatible=False)
    await until(lambda: any("does not allow that game on a board" in line for line in at.said))
    assert not lobby.summary()["games"]


def test_certificates_are_trusted_where_python_has_none(monkeypatch, tmp_path):
    async def trusted():
        async with client(Patience()) as http:
            return http.connector._ssl.cert_store_stats()["x509_ca"]

    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    assert asyncio.run(trusted()) > 50
