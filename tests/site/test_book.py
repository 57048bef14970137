import codecs
import csv
import json
import re
import sys
from collections import defaultdict
from zipfile import ZipFile

import nbformat
import pytest
import yaml
from playwright.sync_api import expect

from srslib.spelling import key
from tests.conftest import ROOT
from tests.site.pages import (
    DRAWN,
    FAULTS,
    assert_reproduced,
    barriers,
    browser_faults,
    figures_of,
    opened,
    pages_of,
    prose,
    soup,
    static_faults,
)


def test_links_resolve_and_pages_are_small(site):
    assert list(static_faults(site)) == []


@pytest.mark.parametrize("raw", ["see [the rows](#rows)", "of {users:,}", "**so**", "`x`", "nan"])
def test_raw_markdown_and_an_unfilled_name_are_faults(tmp_path, raw):
    (tmp_path / "book").mkdir()
    for tag, is_fault in (("p", True), ("code", False)):
        (tmp_path / "book/a.html").write_text(f"<html><article><{tag}>{raw}</{tag}></article>")
        assert any(static_faults(tmp_path)) == is_fault


@pytest.mark.parametrize(("width", "scheme"), [(390, "light"), (1280, "dark")])
def test_every_page_draws_with_no_network_and_meets_wcag(browser, site, width, scheme):
    assert list(browser_faults(browser, site, width, scheme, with_barriers=True)) == []
    with opened(browser, (site / "search.html").as_uri() + "?q=Anki", width, scheme) as page:
        page.wait_for_selector("#figure-results")
        assert list(barriers(page)) == []


def test_the_browser_checks_can_fail(browser, site):
    with opened(browser, (site / "book/index.html").as_uri()) as page:
        page.evaluate("document.querySelector('div.chart svg').style.minWidth = '900px'")
        assert any(fault.startswith("clipped") for fault in page.evaluate(FAULTS))
        page.locator("article").evaluate(
            "(article, html) => article.insertAdjacentHTML('afterbegin', html)",
            '<div style="overflow: auto; height: 2rem; color: #ccc">a<br>b<br>c<br>d</div>'
            + f"<table><tr><td>{'<a href=#>link</a> ' * 9}</table>",
        )
        faults = " ".join(barriers(page))
        assert all(words in faults for words in ("no sign", "9 stops", "color-contrast"))


def test_an_old_address_leads_to_its_section(browser, site):
    moves = yaml.safe_load((ROOT / "_config.yml").read_bytes())["sphinx"]["config"]["redirects"]
    for old, move in moves.items():
        known = json.loads(soup(site / f"{old}.html").a["data-anchors"])
        for heading, label in move["headings"].items():
            page, _, anchor = known[heading].partition("#")
            assert known[label] == known[heading]
            assert f'id="{anchor}"' in (site / "book" / page).read_text(encoding="utf-8")
    with opened(browser, (site / "book/glossary.html").as_uri()) as page:
        page.evaluate("location = 'gap.html#too-hopeful-or-too-gloomy'")
        page.wait_for_url("**/fitting.html#gap-bias")
        page.wait_for_function(DRAWN)
        expect(page.locator("#gap-bias + :is(h2, h3)")).to_be_in_viewport()


def test_the_front_page_gives_the_verdict_and_its_limits(site):
    text = prose(site, "index")
    for part in (
        "better for 93.7% of users",
        "183 come out as printed, 3 differ and 12 could not be checked",
        "commit 3993541, of 18 January 2025",
        "FSRS-6 and FSRS-7, for which we have only printed averages",
        "From the stored tables",
    ):
        assert part in text
    assert "Stale since 3e09651" in prose(site, "rows")
    assert not (site / "book/changes.html").exists()


@pytest.mark.parametrize("book", ["site", "sourced_site"])
def test_no_path_of_this_machine_is_published(book, request):
    site = request.getfixturevalue(book)
    for path in site.rglob("*"):
        if path.suffix in (".html", ".json", ".js", ".csv", ".ipynb"):
            content = path.read_text(encoding="utf-8")
            assert not any(str(p) + "/" in content for p in (ROOT, sys.prefix, site.parents[1])), (
                path
            )


