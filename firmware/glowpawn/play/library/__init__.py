"""Keeps every game, and the settings, in flash."""
