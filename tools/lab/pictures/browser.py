"""Opens the web page in Chromium, for the tests. As a program, it takes the manual's picture."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from glowpawn_host.link.client import DESKTOP
from glowpawn_host.web.server import serving

from ..servers.lichess import Lichess
from ..servers.loops import entered

PICTURE = Path(__file__).resolve().parents[3] / "docs" / "images" / "web.png"
SIZES = {"desktop": (1280, 800), "upright": (360, 640), "sideways": (640, 360)}
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-sync"]
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0"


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
    browser: Browser, port: str, lichess: str, seconds: float = 30, size: str = "desktop"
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


def main() -> None:
    path = shutil.which("chromium") or sys.exit("error: chromium is not installed")
    with tempfile.TemporaryDirectory() as home, entered(Lichess()) as (server, _):
        os.environ["GLOWPAWN_HOME"] = home
        with chromium(path) as browser, opened(browser, DESKTOP, server.url) as page:
            page.get_by_role("link", name="Learn").click()
            page.get_by_label("PGN", exact=True).fill(_LEGAL)
            page.get_by_role("button", name="Open PGN").click()
            expect(page.locator("#status")).to_contain_text("checkmate")
            page.locator("#review").get_by_role("button", name="Review", exact=True).click()
            expect(page.locator("#accuracy")).to_contain_text("Accuracy")
            page.locator('#graph [data-ply="10"]').click()
            expect(page.locator("#details")).to_contain_text("Bxd1")
            page.mouse.move(0, 0)
            page.evaluate("scrollTo(0, 0)")
            page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
