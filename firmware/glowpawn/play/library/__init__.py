"""Keeps every game, and the settings, in flash. docs/library.md describes it."""
