"""A pytest plug-in that keeps a run from hanging.

pytest-timeout interrupts a test once, and not at all after it has failed. Clean-up that then
waits for a process or a thread would wait for ever, so a second limit ends the process.
"""

import faulthandler
import os
import signal

import pytest

_MOST_GRACE_S = 30
_STDERR = pytest.StashKey[int]()


def pytest_configure(config):
    config.stash[_STDERR] = os.dup(2)  # pytest captures descriptor 2 during a test
    # A script's background job ignores SIGINT, and so would each process that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_timeout_set_timer(item, settings):
    limit = settings.timeout + min(settings.timeout, _MOST_GRACE_S)
    faulthandler.dump_traceback_later(limit, exit=True, file=item.config.stash[_STDERR])


def pytest_runtest_logfinish():
    faulthandler.cancel_dump_traceback_later()


def pytest_enter_pdb():
    faulthandler.cancel_dump_traceback_later()
