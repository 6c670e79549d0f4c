"""The test run itself never hangs."""

import signal
import subprocess
import sys

from rig import ROOT

HANGS_IN_CLEAN_UP = """
import time

def test_it():
    try:
        time.sleep(600)
    finally:
        time.sleep(600)
"""
INTERRUPTS_A_CHILD = """
import signal, subprocess

def test_it():
    with subprocess.Popen(["sleep", "20"]) as child:
        child.send_signal(signal.SIGINT)
    assert child.returncode == -signal.SIGINT
"""


def run_pytest(tmp_path, source, *flags):
    """With the project's configuration, and with SIGINT ignored as in a background job."""
    (tmp_path / "test_it.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", *flags, tmp_path]
    return subprocess.run(
        [*command, "-p", "no:cacheprovider"],
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
    )


def test_a_test_that_hangs_even_in_its_clean_up_fails_and_is_named(tmp_path):
    done = run_pytest(tmp_path, HANGS_IN_CLEAN_UP, "--timeout", "0.5")
    assert done.returncode == 1 and "in test_it" in done.stderr


def test_a_child_can_be_interrupted_where_sigint_is_ignored(tmp_path):
    assert "1 passed" in run_pytest(tmp_path, INTERRUPTS_A_CHILD).stdout
