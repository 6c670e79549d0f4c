"""Who made it."""


def credits() -> list[str]:
    return [
        "A chess computer for MicroPython and 64 LEDs.",
        "By the Glowpawn authors, under the MIT licence.",
        "Weights and book were made with Stockfish's help.",
    ]
