"""Colours each move of a lifted man by how good it is."""
