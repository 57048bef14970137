"""What must hold of every page of every build."""

import json
import re
from contextlib import contextmanager
from urllib.parse import unquote, urlsplit

import lxml.html
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup

from srslib.citing import chapters

DRAWN = """() => [...document.querySelectorAll('div.chart')].every(c => c.drawn)
  && [...document.querySelectorAll('.math')].every(m => m.querySelector('mjx-container'))
  && [...document.querySelectorAll('.scroller.long')]
    .every(s => s.querySelector('.dt-container'))"""
FAULTS = """() => {
  const page = document.documentElement, faults = [];
  if (page.scrollWidth > page.clientWidth) faults.push('the page scrolls sideways');
  if (document.querySelector('[data-mml-node=merror], mjx-merror')) faults.push('a formula failed');
  for (const chart of document.querySelectorAll('div.chart')) {
    const svg = chart.querySelector('svg'), name = chart.querySelector('.vega-embed').ariaLabel;
    if (svg.getBoundingClientRect().right > chart.getBoundingClientRect().right + 1)
      faults.push('clipped: ' + name);
    if (!svg.querySelector('.role-mark > *')) faults.push('empty: ' + name);
    if (!name || name === 'Vega visualization') faults.push('a chart has no alt text');
    if (![...document.querySelectorAll('p.chart-caption')].some(p => p.textContent === name))
      faults.push('no caption: ' + name);
  }
  return faults;
}"""
# With all that is folded open, and after the frames in which the page answers that.
UNFOLD = """async () => {
  for (const details of document.querySelectorAll('article details')) details.open = true;
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
BARRIERS = """() => {
  const faults = [];
  for (const box of document.querySelectorAll('article :not(svg *, span, a, td)')) {
    const hides = box.scrollWidth > box.clientWidth + 4 || box.scrollHeight > box.clientHeight + 24;
    if (!hides || !/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
    const beside = [box.previousElementSibling, box.nextElementSibling];
    if (!beside.some(sign => sign?.matches('.out-of-view')))
      faults.push('scrolls with no sign: ' + box.outerHTML.slice(0, 120));
  }
  for (const table of document.querySelectorAll('article table')) {
    const stops = [...table.querySelectorAll('a[href], [tabindex]')].filter(c => c.tabIndex >= 0);
    if (stops.length > 8) faults.push(`a table takes ${stops.length} stops of the Tab key`);
  }
  return faults;
}"""
# One token of each kind shows the contrast of code, which has thousands and makes axe-core slow.
THIN_CODE = """() => {
  const seen = new Set();
  for (const token of document.querySelectorAll('.highlight pre span')) {
    if (seen.has(token.className)) token.replaceWith(...token.childNodes);
    seen.add(token.className);
  }
  for (const block of document.querySelectorAll('.highlight pre')) block.normalize();
}"""
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "preload": False,  # it would fetch the style sheets, which a page on disk may not
    "resultTypes": ["violations"],
}

LIBRARY = ("api", "toolkit")
# A placeholder that no value filled, and Markdown, MyST or HTML that shows as it was typed.
UNRENDERED = r"\{\w+(?::\S*)?\}|\]\(|\]\]|\*\*\w|`|:::|</\w+>|&#?\w+;"
NO_VALUE = r"\bnan\b|(?<!\. )\bNone\b(?! of| failed)"
STAMP = rb'(?s)<div class="stamp">.*?</div>'
_DRAWN_BEFORE = {}


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")


def pages_of(site):
    """The book's pages, without its redirects."""
    return [path for path in sorted(site.glob("book/*.html")) if b"<article" in path.read_bytes()]


def prose(site, name):
    article = soup(site / "book" / f"{name}.html").article
    for hidden in article.select("script, .cell_input, a.figure-link sup"):
        hidden.decompose()
    return " ".join(article.get_text().split())


def figures_of(site):
    """Each figure's text by its id."""
    return {
        entry["id"]: entry["text"] for entry in json.loads((site / "figures.json").read_bytes())
    }


def assert_reproduced(site, name):
    """A page's notebook, run with no arguments, gives the figures of that site."""
    findings, _ = chapters.run(chapters.Notebook(site / f"notebooks/{name}.ipynb"), {})
    made, published = {figure.id: figure.text for figure in findings.figures}, figures_of(site)
    assert made == {figure_id: published.get(figure_id) for figure_id in made}
    entries = json.loads((site / "figures.json").read_bytes())
    page = f"book/{name}.html"
    assert set(made) == {entry["id"] for entry in entries if page in (entry.get("cell") or "")}
    assert made


def static_faults(site, labels=()):
    """Dead links, oversized pages, raw Markdown, and placeholders that no value filled.

    An input's ``labels`` must show as they were typed, so they are not taken for raw markup.
    """
    pages = {path: lxml.html.fromstring(path.read_text("utf-8")) for path in pages_of(site)}
    anchors = {path: set(page.xpath("//@id")) | {""} for path, page in pages.items()}
    for path, page in pages.items():
        if path.stat().st_size > 2_000_000:
            yield f"{path.name} is over 2 MB"
        for link in set(page.xpath("//a/@href")):
            address = urlsplit(link)
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            if not address.scheme and not (
                target.exists() and unquote(address.fragment) in anchors.get(target, {""})
            ):
                yield f"{path.name} links to {link}"
        for hidden in [*page.iter("script", "pre", "code"), *page.find_class("math")]:
            hidden.drop_tree()
        text = " ".join(page.find(".//article").itertext())
        for label in labels:
            text = text.replace(label, "")
        faults = UNRENDERED if path.stem in LIBRARY else f"{UNRENDERED}|{NO_VALUE}"
        for raw in re.finditer(faults, text):
            yield f"{path.name} shows {raw[0]} after {text[: raw.start()][-40:]!r}"


@contextmanager
def opened(browser, address, width=390, scheme="light"):
    """A page, drawn, with no network. It must log no error and ask for nothing outside."""
    context = browser.new_context(viewport={"width": width, "height": 800}, color_scheme=scheme)
    page, errors = context.new_page(), []
    context.route(re.compile("^(?!file:)"), lambda r: (errors.append(r.request.url), r.abort()))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(f"{page.url}: {error.stack}"))
    page.goto(address)
    page.wait_for_function(DRAWN, timeout=120_000)
    yield page
    context.close()
    assert errors == [], (address, errors)


def barriers(page):
    """What hides a part of a drawn page, or breaks WCAG 2.2 AA as far as axe-core can tell."""
    page.evaluate(UNFOLD)
    yield from page.evaluate(BARRIERS)
    page.evaluate(THIN_CODE)
    for violation in Axe().run(page, options=WCAG).response["violations"]:
        node = violation["nodes"][0]
        yield f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"


def browser_faults(browser, site, width=390, scheme="light", with_barriers=False):
    """A page that several builds write alike is drawn once. The front page has their stamps."""
    with opened(browser, (site / "book/references.html").as_uri(), width, scheme) as page:
        for path in pages_of(site):
            article = re.search(rb"(?s)<article.*</article>", path.read_bytes())[0]
            view = (article if path.stem == "index" else re.sub(STAMP, b"", article), width, scheme)
            if with_barriers or view not in _DRAWN_BEFORE:
                page.goto(path.as_uri())
                page.wait_for_function(DRAWN, timeout=120_000)
                _DRAWN_BEFORE[view] = page.evaluate(FAULTS)
            faults = [*_DRAWN_BEFORE[view], *(barriers(page) if with_barriers else [])]
            yield from (f"{path.name}: {fault}" for fault in faults)
