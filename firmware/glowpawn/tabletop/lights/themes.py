"""The lights' colours as the eye should see them, in the order of the marks in `play/view.py`.

docs/lights.md gives the reasons. `python -m lab.pictures.colours` measures their distances.
"""

import binascii

# Pawn, knight, bishop, rook, queen, king: green, yellow, blue, red, purple, cyan.
# White's men are bright, and Black's are the same hues but dim.
_WHITE = "31da4f dedc3c 7da1ff ff8b73 e897da 97f4fa"
_BLACK = "004f00 626200 000062 4f0000 730073 00626e"
# The same hues, at the paleness and brightness that part them best for colour-blind eyes.
_SAFE_WHITE = "7df878 eae800 97afff e8aba5 c4a8cc d7f2f8"
_SAFE_BLACK = "004f00 6e6e00 003c8f a54f3c 46004f 006e78"
# No man is white, grey or orange, or a pure and bright red, blue or violet.
_MARKS = (
    "808080 ffffff ff0000 ffffff b000ff b0b0b0 ff9000 0000ff 808080 ffffff ff0000 ffffff ff9000"
)
_PLAIN = "ff0000 00ff00 ffff00 0000ff ff00ff 00ffff ffffff"
_GUIDED_CHECK = "ff40ff"
# A lesson's star; then a good move, a doubtful one and a blunder.
_TEACHING = "ff9000 00ff00 ffff00 ff0000"
_SAFE_TEACHING = "ff9000 0070ff ffffff ff4000"

# The light and the dark squares: fainter than any man.
_SQUARES = {
    "wood": "302824 000000",
    "ocean": "000030 000000",
    "forest": "003024 000000",
    "colourblind": "303030 000000",
}


def palette(theme: str) -> bytes:
    white, black = (_SAFE_WHITE, _SAFE_BLACK) if theme == "colourblind" else (_WHITE, _BLACK)
    text = "000000" + white + _SQUARES[theme] + black + _MARKS + _PLAIN + _GUIDED_CHECK
    text += _SAFE_TEACHING if theme == "colourblind" else _TEACHING
    return binascii.unhexlify(text.replace(" ", ""))
