"""This game: its moves, players, clocks and settings."""
