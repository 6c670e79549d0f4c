"""Measures the review against Stockfish and python-chess."""
