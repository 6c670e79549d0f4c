"""Hints, in a game and in every activity."""
