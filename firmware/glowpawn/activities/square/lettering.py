"""A square's name in large letters, for a board that has only its lights."""

# For a to h and then 1 to 8: five rows from the top, each three lights as an octal digit.
_GLYPHS = (
    "25755 65656 34443 65556 74647 74644 34553 55755 "
    "26227 61247 61216 55711 74616 34757 71222 75757"
)


def squares_spelling(square: int) -> list[int]:
    """The squares to light, as the player sees the board."""
    lit = []
    for left, index in ((0, square & 7), (5, 8 + (square >> 3))):
        for row, digit in enumerate(_GLYPHS.split()[index]):
            lit += [8 * (6 - row) + left + at for at in range(3) if int(digit) << at & 4]
    return lit
