"""Models of the parts on an I2C bus, and of the bus itself, seen from its two wires."""

from collections.abc import Callable, Mapping
from typing import Protocol

from glowpawn.hardware.font import read_font


class Device(Protocol):
    def write(self, data: bytes) -> None: ...
    def read(self) -> int: ...


class Panel:
    """An SSD1306 or an SH1106. It refuses a command that its own controller does not have."""

    _ARGUMENT = frozenset((0x81, 0xA8, 0xD3, 0xD5, 0xDA))
    _ALONE = frozenset((0xA0, 0xA1, 0xA4, 0xA6, 0xAE, 0xAF, 0xC0, 0xC8, 0xE3, 0x40))

    def __init__(self, kind: str = "ssd1306") -> None:
        self._margin = 2 if kind == "sh1106" else 0
        self._pump = (0xAD, 0x8B) if self._margin else (0x8D, 0x14)
        self._with_argument = self._ARGUMENT | ({0xAD} if self._margin else {0x8D, 0x20})
        font = read_font()
        self._glyphs = {bytes(font[6 * at : 6 * at + 6]): chr(32 + at) for at in range(96)}
        self.pixel_bytes = 0
        self.power_up()

    def power_up(self) -> None:
        self._ram = [bytearray(b"\x5a" * (128 + 2 * self._margin)) for _ in range(8)]
        self._registers: dict[int, int] = {}
        self._page = self._column = 0
        self._on = self._columns_reversed = self._rows_reversed = False

    def write(self, data: bytes) -> None:
        if data[0] == 0x40:
            for byte in data[1:]:
                self._ram[self._page][self._column] = byte
                self._column += 1
            self.pixel_bytes += len(data) - 1
            return
        codes = iter(data[1:])
        for code in codes:
            if code in self._with_argument:
                self._registers[code] = next(codes)
            elif code < 0x10:
                self._column = self._column & 0xF0 | code
            elif code < 0x20:
                self._column = self._column & 0x0F | (code & 15) << 4
            elif 0xB0 <= code < 0xB8:
                self._page = code & 7
            elif code not in self._ALONE or data[0]:
                raise ValueError(f"this controller has no command {code:#x}")
            elif code in (0xAE, 0xAF):
                self._on = code == 0xAF
            elif code in (0xA0, 0xA1):
                self._columns_reversed = code == 0xA1
            elif code in (0xC0, 0xC8):
                self._rows_reversed = code == 0xC8

    def read(self) -> int:
        return 0xFF

    @property
    def contrast(self) -> int:
        """0 while it is dark."""
        lit = self._on and self._registers.get(self._pump[0]) == self._pump[1]
        return self._registers.get(0x81, 0x7F) if lit else 0

    def pixels(self) -> list[list[int]]:
        """As seen with the module's pins at the top, where it needs both scans reversed."""
        columns = [page[self._margin : self._margin + 128] for page in self._ram]
        rows = [
            [byte >> (y & 7) & bool(self.contrast) for byte in columns[y >> 3]] for y in range(64)
        ]
        rows = [row if self._columns_reversed else row[::-1] for row in rows]
        return rows if self._rows_reversed else rows[::-1]

    def text(self) -> list[str]:
        """The pixels read back as eight rows. Large text is on the first of its two."""
        pixels = self.pixels()
        rows: list[str] = []

        def strip(top: int, step: int = 1) -> bytes:
            return bytes(
                sum(pixels[top + step * bit][x] << bit for bit in range(8)) for x in range(128)
            )

        while len(rows) < 8:
            top = 8 * len(rows)
            plain = strip(top)
            plain = bytes(byte ^ 0xFF for byte in plain) if plain[0] else plain
            row = self._spell([plain[at : at + 6] for at in range(1, 127, 6)])
            large = strip(top, 2) if "~" in row and top < 56 else b""
            doubled = self._spell([large[at : at + 11 : 2] for at in range(4, 125, 11)])
            rows += [row] if "~" in doubled else [doubled, ""]
        return rows

    def _spell(self, cells: list[bytes]) -> str:
        return "".join(self._glyphs.get(cell, "~") for cell in cells).rstrip()


class Expander:
    """An MCP23017 with IOCON as a reset leaves it. `closed` gives the switches on its 16 pins."""

    def __init__(self, closed: Callable[[], int], active: int = 0) -> None:
        self._closed = closed
        self._active = active
        self.power_up()

    def power_up(self) -> None:
        self._registers = bytearray(b"\xff\xff" + bytes(20))
        self._pointer = 0

    def write(self, data: bytes) -> None:
        self._pointer = data[0]
        for byte in data[1:]:
            self._registers[self._step()] = byte

    def read(self) -> int:
        register = self._step()
        if register not in (0x12, 0x13):
            return self._registers[register]
        port = register & 1
        closed = self._closed() >> 8 * port & 0xFF
        # An open switch reads high only through its pull-up.
        pulled = self._registers[0x0C + port]
        levels = closed | pulled if self._active else pulled & ~closed
        return (levels ^ self._registers[2 + port]) & self._registers[port]

    def _step(self) -> int:
        register, self._pointer = self._pointer, (self._pointer + 1) % 22
        return register


class Wires:
    """Turns the master's edges into transfers. `pulled` says that a device is holding SDA low."""

    def __init__(self, devices: Mapping[int, Device]) -> None:
        self.devices = devices
        self.pulled = False
        self._data = self._clock = 1
        self._bits: list[int] = []
        self._device: Device | None = None
        self._addressed = self._reading = False
        self._written = bytearray()
        self._byte = 0

    def data(self, level: int) -> None:
        if self._clock and level != self._data:  # a start or a stop
            if self._device and self._written:
                self._device.write(bytes(self._written))
            self._device, self._bits, self._written = None, [], bytearray()
            self._addressed = self._reading = self.pulled = False
        self._data = level

    def clock(self, level: int) -> None:
        if level == self._clock:
            return
        self._clock = level
        if level:
            self._bits.append(self._data)
            return
        if len(self._bits) == 8:
            self._acknowledge(int("".join(map(str, self._bits)), 2))
            return
        if len(self._bits) == 9:
            refused = self._bits[8] and not self.pulled
            self._bits, self._byte = [], 0xFF
            if self._device and self._reading and not refused:
                self._byte = self._device.read()
        self.pulled = self._reading and not self._byte << len(self._bits) & 0x80

    def _acknowledge(self, byte: int) -> None:
        if not self._addressed:
            self._addressed, self._device = True, self.devices.get(byte >> 1)
            self._reading = bool(byte & 1)
            self.pulled = self._device is not None
        elif self._reading:
            self.pulled = False
        else:
            self._written.append(byte)
            self.pulled = self._device is not None
