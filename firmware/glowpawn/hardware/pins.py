"""Which pins each chip leaves free."""

# For each chip: the highest GPIO, then (first, last, why not) for the ranges to refuse.
_FLASH = "is wired to the flash"
_USB = "carries USB"
_CONSOLE = "carries the serial console"
_ABSENT = "does not exist on this chip"
_CHIPS = {
    "Pico W": (29, ((23, 25, "is wired to the radio"), (29, 29, "is wired to the radio"))),
    "Pico": (29, ((23, 25, "is used on the Pico itself"), (29, 29, "is used on the Pico itself"))),
    "RP2040": (29, ()),
    "ESP32S3": (48, ((19, 20, _USB), (22, 25, _ABSENT), (26, 32, _FLASH), (43, 44, _CONSOLE))),
    "ESP32S2": (46, ((19, 20, _USB), (22, 25, _ABSENT), (26, 32, _FLASH), (43, 44, _CONSOLE))),
    "ESP32C3": (21, ((11, 17, _FLASH), (18, 19, _USB), (20, 21, _CONSOLE))),
    "ESP32": (
        39,
        ((1, 1, _CONSOLE), (3, 3, _CONSOLE), (6, 11, _FLASH), (24, 24, _ABSENT), (28, 31, _ABSENT)),
    ),
}


def chip_of(machine: str) -> str:
    """A key of the table, from MicroPython's "<board> with <chip>"; else the chip's own name."""
    board, _, chip = machine.rpartition(" with ")
    chip = chip.replace("-", "").replace("UNICORE", "").replace("D2WD", "")
    if board.startswith("Raspberry Pi Pico"):
        return "Pico W" if board.endswith(" W") else "Pico"
    return chip


def check_pin(machine: str, pin: int, output: bool = False, pulled: bool = False) -> None:
    """Raises ValueError, with the cause, if this board cannot use the pin that way."""
    chip = chip_of(machine)
    highest, reserved = _CHIPS.get(chip, (54, ()))
    cause = _ABSENT if pin > highest else ""
    for first, last, why in reserved:
        if first <= pin <= last:
            cause = why
    if "SPIRAM" in machine and (
        (chip == "ESP32" and pin in (16, 17)) or ("Octal" in machine and 33 <= pin <= 37)
    ):
        cause = "is wired to the PSRAM"
    if chip == "ESP32" and 34 <= pin <= 39 and (output or pulled):
        cause = "is an input only, with no pull resistor"
    if cause:
        raise ValueError(f"pin {pin} {cause}")
