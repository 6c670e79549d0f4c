"""Writes each architecture's install to build/, for copying to a board by hand."""

from pathlib import Path

from .files import ARCHITECTURES, write_tree
from .pack import installed_files

for architecture in ARCHITECTURES:
    write_tree(installed_files(architecture), Path("build", architecture))
