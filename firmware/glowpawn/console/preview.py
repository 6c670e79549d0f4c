"""The LEDs' colours in a terminal: the desktop's stand-in for them, and their legend."""

from ..portable import resource


def led_rows(frame: bytes, colours: str) -> list[str]:
    """A heading, and the eight ranks from the far one."""
    return ["LEDs"] + [
        "".join([swatch(frame, 8 * rank + file, colours) for file in range(8)])
        for rank in range(7, -1, -1)
    ]


def key_rows(palette: bytes, colours: str) -> list[str]:
    """Each kind's letter, over its light for White and for Black."""
    return ["  P N B R Q K"] + [
        name + "".join([swatch(palette, side + kind, colours) for kind in range(1, 7)])
        for name, side in (("W ", 0), ("B ", 8))
    ]


def legend_rows(palette: bytes, colours: str) -> list[str]:
    rows = ["Steady lights are men: White's bright, Black's dim. Marks blink."]
    with open(resource("tabletop/lights/legend.txt")) as file:
        for line in file:
            shades, meaning, colour = line.strip().split("|")
            shown = ""
            for shade in (shades.split() * 2)[:2] if palette and colours != "none" else ():
                shown += swatch(palette, int(shade), colours)
            rows.append(f"{shown} {colour:<12}{meaning}")
    return rows


def swatch(triples: bytes, index: int, colours: str) -> str:
    """Two coloured characters that look like an LED."""
    red, green, blue = triples[3 * index : 3 * index + 3]
    if colours == "8":
        half = max(red, green, blue, 80) // 2
        return f"\x1b[4{(red > half) + 2 * (green > half) + 4 * (blue > half)}m  \x1b[0m"
    if colours == "none":
        return " .:o#"[(max(red, green, blue) + 63) // 64] + " "
    cube = [0 if value < 48 else max(1, (value - 35) // 40) for value in (red, green, blue)]
    dim = max(red, green, blue) < 56
    code = 232 + max(red, green, blue) // 10 if dim else 16 + 36 * cube[0] + 6 * cube[1] + cube[2]
    return f"\x1b[48;5;{code}m  \x1b[0m"
