"""Who may reach the page."""

import asyncio
import re
import signal
import subprocess
import sys

import aiohttp
import pytest
from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Server

from glowpawn_host import HostError
from glowpawn_host.web import wording
from glowpawn_host.web.server import PAGE, application
from lab.servers.lichess import Lichess
from lab.servers.loops import entered


@pytest.mark.parametrize(
    ("lan", "path", "headers", "status"),
    [
        (False, "/key/", {}, 200),
        (False, "/key", {}, 200),
        (False, "/key/", {"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        (False, "/", {}, 403),
        (False, "/kez/main.js", {}, 403),
        (False, "/%C3%A9/", {}, 403),
        (False, "/key/..%2Fserver.py", {}, 404),
        (False, "/key/", {"Host": "other.invalid"}, 403),
        (False, "/key/", {"Host": "192.0.2.7:80"}, 403),
        (False, "/key/socket", {"Origin": "http://other.invalid"}, 403),
        (False, "/key/socket", {"Origin": "null"}, 403),
        (True, "/key/", {"Host": "192.0.2.7:80"}, 200),
        (True, "/", {"Host": "192.0.2.7:80"}, 403),
        (True, "/key/", {"Host": "other.invalid"}, 403),
    ],
)
def test_the_host_the_origin_and_the_secret_are_checked(lan, path, headers, status):
    async def get():
        async with Client(Server(application(None, "key", lan), host="127.0.0.1")) as client:
            return (await client.get(path, headers=headers)).status

    assert asyncio.run(get()) == status


def test_the_page_names_no_other_site_and_never_writes_markup():
    for path in PAGE.iterdir():
        text = path.read_text().replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://|innerHTML|insertAdjacentHTML", text), path.name


def test_the_command_prints_its_address_and_shrugs_off_bad_messages():
    async def visit(address):
        async with aiohttp.ClientSession() as http, http.ws_connect(address + "socket") as socket:
            for bad in ("{", "[]", '{"id": 1, "action": "run", "text": 5}'):
                await socket.send_str(bad)
            await socket.send_json({"id": 2, "action": "open", "text": "1. e5"})
            heard = [await socket.receive_json()]
            while heard[-1]["kind"] != "reply":
                heard.append(await socket.receive_json())
            assert [each["kind"] for each in heard].count("note") == 3
            assert heard[-1]["error"].startswith("bad PGN")

    with entered(Lichess()) as (server, _):
        flags = ["--port", "desktop", "--no-browser", "--server", server.url]
        command = [sys.executable, "-m", "glowpawn_host", "web", *flags]
        with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as process:
            try:
                address = process.stdout.readline().split()[-1]
                assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", address)
                asyncio.run(visit(address))
                process.send_signal(signal.SIGINT)
                assert (process.communicate(timeout=60)[1], process.returncode) == ("", 130)
            finally:
                process.kill()
        assert not server.requests


def test_only_the_first_game_of_a_file_is_read_and_that_is_said():
    game, notices = wording.read_game('1. e4 1-0\n\n[Event "2"]\n\n1. d4 d5 *')
    assert len(game.moves) == 1 and notices == ["Only the first game was opened."]
    with pytest.raises(HostError, match="bad PGN"):
        wording.read_game("")
