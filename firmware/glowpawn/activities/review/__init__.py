"""Judges each move of a game, and sets its mistakes again."""
