"""What a person does on the web page: with a mouse, or on a phone with a finger."""

import re
from pathlib import Path
from time import monotonic

from playwright.sync_api import expect

from lab.pictures.browser import ready

DOUBLE_TAP_S = 0.45
MARKUP = "<img src=x onerror=alert(1)>"
SCHOLARS_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
_SPLIT_WORDS = """(root) => {
  const found = [], texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    for (const { 0: word, index } of text.data.matchAll(/\\b\\w{2,16}\\b/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      const lines = new Set(boxes.map((box) => box.top));
      if (lines.size > 1 && !text.parentElement.closest(".unseen")) found.push(word);
    }
  }
  return found;
}"""


class Visitor:
    def __init__(self, page):
        self.page, self._tapped = page, 0
        self.touching = page.evaluate("navigator.maxTouchPoints") > 0

    def __call__(self, selector):
        return self.page.locator(selector)

    def use(self, control):
        if not self.touching:
            control.click()
            return
        if "data-square" not in str(control):  # A quicker tap would be half of a double one.
            self.page.wait_for_timeout(max(0, 1000 * (self._tapped + DOUBLE_TAP_S - monotonic())))
        control.tap()
        self._tapped = monotonic()

    def button(self, label):
        """In the topmost dialog, if there is one when the button is looked for."""
        within = self("dialog:modal, body:not(:has(dialog:modal))").last
        return within.get_by_role("button", name=label, exact=True).first

    def press(self, *labels):
        for label in labels:
            self.use(self.button(label))

    def tab(self, name):
        self.use(self.page.get_by_role("link", name=name, exact=True).first)

    def choose(self, *labels):
        self.press("Menu")
        for label in labels:
            self.use(self("#entries").get_by_role("button", name=label, exact=True))

    def type(self, *lines):
        field = self.page.get_by_label("A move or a command")
        for line in lines:
            field.fill(line)
            field.press("Enter")
            expect(field).to_have_value("")
        field.blur()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def reload(self):
        self.page.reload()
        ready(self.page)

    def sees(self, selector, text):
        expect(self(selector)).to_contain_text(text, use_inner_text=True)
        expect(self(selector)).to_be_visible()
        assert not re.search(r"(?i)\btype\b", self.page.inner_text("body"))

    def split_words(self):
        """The words on the page that begin on one line and end on the next."""
        return self("body").evaluate(_SPLIT_WORDS)

    def square(self, name):
        return self(f'#board [data-square="{name}"]')

    def finds(self, name, man):
        expect(self.square(name)).to_have_attribute("data-man", man)

    def centre(self, name):
        box = self.square(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def move(self, *moves):
        for move in moves:
            self.use(self(f'#board .movable[data-square="{move[:2]}"]'))
            self.use(self.square(move[2:]))

    def drag(self, move, button="left"):
        self.stroke(self.centre(move[:2]), self.centre(move[2:]), button)

    def stroke(self, start, end, button="left"):
        if not self.touching:
            mouse = self.page.mouse
            mouse.move(*start)
            mouse.down(button=button)
            mouse.move(*end, steps=4)
            mouse.up(button=button)
            return
        screen = self.page.context.new_cdp_session(self.page)
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
            x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
            points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
            self.page.wait_for_timeout(150 * (kind == "touchEnd"))  # or it would be a fling
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def has_played(self, *sans):
        expect(self("#moves button")).to_have_text(list(sans))

    def paste(self, pgn):
        self.tab("Analyse")
        self.press("PGN games")
        self.page.get_by_label("PGN", exact=True).fill(pgn)
        self.press("Add")

    def saves(self, label):
        with self.page.expect_download() as saved:
            self.press(label)
        return Path(saved.value.path()).read_text(encoding="utf-8")
