"""Sending a view, and taking a chart away."""

import csv
import io
from pathlib import Path

from playwright.sync_api import expect

from tests.site.pages import DRAWN, opened

PICK = {"first": "GRU-P", "second": "FSRS-4.5", "metric": "RMSE (bins)"}


def assert_picked(page):
    page.wait_for_function(DRAWN)
    chart = page.locator("div.chart:has(select[name=first])").first
    for name, value in PICK.items():
        expect(chart.locator(f"select[name={name}]")).to_have_value(value)
        assert chart.evaluate("(chart, name) => chart.drawn.view.signal(name)", name) == value


def test_a_pick_survives_sending_reloading_the_theme_and_back(browser, site):
    with opened(browser, (site / "book/who-wins.html").as_uri(), width=1280) as page:
        for name, value in PICK.items():
            page.locator(f"select[name={name}]").first.select_option(value)
        with opened(browser, page.url) as elsewhere:
            assert_picked(elsewhere)
        for _ in range(2):
            page.locator(".theme-switch-button:visible").first.dispatch_event("click")
        page.evaluate("document.documentElement.dataset.theme = 'dark'")
        assert_picked(page)
        page.reload()
        assert_picked(page)
        page.goto((site / "book/glossary.html").as_uri())
        page.go_back()
        assert_picked(page)


def test_every_control_of_every_chart_is_kept_in_the_address(browser, site):
    pages = [p for p in (site / "book").glob("*.html") if b'"bind":{"input"' in p.read_bytes()]
    assert len(pages) > 1
    for path in pages:
        with opened(browser, path.as_uri()) as page:
            controls = page.locator("div.chart :is(select, input[type=range])")
            for control in controls.all():
                control.press("End")
            moved = [control.input_value() for control in controls.all()]
            page.reload()
            page.wait_for_function(DRAWN)
            assert [control.input_value() for control in controls.all()] == moved, path.name


def test_an_address_with_an_impossible_choice_shows_the_usual_one(browser, site):
    with opened(browser, (site / "book/who-wins.html").as_uri() + "?first=<b>nobody") as page:
        expect(page.locator("select[name=first]").first).to_have_value("FSRS-5")


def test_a_chart_downloads_as_svg_png_and_data(browser, site):
    with opened(browser, (site / "book/index.html").as_uri()) as page:
        saved = {}
        for form in ("SVG", "PNG", "data"):
            with page.expect_download() as download:
                page.get_by_label(f"Download {form}").first.click()
            saved[form] = Path(download.value.path()).read_bytes()
    assert saved["SVG"].startswith(b"<svg")
    assert b"SM-2" in saved["SVG"]
    assert saved["PNG"].startswith(b"\x89PNG")
    cells = [
        cell for row in csv.reader(io.StringIO(saved["data"].decode("utf-8-sig"))) for cell in row
    ]
    assert any(cell.startswith("0.72") for cell in cells)
