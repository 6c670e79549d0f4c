"""The board tests run on the serial port in GLOWPAWN_PORT, or else on each emulated chip."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from glowpawn_host.board.install import flash
from lab.chips import emulated as chips
from lab.chips.borrow import RealBoard, borrowed, wait_for_prompt

HERE = Path(__file__).resolve().parent
PORT = os.environ.get("GLOWPAWN_PORT")


def pytest_ignore_collect(config):
    """These tests take minutes, so they run only when this folder, or a part of it, is named."""
    named = (config.invocation_params.dir / each.partition("::")[0] for each in config.args)
    return None if any(path.resolve().is_relative_to(HERE) for path in named) else True


def pytest_generate_tests(metafunc):
    if "name" in metafunc.fixturenames:
        metafunc.parametrize("name", ["real"] if PORT else chips.CHIPS)


@pytest.fixture
def power_on():
    """Makes an emulated chip as `chips.power_on` does, or skips the test and says why."""
    with ExitStack() as stack:

        def power_on(*given, how=chips.power_on, **named):
            if PORT:
                pytest.skip("it needs an emulated chip")
            try:
                return stack.enter_context(how(*given, **named))
            except chips.Unavailable as error:
                pytest.skip(str(error))

        yield power_on


@pytest.fixture(scope="session")
def port():
    """The real board's port, with this checkout installed until the tests end."""
    with borrowed(PORT):
        flash(PORT)
        yield PORT


@pytest.fixture
def board(name, power_on, request):
    """A real or emulated board, at the prompt."""
    with RealBoard(request.getfixturevalue("port")) if PORT else power_on(name) as chip:
        if PORT:
            chip.power_cycle()  # from wherever the last test left it
        wait_for_prompt(chip)
        yield chip
