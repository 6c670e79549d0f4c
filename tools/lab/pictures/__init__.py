"""Draws the manual's pictures from the running product."""
