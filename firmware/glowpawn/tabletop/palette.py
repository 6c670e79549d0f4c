"""What the lights can show. `themes.py` gives each of these a colour."""

# A man is spot & 15.
DARK = 0
LIGHT_SQUARE = 7
DARK_SQUARE = 8
MOVED_FROM = 15
MOVED_TO = 16
CHECK = 17
CURSOR = 18
PICKED = 19
TARGET = 20
CAPTURE = 21
HINT = 22
CONSIDERED = 23
PUT_HERE = 24
TAKE_AWAY = 25
WINNER = 26
DRAWN = 27
RED = 28
