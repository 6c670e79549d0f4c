#!/usr/bin/env python3
"""Installs Glowpawn on a board from this checkout. The same as `glowpawn flash`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(1, str(Path(__file__).resolve().parents[1] / "firmware"))
    try:
        from glowpawn_host.cli import main

        sys.exit(main(["flash", *sys.argv[1:]]))
    except ModuleNotFoundError as error:
        sys.exit(f"error: {error.name} is not installed: run make flash, or pip install . first")
