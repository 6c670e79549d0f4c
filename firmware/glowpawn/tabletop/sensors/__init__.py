"""Reads moves from the sensors under the squares, and guides real pieces."""
