"""Portable Game Notation, in and out."""
