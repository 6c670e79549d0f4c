"""`glowpawn settings`, on the unix port as a board."""

import json
from contextlib import nullcontext

import pytest

from glowpawn.play.library.record import SETTINGS_FILE
from glowpawn_host import HostError
from glowpawn_host.board import settings
from host.test_install import Board

BUILD = ("set display sh1106 0,1", "set sensors mcp23017 0,1", "set clock 5d3", "set led_pin 6")


@pytest.fixture
def board(tmp_path, monkeypatch):
    restarts = []
    with Board(tmp_path) as transport:
        monkeypatch.setattr(settings, "connect", lambda _: nullcontext(transport))
        monkeypatch.setattr(settings, "enter_repl", lambda _: restarts.append(False))
        monkeypatch.setattr(settings, "restart", lambda _: restarts.append(True))
        yield transport
    assert restarts[-1:] != [False], "the board was left at MicroPython's prompt"


def test_a_build_is_saved_and_restored(board, boot, tmp_path):
    values = {line.split()[1]: line.split(" ", 2)[2] for line in BUILD}
    (tmp_path / SETTINGS_FILE).write_text(json.dumps({"format": 1, "settings": values}))
    settings.save(None, tmp_path / "build.json")
    with pytest.raises(HostError, match="--force"):
        settings.save(None, tmp_path / "build.json")
    other = '{"format": 1, "settings": {"level": "2"}}'
    (tmp_path / SETTINGS_FILE).write_text(other)
    settings.restore(None, tmp_path / "build.json")
    assert json.loads((tmp_path / SETTINGS_FILE).read_text()) == {"format": 1, "settings": values}
    assert (tmp_path / settings.BEFORE).read_text() == other


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4", "not a Glowpawn settings file"),
        ('{"format": 1, "settings": []}', "not a Glowpawn settings file"),
        ('{"format": 2}', "newer release"),
        ('{"format": 1, "settings": {"level": "99"}}', "level"),
        ('{"format": 1, "settings": {"buzzer": "4"}}', "already used"),
        ('{"format": 1, "settings": {"buttons": "five 5,6,7,8,9"}}', "pin 6 is wired to the flash"),
    ],
)
def test_a_file_that_does_not_suit_changes_nothing(board, tmp_path, monkeypatch, text, cause):
    monkeypatch.setattr(settings, "_MACHINE", "'Generic ESP32 module with ESP32'")
    (tmp_path / "build.json").write_text(text)
    with pytest.raises(HostError, match=cause):
        settings.restore(None, tmp_path / "build.json")
    assert not (tmp_path / SETTINGS_FILE).exists()
