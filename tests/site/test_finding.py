"""Finding a figure, a page, a claim and a row."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.citing.questions import MEAN, QUESTIONS, WINS
from tests.site.pages import opened

IDS = "#figure-list li code"


def address(site, page, rest=""):
    return (site / f"{page}.html").as_uri() + rest


def test_the_page_ranks_figures_as_the_command_does(browser, site):
    from srslib.citing import Figure, search

    entries = json.loads((site / "figures.json").read_bytes())

    class Listed(Figure):
        text = property(lambda figure: figure.method)

    figures = [
        Listed(id=e["id"], title=e["title"], value=0, origin=e["origin"], method=e["text"])
        for e in entries
    ]
    with opened(browser, address(site, "book/figures")) as page:
        for question, first in QUESTIONS.items():
            page.fill("#figure-search", question)
            expect(page.locator(IDS).first).to_have_text(first)
            expect(page.locator(IDS)).to_have_text(
                [f.id for f in search.ranked(figures, question)][:20]
            )


def test_a_search_can_be_sent_and_shows_more_on_request(browser, site):
    with opened(browser, address(site, "book/figures", f"#{WINS}")) as page:
        page.fill("#figure-search", "SM-2 log loss")
        page.reload()
        expect(page.locator(IDS).first).to_have_text(MEAN)
        page.get_by_role("button", name="Show more").click()
        expect(page.locator(IDS)).to_have_count(40)


def test_a_figures_address_opens_its_citation(browser, site, cli):
    with opened(browser, address(site, "book/figures", f"#{MEAN}")) as page:
        text, bibtex = (cli("cite", MEAN, "--format", form).out for form in ("text", "bibtex"))
        expect(page.locator("#figure-list pre")).to_have_text([text, bibtex])
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        button = page.locator("#figure-list button").last
        button.click()
        expect(button).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == bibtex.strip()
        expect(button).to_have_text("Copy BibTeX")


@pytest.mark.parametrize("lost", ["figures.js", "citations-*.js"])
def test_a_failed_load_is_said(browser, site, lost):
    page = browser.new_page()
    page.route(f"**/data/{lost}", lambda route: route.abort())
    page.goto(address(site, "book/figures", f"#{MEAN}"))
    expect(page.locator("article [role=alert]")).to_contain_text("did not load")
    page.close()


def test_the_sites_search_knows_names_numbers_and_ids(browser, site):
    with opened(browser, address(site, "search", "?q=SM-2")) as page:
        first = page.locator("ul.search li").first
        expect(first.locator("a")).to_contain_text("SM-2")
        expect(first.locator("a")).not_to_contain_text("SM-17")
        expect(page.locator("ul.search p.context mark").first).to_have_text("SM-2")
        page.goto(address(site, "search", "?q=99.5%25"))
        expect(page.locator("ul.search p.context").first).to_contain_text("99.5%")
        page.goto(address(site, "search", "?q=Murakowski"))
        expect(page.locator("ul.search p.context").first).to_contain_text("Murakowski")
        page.goto(address(site, "search", f"?q={WINS}"))
        page.locator("#figure-results a").first.click()
        expect(page.locator(IDS)).to_have_text([WINS])


def test_the_ledger_filters_and_marks_each_condition(browser, site):
    with opened(browser, address(site, "book/claims")) as page:
        shown = page.locator("div.claim:visible")
        page.get_by_label("Verdict", exact=True).select_option("contradicted")
        page.get_by_label("Source", exact=True).select_option("The text on the universal metric")
        page.reload()
        assert 0 < shown.count() < page.locator("div.claim").count()
        for claim in shown.all():
            assert claim.get_attribute("id").startswith("theory.")
            expect(claim.locator(".verdict").first).to_have_text("contradicted")
            assert "failed" in claim.locator("li .verdict").all_inner_texts()
        shown.first.get_by_text("Link to this claim").click()
        assert page.url.endswith("#" + shown.first.get_attribute("id"))


def test_a_long_table_sorts_filters_and_keeps_its_names_in_view(browser, site):
    with opened(browser, address(site, "book/missing-row")) as page:
        scroller = page.locator(".scroller.long:visible").first
        heads = scroller.locator("th").all_inner_texts()
        column = next(place for place, head in enumerate(heads, 1) if "AUC" in head)

        def values():
            cells = scroller.locator(f"tbody td:nth-child({column})").all_inner_texts()
            return [float(re.match(r"[\d.]+", cell).group()) for cell in cells]

        before = values()
        scroller.locator("th").nth(column - 1).click()
        assert values() == sorted(before) != before
        scroller.evaluate("box => { box.scrollTo(999, 999); box.scrollIntoView() }")
        frame = scroller.bounding_box()
        assert scroller.locator("td.subject").last.bounding_box()["x"] >= frame["x"] - 1
        assert scroller.locator("th").last.bounding_box()["y"] == pytest.approx(frame["y"], abs=2)
        page.locator(".filters input:visible").first.fill("SM-2")
        row = scroller.locator("tbody tr").first
        row.locator("a.row-link").click()
        kept, anchor = values(), row.get_attribute("id")
        assert 0 < len(kept) < len(before)
        with opened(browser, page.url) as elsewhere:
            scroller = elsewhere.locator(".scroller.long:visible").first
            assert values() == kept
            expect(elsewhere.locator("tr:target")).to_have_id(anchor)
            expect(elsewhere.locator("tr:target")).to_be_in_viewport()
