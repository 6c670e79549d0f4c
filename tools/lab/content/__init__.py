"""Makes the data that the firmware ships: the book, opening names, puzzles and endings."""
