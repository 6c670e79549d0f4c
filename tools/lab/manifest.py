"""Writes package.json, the list of files that `mpremote mip install` copies."""

import json

from glowpawn import VERSION
from glowpawn_host.build import PACKAGE, sources
from glowpawn_host.install import GUARD

PATH = PACKAGE.parents[1] / "package.json"


def manifest() -> str:
    """mip copies in order, so the package starts with the guard and ends by replacing it."""
    names = [path.relative_to(PACKAGE.parent).as_posix() for path in sources()]
    urls = [(GUARD, "firmware/unfinished.py"), ("glowpawn/main.py", "firmware/main.py")]
    urls += [(name, "firmware/" + name) for name in sorted(names, key=lambda name: name == GUARD)]
    rows = ",\n".join("    " + json.dumps(url) for url in urls)
    return f'{{\n  "version": "{VERSION}",\n  "urls": [\n{rows}\n  ]\n}}\n'


if __name__ == "__main__":
    PATH.write_text(manifest())
