"""Guess the move, and the famous games to do it with."""
