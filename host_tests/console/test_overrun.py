"""Input that arrives at 115200 baud into the ESP32's 260-byte buffer, which drops the excess."""

import random

import pytest

from glowpawn.rules.fen import format_fen
from rig import Port, long_game

BYTES_A_MS = 11.52


class Uart(Port):
    ring = 260

    def __init__(self, time, read_ms):
        super().__init__(time, False)
        self.wire = bytearray()
        self.sent_at = self.sent = self.dropped = self.owed = 0
        self.read_ms = read_ms

    def transmit(self, text):
        self.wire, self.sent_at, self.sent = bytearray(text.encode()), self.time.ms, 0

    def receive(self, buffer):
        due = min(len(self.wire), int((self.time.ms - self.sent_at) * BYTES_A_MS))
        arrived, self.sent = self.wire[self.sent : due], due
        room = self.ring - 1 - len(self.incoming)
        self.incoming += arrived[:room]
        self.dropped += len(arrived[room:])
        count = super().receive(buffer)
        self.owed += count * self.read_ms
        self.time.ms += int(self.owed)
        self.owed %= 1
        return count

    def wait(self, ms):
        self.time.ms += 1  # a poll ends as soon as a byte comes


def outcome(boot, time, stall_at, stall_ms, read_ms):
    """Whether a 623-character line was read whole, having checked that otherwise it was refused."""
    game = long_game(random.Random(stall_at), 120)
    line = "position startpos moves " + " ".join(move.uci() for move in game.move_stack)
    assert len(line) >= 623
    rig = boot(port=Uart(time, read_ms))
    rig.say("uci")
    rig.port.transmit(line + "\n")
    rig.wait(stall_at)
    time.ms += stall_ms  # the firmware was busy elsewhere
    rig.wait(300)
    said = rig.take() + rig.keys("\ngo depth 1\n")
    if "error" in said:
        assert said.endswith("bestmove 0000\n")
        return False
    assert not rig.port.dropped and format_fen(rig.app.console._board) == game.fen()
    return True


@pytest.mark.parametrize("stall_ms", [0, 12])
def test_a_long_line_is_read_whole_between_slices(boot, time, stall_ms):
    assert all(outcome(boot, time, at, stall_ms, 0.05) for at in range(0, 50, 7))


@pytest.mark.parametrize("read_ms", [0.05, 0.2])
def test_a_line_that_lost_bytes_is_refused(boot, time, read_ms):
    results = [outcome(boot, time, at, ms, read_ms) for at in (0, 9, 20) for ms in range(18, 60, 2)]
    assert False in results


def test_a_loss_that_leaves_a_legal_list_is_refused_too(boot, time):
    for stall in range(23, 45):
        rig = boot(port=Uart(time, 0))
        rig.say("uci")
        rig.port.transmit("position startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 30 + "\n")
        time.ms += stall
        rig.wait(200)
        assert rig.port.dropped and "lost" in rig.take()


def test_a_loss_while_the_last_bytes_are_being_kept_is_noticed(boot, time):
    rig = boot(port=Uart(time, 0))
    rig.say("uci")
    link = rig.app.link
    keep = link._keep

    def slow_once(count):
        link._keep = keep
        keep(count)
        time.ms += 30  # as a collection takes

    link._keep = slow_once
    rig.port.transmit("position startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 30 + "\n")
    rig.wait(200)
    assert rig.port.dropped and "lost" in rig.take()


def test_a_line_that_lost_its_end_is_refused_after_a_second(boot, time):
    rig = boot(port=Uart(time, 0))
    rig.say("uci")
    rig.port.transmit("position startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 30 + "\ngo depth 1\n")
    time.ms += 100
    rig.wait(900)
    assert rig.take() == ""
    rig.wait(200)
    assert "some was lost" in rig.take() and rig.say("isready") == ["readyok"]


class Collecting(Uart):
    """The first read of a line is held up, as by a garbage collection."""

    stall_ms = 0

    def receive(self, buffer):
        self.time.ms, self.stall_ms = self.time.ms + self.stall_ms, 0
        return super().receive(buffer)


@pytest.mark.parametrize("stall_ms", [24, 30, 45])
def test_a_loss_during_a_read_is_named(boot, time, stall_ms):
    rig = boot(port=Collecting(time, 0))
    rig.port.transmit("x" * 290 + "\n")
    rig.port.stall_ms = stall_ms
    rig.wait(1500)
    assert rig.port.dropped and "some was lost" in rig.take()
