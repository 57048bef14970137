"""Finding a page, a claim and a row."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.citing.questions import WINS
from tests.site.pages import UNFOLD, opened

IDS = "#figure-list li code"


def address(site, page, rest=""):
    return (site / f"{page}.html").as_uri() + rest


def test_the_sites_search_finds_pages_terms_numbers_and_ids(browser, site):
    with opened(browser, address(site, "search")) as page:
        results = page.locator("ul.search li")
        for question, target in {
            "cells that differ": "book/rows.html#",
            "which cells differ?": "book/rows.html#",
            "SM2": "book/glossary.html#term-SM-2",
            "logloss": "book/glossary.html#term-log-loss",
            "AUC": "book/glossary.html#term-AUC",
            "how to rerun zebra": "book/rerun.html#",
        }.items():
            page.goto(address(site, "search", f"?q={quote(question)}"))
            assert results.first.locator("a").get_attribute("href").startswith(target), question
        expect(page.locator("#search-results [role=status]")).to_contain_text("have some")
        for word in ("99.5%", "Murakowski"):
            page.goto(address(site, "search", f"?q={quote(word)}"))
            expect(results.first).to_contain_text(word)
        page.goto(address(site, "search", f"?q={WINS}"))
        page.locator("#figure-results a").first.click()
        expect(page.locator(IDS)).to_have_text([WINS])


def test_the_search_reads_both_spellings_and_shows_passages_before_the_ledger(browser, site):
    with opened(browser, address(site, "search", "?q=optimize")) as page:
        links = page.locator("ul.search li > a")
        expect(links.and_(page.locator("[href^='book/fitting.html']")).first).to_be_attached()
        for words in ("log loss", "AUC"):
            page.goto(address(site, "search", f"?q={quote(words)}"))
            expect(page.get_by_role("heading", name="Pages")).to_be_visible()
            expect(page.locator("#figure-results small").first).to_contain_text("Measured on the")
            assert not re.search("on (Measured|Based) on", page.inner_text("#figure-results"))
            assert not any("claims.html" in a.get_attribute("href") for a in links.all()[:5])
            excerpts = page.locator("ul.search .context").all_inner_texts()
            for title, excerpt in zip(links.all_inner_texts(), excerpts, strict=True):
                assert not excerpt.startswith(("true ", "false ", title.split(" › ")[-1] + " ["))


def test_the_search_button_stays_in_view_on_a_late_page(browser, site):
    with opened(browser, address(site, "book/references"), width=1280) as page:
        page.locator(".bd-sidebar-primary").evaluate("bar => bar.scrollTo(0, 9999)")
        page.mouse.wheel(0, 600)
        expect(page.locator(".bd-header-article .search-button")).to_be_in_viewport(ratio=1)


def test_an_excerpt_has_no_tex_and_keeps_a_figures_caveat(browser, site):
    with opened(browser, address(site, "search", "?q=99.29%25")) as page:
        result = page.locator("ul.search li", has_text="99.29%†").first
        expect(result.locator(".caveat")).to_contain_text("faulty model")
        sections = page.evaluate("book.data('sections')")
    texts = [text for s in sections if s["page"] != "book/figures" for _, text, _ in s["passages"]]
    assert any("−ln" in text or "ln(" in text for text in texts)
    assert [text for text in texts if re.search(r"\\[a-z(\[]", text)] == []


def test_the_ledgers_filter_reads_words_as_people_type_them(browser, site):
    with opened(browser, address(site, "book/claims")) as page:
        for words in ("SM2 20-30%", "sm 2 20–30 %", "20 to 30% few"):
            page.get_by_label("Words").fill(words)
            claims = [
                claim.get_attribute("id") for claim in page.locator("div.claim:visible").all()
            ]
            assert "popular.fewer-reviews" in claims
            assert "popular.wins" not in claims
            lines = page.locator("tbody tr:visible", has=page.locator("a[href*='#']"))
            expect(lines).to_have_count(len(claims))


def test_the_ledger_filters_and_marks_each_condition(browser, site):
    with opened(browser, address(site, "book/claims")) as page:
        shown = page.locator("div.claim:visible")
        page.get_by_label("Verdict", exact=True).select_option("contradicted")
        page.get_by_label("Source", exact=True).select_option("The essay on the universal metric")
        page.reload()
        assert 0 < shown.count() < page.locator("div.claim").count()
        for claim in shown.all():
            assert claim.get_attribute("id").startswith("theory.")
            expect(claim.locator(".verdict").first).to_have_text("contradicted")
            assert "false" in claim.locator("li .verdict").all_inner_texts()
        page.locator(f'tbody a[href$="#{shown.first.get_attribute("id")}"]').first.click()
        assert page.url.endswith("#" + shown.first.get_attribute("id"))


def test_a_long_table_sorts_filters_and_keeps_its_names_in_view(browser, site):
    with opened(browser, address(site, "book/sm2")) as page:
        page.evaluate(UNFOLD)
        scroller = page.locator(".scroller.long:visible").first
        heads = scroller.locator("th").all_inner_texts()
        column = next(place for place, head in enumerate(heads, 1) if "AUC" in head)

        def values():
            cells = scroller.locator(f"tbody td:nth-child({column})").all_inner_texts()
            return [float(re.match(r"[\d.]+", cell).group()) for cell in cells]

        before = values()
        scroller.locator("th").nth(column - 1).click()
        expect(scroller.locator("th[aria-sort=ascending]")).to_have_count(1)
        assert values() == sorted(before) != before
        sign = page.locator(".out-of-view:has(+ .long)").first
        expect(sign).to_contain_text(re.compile(r"\d+ more rows ↓ \d+ more columns? →"))
        scroller.evaluate("box => { box.scrollTo(999, 999); box.scrollIntoView() }")
        frame = scroller.bounding_box()
        assert scroller.locator("td.subject").last.bounding_box()["x"] >= frame["x"] - 1
        assert scroller.locator("th").last.bounding_box()["y"] == pytest.approx(frame["y"], abs=2)
        page.locator(".filters input:visible").first.fill("SM2")
        row = scroller.locator("tbody tr").first
        row.locator("a.row-link").click()
        kept, anchor = values(), row.get_attribute("id")
        assert 0 < len(kept) < len(before)
        with opened(browser, page.url) as elsewhere:
            scroller = elsewhere.locator(".scroller.long:visible").first
            assert values() == kept
            expect(elsewhere.locator("tr:target")).to_have_id(anchor)
            expect(elsewhere.locator("tr:target")).to_be_in_viewport()
