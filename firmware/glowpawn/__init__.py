"""Glowpawn: a chess computer for MicroPython boards."""

VERSION = "1.0.0"
