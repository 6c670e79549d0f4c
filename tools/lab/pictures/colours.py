"""Measures how far apart the lights' colours are, to normal sight and to three kinds of dichromat.

It takes the bytes that an LED is sent at the default brightness as linear sRGB, with the brightest
white at that setting as the white point. A distance is CIE 1976 delta E, where about 2 can just be
seen. The simulation is that of Machado, Oliveira and Fernandes (2009), at full severity.
"""

import itertools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glowpawn.play import view
from glowpawn.play.configure import setting_named
from glowpawn.tabletop.lights.themes import palette
from glowpawn.tabletop.lights.wiring import gamma

SIGHTS = {
    "normal": np.eye(3),
    "protanopia": np.array(
        [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]]
    ),
    "deuteranopia": np.array(
        [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]
    ),
    "tritanopia": np.array(
        [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]
    ),
}
_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])
_BRIGHTNESS = int(setting_named("brightness").default)
WHITE_MEN, BLACK_MEN, SQUARES = list(range(1, 7)), list(range(9, 15)), [7, 8]

Colours = NDArray[np.float64]


def seen(levels: ArrayLike, sight: str) -> Colours:
    """L*, a* and b* for rows of red, green and blue as they are sent."""
    linear = np.clip(np.asarray(levels) / gamma(255, _BRIGHTNESS) @ SIGHTS[sight].T, 0, 1)
    xyz = linear @ _XYZ.T
    x, y, z = np.where(xyz > 216 / 24389, np.cbrt(xyz), xyz * 841 / 108 + 4 / 29).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def sent(theme: str) -> Colours:
    return np.array([gamma(value, _BRIGHTNESS) for value in palette(theme)]).reshape(-1, 3)


def figures(theme: str, sight: str) -> dict[str, float]:
    """The least of each kind of distance. That between the sides is in lightness alone."""
    colours = seen(sent(theme), sight)

    def least(pairs: "itertools.product[tuple[int, int]] | list[tuple[int, int]]") -> float:
        return min(float(np.linalg.norm(colours[a] - colours[b])) for a, b in pairs if a != b)

    men = WHITE_MEN + BLACK_MEN
    return {
        "two men": least(itertools.product(men, men)),
        "the sides": float(colours[WHITE_MEN, 0].min() - colours[BLACK_MEN, 0].max()),
        "man and square": least(itertools.product(men, SQUARES)),
        "man and mark": least(itertools.product(men, range(view.MOVED_FROM, view.RED))),
        "put and take": least([(view.PUT_HERE, view.TAKE_AWAY)]),
        "move and capture": least([(view.TARGET, view.CAPTURE)]),
    }


def table() -> str:
    """As docs/lights.md has it."""
    names = list(figures("wood", "normal"))
    rows = [["Theme", "Sight", *map(str.capitalize, names)], ["---"] * (2 + len(names))]
    for label, themes in (("The others", "wood ocean forest"), ("`colourblind`", "colourblind")):
        for sight in SIGHTS:
            each = [figures(theme, sight) for theme in themes.split()]
            rows.append(
                [label, sight, *(f"{min(one[name] for one in each):.0f}" for name in names)]
            )
    return "\n".join("| " + " | ".join(row) + " |" for row in rows)


if __name__ == "__main__":
    print(table())
