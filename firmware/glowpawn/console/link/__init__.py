"""The protocol by which a program follows and steers the game."""
