"""What the tests of the library share."""

import errno
import shutil

from glowpawn.hardware.storage import Storage
from rig import ROOT

FIXTURES = ROOT / "host_tests" / "fixtures"
FOOLS_MATE = ("new two", "f3", "e5", "g4", "Qh4")


class Filling(Storage):
    """While it is `full`, each write stops with an error after its first piece."""

    full = False

    def draft(self, name, pieces):
        super().draft(name, self._until_full(pieces))

    def appending(self, name, first, pieces):
        return super().appending(name, first, self._until_full(pieces))

    def _until_full(self, pieces):
        for piece in pieces:
            yield piece
            if self.full:
                raise OSError(errno.ENOSPC, "")


def old_files(release, home):
    """Files that this release really wrote."""
    shutil.copytree(FIXTURES / f"release-{release}", home, dirs_exist_ok=True)


def listed(lines):
    """The first moves of each game in a list, by its number."""
    rows = [line.partition(". ") for line in lines]
    return {int(number): rest.split("  ")[2] for number, _, rest in rows if number.isdigit()}
