"""What axe-core cannot see: where the focus goes, and whether it shows."""

import pytest
from playwright.sync_api import expect

from tests.site.pages import UNFOLD, opened

FOCUS_FAULT = """() => {
  const focused = document.activeElement, name = focused.outerHTML.slice(0, 150);
  if (getComputedStyle(focused).outlineStyle === 'none') return 'no ring: ' + name;
  const shows = ({ x, y, width, height }) =>
    focused.contains(document.elementFromPoint(x + Math.min(width / 2, 9), y + height / 2));
  const isTall = focused.offsetHeight > innerHeight / 4;
  return isTall || [...focused.getClientRects()].some(shows) ? null : 'covered: ' + name;
}"""
FOCUSED = "document.activeElement.outerHTML"


@pytest.fixture
def chapter(browser, site):
    with opened(browser, (site / "book/sm2.html").as_uri()) as page:
        page.add_style_tag(content="* { scroll-behavior: auto !important }")
        yield page


def test_the_focus_has_a_ring_and_nothing_covers_it(chapter):
    chapter.locator("p.download a").focus()
    faults = []
    while chapter.evaluate("!!document.activeElement.closest('article')"):
        chapter.keyboard.press("Shift+Tab")  # upwards, towards the sticky header
        faults.append(chapter.evaluate(FOCUS_FAULT))
    assert len(faults) > 20
    assert list(filter(None, faults)) == []


def test_a_long_table_is_one_stop_in_which_arrows_move_and_space_sorts(chapter):
    chapter.evaluate(UNFOLD)
    scroller = chapter.locator(".scroller.long").first
    chapter.locator(".filters .view-link").first.focus()
    for key in ("Tab", "ArrowRight", "Space"):
        chapter.keyboard.press(key)
    expect(scroller.locator("th").nth(1)).to_have_attribute("aria-sort", "ascending")
    for key in ("End", "ArrowLeft", *["ArrowUp"] * 10, "ArrowRight", "Home", "ArrowDown"):
        chapter.keyboard.press(key)
        assert chapter.evaluate(FOCUS_FAULT) is None, key
    expect(scroller.locator("tbody tr").first.locator(":focus")).to_have_count(1)
    left_at = chapter.evaluate(FOCUSED)
    chapter.keyboard.press("Tab")
    expect(scroller.locator(":focus")).to_have_count(0)
    chapter.keyboard.press("Shift+Tab")
    assert chapter.evaluate(FOCUSED) == left_at
