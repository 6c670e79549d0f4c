"""The line along which a piece slides."""


def step_of(origin: int, target: int) -> int:
    """From one square to the next, for any move but a knight's."""
    files, ranks = (target & 7) - (origin & 7), (target >> 3) - (origin >> 3)
    return (target - origin) // max(abs(files), abs(ranks))


def on_the_way(origin: int, target: int) -> int:
    """The squares between the two, as a mask."""
    files, ranks = (target & 7) - (origin & 7), (target >> 3) - (origin >> 3)
    if abs(files * ranks) == 2:
        return 0
    step = step_of(origin, target)
    return sum([1 << square for square in range(origin + step, target, step)])
