"""Sending a view, and taking a chart away."""

import csv
import io
import re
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
            expect(elsewhere.locator("select[name=first]").first).to_be_in_viewport()
        for _ in range(2):
            page.locator(".theme-switch-button:visible").first.dispatch_event("click")
        page.evaluate("document.documentElement.dataset.theme = 'dark'")
        assert_picked(page)
        page.reload()
        assert_picked(page)
        page.goto((site / "book/glossary.html").as_uri())
        page.go_back()
        assert_picked(page)


def test_a_link_with_no_anchor_opens_at_its_view_which_offers_its_link(browser, site):
    with opened(browser, (site / "book/who-wins.html").as_uri() + "?first=GRU-P") as page:
        chart = page.locator("div.chart:has(select[name=first])").first
        expect(chart.locator("select[name=first]")).to_be_in_viewport()
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        chart.get_by_text("Link to this view").click()
        expect(chart.locator(".view-link")).to_have_text("Link copied")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.endswith(f"who-wins.html?first=GRU-P#{chart.get_attribute('id')}")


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


def downloaded(chart, form):
    with chart.page.expect_download() as download:
        chart.get_by_label(f"Download {form}").click()
    return Path(download.value.path()).read_bytes()


def rows_in(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_downloaded_chart_says_its_models_metric_and_commit(browser, site):
    with opened(browser, (site / "book/who-wins.html").as_uri(), scheme="dark") as page:
        chart = page.locator("div.chart:has(select[name=first])").first
        for name, value in PICK.items():
            chart.locator(f"select[name={name}]").select_option(value)
        caption = chart.locator(".vega-embed").get_attribute("aria-label")
        svg, png, data = (downloaded(chart, form) for form in ("SVG", "PNG", "data"))
    drawn = " ".join(re.sub("<[^>]*>", " ", svg.decode()).split())
    rows = rows_in(data)
    for words in (*PICK.values(), "3993541", caption[:20]):
        assert words in drawn
        assert all(words in " ".join(row.values()) for row in rows)
    assert "GRU-P against FSRS-4.5: RMSE (bins)" in drawn
    assert 0 < len(rows) < 100  # this pair's, of the thousands that the chart carries
    assert png.startswith(b"\x89PNG")


def test_a_plain_chart_offers_no_view_and_no_scrolling_after_a_resize(browser, site):
    with opened(browser, (site / "book/index.html").as_uri(), width=1280) as page:
        expect(page.locator("div.chart:not(:has(select, input)) .view-link")).to_have_count(0)
        page.set_viewport_size({"width": 500, "height": 800})
        page.wait_for_function("document.querySelector('div.chart svg').clientWidth < 500")
        expect(page.locator(".output:has(.chart) + .out-of-view")).to_have_count(0)
        expect(page.locator(".unbroken", has_text="SM-2").first).to_have_css(
            "white-space", "nowrap"
        )


def test_a_charts_data_has_its_numbers(browser, site):
    with opened(browser, (site / "book/index.html").as_uri()) as page:
        rows = [
            row for c in page.locator("div.chart").all() for row in rows_in(downloaded(c, "data"))
        ]
    assert any(cell.startswith("0.72") for row in rows for cell in row.values())
    assert all("3993541" in row["chart_source"] for row in rows)
