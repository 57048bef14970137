"""Finding a figure on the page of figures, and citing it."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from srslib.citing import search
from srslib.citing.catalogue import Catalogue
from tests.citing.questions import HELD_OUT, MEAN, QUESTIONS, TUNED, WINS
from tests.site.pages import opened

IDS = "#figure-list li code"


def address(site, rest=""):
    return (site / "book/figures.html").as_uri() + rest


def test_the_page_ranks_figures_as_the_command_does(browser, site):
    catalogue = Catalogue({})
    index = search.index(catalogue.figures().values(), catalogue.claims())
    questions = [*QUESTIONS, *TUNED, *HELD_OUT, "constructor", "Müller’s  SM‑2 vs", "?"]
    with opened(browser, address(site)) as page:
        on_page = page.evaluate(
            """async (questions) => questions.map((await book.figures()).search)
                 .map(({ figures, partial }) => [figures.slice(0, 50).map(f => f.id), partial])""",
            questions,
        )
    for question, answer in zip(questions, on_page, strict=True):
        ids, is_partial = search.search(index, question)
        assert answer == [ids[:50], is_partial], question


def test_a_search_can_be_sent_and_says_when_it_is_partial(browser, site):
    with opened(browser, address(site, f"#{WINS}")) as page:
        page.fill("#figure-search", "SM-2 log loss")
        page.reload()
        expect(page.locator(IDS).first).to_have_text(MEAN)
        expect(page.locator("#figure-list li").first).to_contain_text("Measured on the benchmark")
        page.get_by_role("button", name="Show more").click()
        expect(page.locator(IDS)).to_have_count(40)
        expect(page.locator("#figure-list summary").nth(20)).to_be_focused()
        page.fill("#figure-search", "SM-2 log loss please")
        expect(page.locator(IDS).first).to_have_text(MEAN)
        expect(page.locator("article [role=status]")).to_contain_text("partial match")


def test_an_empty_box_shows_the_main_findings_and_an_end_its_range(browser, site):
    entries = json.loads((site / "figures.json").read_bytes())
    headlines = [entry["id"] for entry in entries if entry["headline"]]
    with opened(browser, address(site)) as page:
        expect(page.locator("article [role=status]")).to_contain_text("main findings first")
        assert page.locator(IDS).all_inner_texts()[:10] == headlines[:10]
        ends = [f"workload.range.both.over-time.{end}" for end in ("most", "least")]
        page.goto(address(site, f"#{ends[0]}"))
        expect(page.locator(IDS)).to_have_text(ends)


def test_on_the_web_a_citation_links_to_where_it_was_read(browser, site, cli):
    root = "https://audit.test/an_edition"
    page = browser.new_page()
    page.route("**", lambda r: r.fulfill(path=site / r.request.url[len(root) + 1 :].split("?")[0]))
    page.goto(f"{root}/book/figures.html#{MEAN}")
    blocks = page.locator("#figure-list pre")
    expect(blocks).to_have_count(3)
    for form, shown in zip(("text", "markdown", "bibtex"), blocks.all_inner_texts(), strict=True):
        assert shown == cli("cite", MEAN, "--format", form, "--site-url", root).out.strip()
    page.close()


def test_a_figure_is_cited_with_the_keyboard_alone(browser, site, cli):
    with opened(browser, address(site), width=1280) as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.wait_for_selector("#figure-search")
        keys, focused = page.keyboard, page.locator(":focus")
        for _ in range(80):
            keys.press("Tab")
            if page.evaluate("document.activeElement.id") == "figure-search":
                break
        keys.type("SM-2 log loss")
        keys.press("Tab")
        expect(focused).to_contain_text(MEAN)
        keys.press("Enter")
        expect(page.locator("#figure-list pre")).to_have_count(3)
        for form in ("text", "markdown", "bibtex"):
            keys.press("Tab")
            keys.press("Space")
            expect(focused).to_have_text("Copied")
            copied = page.evaluate("navigator.clipboard.readText()")
            assert copied == cli("cite", MEAN, "--format", form).out.strip()
        keys.press("Escape")
        expect(page.locator("#figure-list details[open]")).to_have_count(0)
        expect(focused).to_contain_text(MEAN)


def test_the_clicked_form_comes_first_unless_it_is_not_the_figure(browser, site, cli, tmp_path):
    forms = [
        (WINS, "9,961", "9,961 of 9,999, or 99.62%"),
        (WINS, "99.6%", "99.6%, or 99.62%"),
        (MEAN, "0.722±0.017", "0.722±0.017, or 0.72204"),
        (MEAN, "0.722±0.001", "users: 0.72204"),
        (WINS, "12.3%", "SM-2: 99.62%"),
        (WINS, "<b>all</b>", "SM-2: 99.62%"),
    ]
    with opened(browser, address(site)) as page:
        for figure_id, clicked, shown in forms:
            page.goto(address(site, f"?as={quote(clicked)}#{figure_id}"))
            blocks = page.locator("#figure-list pre")
            expect(blocks.first).to_contain_text(shown)
            files = [tmp_path / name for name in ("a.txt", "a.md", "a.bib")]
            for file, citation in zip(files, blocks.all_inner_texts(), strict=True):
                file.write_text(citation, encoding="utf-8")
            assert cli("verify", *files).status == 0, clicked
        code = page.get_by_role("link", name="The code that made it")
        expect(code).to_have_attribute("href", re.compile(r"/book/who-wins\.html#cell-\w+$"))


def test_every_figure_has_its_anchor_with_no_script(site):
    anchors = set(re.findall(r'<li id="([^"]+)"', (site / "book/figures.html").read_text("utf-8")))
    assert anchors == {entry["id"] for entry in json.loads((site / "figures.json").read_bytes())}


@pytest.mark.parametrize("lost", ["figures.js", "citations-*.js"])
def test_a_failed_load_is_said(browser, site, lost):
    page = browser.new_page()
    page.route(f"**/data/{lost}", lambda route: route.abort())
    page.goto(address(site, f"#{MEAN}"))
    expect(page.locator("article [role=alert]")).to_contain_text("did not load")
    page.close()
