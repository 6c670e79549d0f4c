"""Glowpawn: a chess computer for MicroPython boards."""

VERSION = "1.3.0"
