"""`web` and `lichess` write to no device that may be something other than the board."""

import asyncio
import io

import pytest
from serial.tools.list_ports_common import ListPortInfo

from cabled import until
from glowpawn_host.board import ports
from glowpawn_host.link.client import DESKTOP, Link, chosen_port
from glowpawn_host.web.hub import Hub

PICO, GPS = (0x2E8A, 0x0005), (0x1546, 0x01A7)
DOUBTFUL = {
    "CH340": (0x1A86, 0x7523),
    "CP210x": (0x10C4, 0xEA60),
    "FTDI": (0x0403, 0x6001),
    "Arduino Uno": (0x2341, 0x0043),
    "Raspberry Pi debug probe": (0x2E8A, 0x000C),
}


@pytest.fixture
def plug_in(monkeypatch, tmp_path):
    """Lists a made-up device, and gives its port. Opening any port is recorded and refused."""
    devices = []
    monkeypatch.setattr(ports.list_ports, "comports", lambda: devices)

    def refuse(port, **_):
        plug_in.opened.append(port)
        raise OSError("made up")

    def plug_in(identity):
        devices.append(ListPortInfo(str(tmp_path / f"usb{len(devices)}")))
        devices[-1].vid, devices[-1].pid = identity
        return devices[-1].device

    plug_in.opened = []
    monkeypatch.setattr(ports, "_Transport", refuse)
    return plug_in


def type_in(monkeypatch, text, terminal=True):
    keys = io.StringIO(text)
    keys.isatty = lambda: terminal
    monkeypatch.setattr("sys.stdin", keys)


@pytest.mark.parametrize("kind", DOUBTFUL)
@pytest.mark.parametrize(("answer", "taken"), [("Y\n", True), ("\n", False), ("", False)])
def test_a_doubtful_device_is_asked_about(plug_in, monkeypatch, capsys, kind, answer, taken):
    port = plug_in(DOUBTFUL[kind])
    type_in(monkeypatch, answer)
    assert chosen_port(None) == (port if taken else DESKTOP)
    assert f"Is {port}" in capsys.readouterr().out


def test_with_nobody_to_ask_it_is_left_alone(plug_in, monkeypatch, capsys):
    port = plug_in(DOUBTFUL["CH340"])
    type_in(monkeypatch, "y\n", terminal=False)
    assert chosen_port(None) == DESKTOP and f"--port {port}" in capsys.readouterr().out


def test_a_named_port_a_pico_and_an_unknown_maker_need_no_question(plug_in, capsys):
    plug_in(GPS)
    assert chosen_port(None) == DESKTOP and chosen_port("COM3") == "COM3"
    plug_in(DOUBTFUL["FTDI"])
    plug_in(PICO)
    assert chosen_port(None) is None and capsys.readouterr().out == ""


def test_a_link_whose_board_is_unplugged_waits_for_it_and_takes_no_other(plug_in):
    async def wait():
        plug_in(DOUBTFUL["CH340"])
        async with Link(None) as link:
            await until(lambda: "not plugged in" in link.state["text"])
            pico = plug_in(PICO)
            await until(lambda: plug_in.opened)
        assert set(plug_in.opened) == {pico}

    asyncio.run(wait())


def test_the_page_installs_on_a_doubtful_device_only_once_that_is_agreed(plug_in):
    port, replies = plug_in(DOUBTFUL["CP210x"]), asyncio.Queue()

    async def install():
        async with Link(DESKTOP) as link, Hub(link, "http://127.0.0.1:1") as hub:
            hub.take(1, "install", "", replies.put_nowait)
            assert "may not be the chess board" in (await replies.get())["error"]
            assert not plug_in.opened
            hub.take(2, "install", port, replies.put_nowait)
            await replies.get()
            assert plug_in.opened == [port]

    asyncio.run(install())
