import json

import pytest

from glowpawn_host.build import board_files
from lab.emulator import NO_IMAGE, Pico, image


@pytest.fixture
def uf2():
    return image() or pytest.skip(NO_IMAGE)


@pytest.fixture
def power_on(uf2):
    """Makes a Pico with Glowpawn and these settings in its flash. It has not yet run."""

    def power_on(**settings):
        stored = json.dumps({"format": 1, "settings": settings}).encode()
        return Pico(uf2, board_files("armv6m") | {"glowpawn-settings.json": stored})

    return power_on
