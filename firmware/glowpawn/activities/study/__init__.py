"""A copy of the game to step through, try moves in and analyse."""
