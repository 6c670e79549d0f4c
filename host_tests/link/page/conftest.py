from contextlib import ExitStack

import pytest

from lab.pictures.browser import chromium, opened, ready
from lab.servers.lichess import Lichess
from lab.servers.loops import entered
from rig import program
from visitor import Visitor


@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium")) as browser:
        yield browser


@pytest.fixture
def lichess():
    with entered(Lichess()) as both:
        yield both


@pytest.fixture
def visit(browser, lichess):
    """A second visit stops the first one's server, as a person who comes back another day would."""
    with ExitStack() as stack:

        def visit(port="desktop", size="desktop", connected=True):
            stack.close()
            page = stack.enter_context(opened(browser, port, lichess[0].url, size=size))
            return Visitor(ready(page) if connected else page)

        yield visit


@pytest.fixture(params=["desktop", "upright"])
def anyone(request, visit):
    return visit(size=request.param)
