"""The page's analysis board. Its games and variations live here, on the computer."""

from .board import Analysis as Analysis
