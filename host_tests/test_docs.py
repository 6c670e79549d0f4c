"""The manual against the product."""

import doctest
import re

import pytest

from glowpawn.play.configure import setting_named
from lab.pictures import diagrams
from rig import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_settings_are_valid(page):
    text = page.read_text()
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists()
    for name, value in re.findall(r"(?m)^set (\w+) (.+)$", text):
        assert setting_named(name).checked(value)
    assert text.startswith("# ")


def test_the_api_example_runs():
    (example,) = re.findall(
        r"(?s)```pycon\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text()
    )
    test = doctest.DocTestParser().get_doctest(example, {}, "example", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_the_diagrams_are_current():
    for name, drawing in diagrams.all_diagrams().items():
        assert (ROOT / "docs" / "images" / name).read_text() == drawing, "run make pictures"
