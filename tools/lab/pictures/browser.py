"""Opens the web page in Chromium, for the tests, the benchmark and the manual's pictures."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, expect, sync_playwright

from glowpawn_host.web.server import serving

from ..servers.lichess import Lichess
from ..servers.loops import entered

SIZES = {"desktop": (1280, 800), "upright": (360, 640), "sideways": (640, 360)}
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-sync"]
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@contextmanager
def chromium(path: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_FLAGS, _LOOPBACK_ONLY])
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def opened(
    browser: Browser, port: str, lichess: str, seconds: float = 10, size: str = "desktop"
) -> Iterator[Page]:
    """The page of a new server. A script's error, or a blocked load, is a failure."""
    faults: list[str] = []
    (width, height), phone = SIZES[size], size != "desktop"
    with entered(serving(port, lichess, False, 0)) as (address, _):
        with browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=phone,
            is_mobile=phone,
            color_scheme="dark",
        ) as context:
            expect.set_options(timeout=1000 * seconds)
            context.set_default_timeout(1000 * seconds)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error.stack)))
            page.on("requestfailed", lambda request: faults.append(request.url))
            page.goto(address)
            yield page
        if faults:
            raise AssertionError(faults)


def ready(page: Page) -> Page:
    expect(page.locator("#connection")).to_contain_text("Connected to")
    expect(page.locator("#groups label").first).to_be_attached()
    return page


@contextmanager
def trial() -> Iterator[tuple[Browser, str]]:
    """A browser, and the address of a stand-in for Lichess. Nothing that is played is kept."""
    path = shutil.which("chromium") or sys.exit("error: chromium is not installed")
    with tempfile.TemporaryDirectory() as home, entered(Lichess()) as (server, _):
        os.environ["GLOWPAWN_HOME"] = home
        with chromium(path) as browser:
            yield browser, server.url
