"""Takes the manual's pictures of the web page."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

from glowpawn_host.link.client import DESKTOP

from .browser import opened, ready, trial

IMAGES = Path(__file__).resolve().parents[3] / "docs" / "images"
_GAP = 16  # pixels between two phones
_OPERA = """[White "Morphy"] [Black "The Duke and the Count"] [Event "Paris"] [Date "1858"]
1. e4 e5 2. Nf3 d6 3. d4 Bg4 $6 { This gives up the bishop pair. } ( 3... exd4 4. Nxd4 Nf6 )
4. dxe5 Bxf3 ( 4... dxe5 $2 5. Qxd8+ Kxd8 6. Nxe5 ) 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3
( 8. Qxb7 Qb4+ { and the queens come off } ) 8... c6 9. Bg5 b5 $2 10. Nxb5 $1
{ Two pawns and two pins for the knight. }
cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7
16. Qb8+ $3 Nxb8 17. Rd8# 1-0"""


def _press(page: Page, *labels: str) -> None:
    for label in labels:
        page.wait_for_timeout(500)
        page.get_by_role("button", name=label, exact=True).last.click()


def _picture(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); document.querySelector('#side').scrollTop = 0")
    page.wait_for_timeout(1500)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def _tour(page: Page) -> list[Image.Image]:
    """A game, an analysis and a review."""
    field = page.get_by_label("A move or a command")
    lines = ("set seed 1", "set clock 10+5", "new white", "d4", "Nf3", "e3", "Bd3", "O-O")
    for moves, line in enumerate(lines, -2):
        field.fill(line)
        field.press("Enter")
        expect(field).to_have_value("")
        expect(page.locator("#moves button")).to_have_count(2 * max(moves, 0))
    page.locator('#board [data-square="d3"]').click()
    pictures = [_picture(page)]
    page.get_by_role("link", name="Analyse").click()
    _press(page, "PGN games")
    page.get_by_label("PGN", exact=True).fill(_OPERA)
    _press(page, "Add")
    page.locator("#tree button", has_text="Nxb5").click()
    pictures.append(_picture(page))
    _press(page, "Review")
    expect(page.locator("#accuracy")).to_contain_text("Accuracy")
    page.locator("#faults b").last.click()
    return [*pictures, _picture(page)]


def _family(page: Page) -> list[Image.Image]:
    """Two players' progress, and a lesson."""
    field = page.get_by_label("A move or a command")
    lines = ["player Dad", "set seed 1"] + ["puzzle", "solution"] * 3 + ["player Ada"]
    for level in (0, 1, 0):
        lines += [f"set level {level}", "fen 6k1/8/6K1/8/8/8/8/R7 w", "Ra8"]
    lines += ["learn rook", "Ra5", "Rf5", "Rf2", "Rc2", "Rc7", "Rg7", "Rg3", "Rb3", "Rb6"]
    for line in [*lines, "learn knight", "Nf3", "Ne5", "Nc6", "Nb4"]:
        field.fill(line)
        field.press("Enter")
        expect(field).to_have_value("")
        page.wait_for_timeout(200)
        if "stars" in page.locator("#outcome").inner_text():
            page.wait_for_timeout(2600)
    page.get_by_role("link", name="Learn", exact=True).click()
    page.get_by_role("link", name="Lessons").click()
    lesson = _picture(page)
    page.get_by_role("link", name="Games").click()
    page.get_by_role("link", name="Players").click()
    return [lesson, _picture(page)]


def main() -> None:
    with trial() as (browser, lichess), opened(browser, DESKTOP, lichess) as page:
        lesson, players = _family(ready(page))
    lesson.save(IMAGES / "web-lesson.png", optimize=True)
    players.save(IMAGES / "web-players.png", optimize=True)
    with trial() as (browser, lichess), opened(browser, DESKTOP, lichess, 120) as page:
        _, analysis, review = _tour(ready(page))
    analysis.save(IMAGES / "web.png", optimize=True)
    review.save(IMAGES / "web-review.png", optimize=True)
    with trial() as (browser, lichess), opened(browser, DESKTOP, lichess, 120, "upright") as page:
        phones = _tour(ready(page))
    width, height = phones[0].size
    row = Image.new("RGBA", (len(phones) * (width + _GAP) - _GAP, height))
    for index, phone in enumerate(phones):
        row.paste(phone, (index * (width + _GAP), 0))
    row.save(IMAGES / "web-phone.png", optimize=True)


if __name__ == "__main__":
    main()
