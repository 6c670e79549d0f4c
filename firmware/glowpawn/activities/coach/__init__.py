"""Warns before a blunder stands."""
