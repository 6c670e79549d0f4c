import sys
from types import SimpleNamespace

import pytest

from lab.chips.workbench import chip_on

REGULATOR = 0x40064000


@pytest.fixture
def board(monkeypatch):
    """Makes a chip of that name. `rates` gets each clock rate, with the regulator as it stood."""
    memory, rates = {REGULATOR: 0x10B1}, []
    machine = SimpleNamespace(mem32=memory, freq=lambda hz: rates.append((hz, memory[REGULATOR])))

    def board(part):
        monkeypatch.setattr(sys.implementation, "_machine", "A board with " + part, raising=False)
        return chip_on(machine), rates, memory

    return board


def test_an_rp2040_changes_speed_only_at_the_higher_voltage(board):
    chip, rates, memory = board("RP2040")
    chip.set_turbo(True)
    chip.set_turbo(False)
    assert rates == [(200_000_000, 0x10C1), (125_000_000, 0x10C1)]
    assert memory == {REGULATOR: 0x10B1}


@pytest.mark.parametrize("part", ["ESP32", "ESP32-PICO-D4", "ESP32S3", "ESP32-S3-FN8"])
def test_an_esp32_goes_to_240_mhz_and_back(board, part):
    chip, rates, _ = board(part)
    for on in (True, True, False):
        chip.set_turbo(on)
    assert rates == [(240_000_000, 0x10B1), (160_000_000, 0x10B1)]


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("ESP32-C3FH4", "ESP32C3 already runs"),
        ("RP2350-RISCV", "RP2350 already runs"),
        ("ESP32-D2WD", "only 160 MHz"),
        ("STM32F405", "no higher rating is known"),
    ],
)
def test_a_chip_with_no_higher_rating_is_left_alone(board, part, cause):
    chip, rates, _ = board(part)
    chip.set_turbo(False)
    with pytest.raises(ValueError, match=cause):
        chip.set_turbo(True)
    assert not rates
