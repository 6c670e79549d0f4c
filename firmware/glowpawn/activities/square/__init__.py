"""Learning the squares' names: it names a square, and the player finds it."""