def test_the_downloads_agree_with_cite(site, cli):
    listed = {entry["id"]: entry for entry in json.loads((site / "figures.json").read_bytes())}
    with (site / "figures.csv").open(encoding="utf-8-sig", newline="") as file:
        values = {row["id"]: float(row["value"]) for row in csv.DictReader(file)}
    assert values == {name: entry["value"] for name, entry in listed.items()}
    assert (site / "figures.csv").read_bytes().startswith(codecs.BOM_UTF8)
    with ZipFile(site / "figures.zip") as archive:
        assert all(
            archive.read(f) == (site / f).read_bytes() for f in ("figures.json", "figures.csv")
        )
    name = "wins.fsrs-5.over.sm2.log-loss"
    assert listed[name] == cli("cite", name, "--format", "json").json()


def test_the_slider_moves_the_best_bet(browser, site):
    with opened(browser, (site / "book/expected-metric.html").as_uri()) as page:
        page.locator("input[type=range]").fill("0.3")
        best = page.locator("div.chart").nth(1).locator(".mark-symbol.role-mark path").first
        assert "Bet, B: 0.3" in best.get_attribute("aria-label")


def test_a_pages_notebook_is_offered_unrun_and_in_plain_markdown(site):
    for source in (ROOT / "book").glob("*.ipynb"):
        if source.stem == "changes":
            continue
        page = site / "book" / f"{source.stem}.html"
        offered = nbformat.read(page.parent / soup(page).select_one(".download a")["href"], 4)
        assert not any(cell.get("outputs") for cell in offered.cells)
        text = "\n".join(cell.source for cell in offered.cells)
        assert not re.findall(r"\{+(?:term|ref|cite:p|eq|doc)\}+`|:::|^\s*\([\w-]+\)=", text, re.M)
    aggregation = (site / "notebooks/aggregation.ipynb").read_text(encoding="utf-8")
    assert "commit = '399354168d2924898b49babdc6104a33948c76b0'" in aggregation


def test_a_citation_opens_the_cell_that_made_its_figure(browser, site):
    entries = json.loads((site / "figures.json").read_bytes())
    cells = {entry["cell"] for entry in entries if entry.get("cell")}
    for page, _, anchor in (cell.partition("#") for cell in cells):
        assert f'id="{anchor}"' in (site / page).read_text(encoding="utf-8")
    cell = next(entry["cell"] for entry in entries if entry["id"] == "result.sm2.log-loss.mean")
    with opened(browser, f"{site.as_uri()}/{cell}") as page:
        expect(page.locator(".cell.linked .cell_input")).to_be_in_viewport()
        cell = next(e["cell"] for e in entries if e["id"] == "fair.wins.fsrs-5.over.sm2.auc")
        page.goto(f"{site.as_uri()}/{cell}")
        page.locator(".to-step").get_by_role("link", name="outcomes").click()
        expect(page.locator(".cell.linked .cell_input")).to_contain_text("def outcomes(")
        expect(page.locator(".cell.linked .cell_input")).to_be_in_viewport()


def test_a_model_has_one_colour_in_the_whole_book(site):
    colours = defaultdict(set)

    def note(scale):
        if isinstance(scale.get("domain"), list) and isinstance(scale.get("range"), list):
            for label, colour in zip(scale["domain"], scale["range"], strict=False):
                colours[key(str(label))].add(colour)
        return scale

    for path in pages_of(site):
        for script in soup(path).select("div.chart script"):
            json.loads(script.text, object_hook=note)
    models = {name: used for name, used in colours.items() if re.match(r"fsrs|sm\d|anki|avg", name)}
    assert {"sm2", "fsrs5"} <= set(models)
    assert {name: used for name, used in models.items() if len(used) > 1} == {}


def test_the_sources_give_the_stored_books_numbers(sourced_site, site, browser):
    assert "Computed from srs-benchmark at 3993541" in prose(sourced_site, "aggregation")
    assert "From the stored tables of" in prose(site, "aggregation")
    for book in (site, sourced_site):
        shown = soup(book / "book/aggregation.html").select(".tag_show-input .cell_input")
        assert any(".mean()" in cell.text for cell in shown)
    stored, computed = figures_of(site), figures_of(sourced_site)
    assert {name: text for name, text in computed.items() if stored.get(name) != text} == {}
    assert [*static_faults(sourced_site), *browser_faults(browser, sourced_site)] == []
    assert_reproduced(sourced_site, "sm17")
