import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from srslib import InputError, storage
from srslib.audit import consistency
from srslib.records import stored
from srslib.site import build, editions, redirects
from tests.site.pages import FAULTS, opened, prose, soup

PAGE = """<!doctype html><html><head><meta charset="utf-8">
<link rel="stylesheet" href="../_static/theme.css?v=1">
<link rel="stylesheet" href="../_static/book.css">
<script src="../_static/../vega.js"></script></head>
<body><main><article>{}</article></main></html>"""


def tiny_book(html, pages=(), figures=(), theme="red", text="", merged=()):
    """A folder with the parts of a built book.

    ``pages`` gives each page's anchors, and ``merged`` those of each redirect to "fitting".
    """
    shutil.rmtree(html, ignore_errors=True)
    exported = json.dumps([{"id": id, "text": shown} for id, shown in dict(figures).items()])
    files = {}
    for name, anchors in {"index": [], "figures": [], **dict(pages)}.items():
        places = "".join(f'<section id="{anchor}"></section>' for anchor in anchors)
        files[f"book/{name}.html"] = PAGE.format((text or name) + places)
        files[f"notebooks/{name}.ipynb"] = name
    for name, anchors in dict(merged).items():
        known = {old: f"fitting.html#{new}" for old, new in anchors.items()}
        redirects.write(html / f"book/{name}.html", "fitting.html", "Fitting", known)
    files |= {"_static/theme.css": f"main {{ color: {theme} }}", "_static/book.css": ""}
    files |= {"vega.js": "", "figures.json": exported, "figures.csv": "id"}
    for name, content in files.items():
        storage.write_whole(html / name, content.encode())
    with zipfile.ZipFile(html / "figures.zip", "w") as archive:
        archive.writestr("figures.json", exported)
    return html


def edition(commit, date="2025-01-01", time=None):
    return editions.Edition(
        commit=commit, date=date, time=time, reproduced=1, differing=0, unchecked=0
    )


RELEASED_BAR = (
    '<main><nav id="edition-bar"><a href="../../index.html">All editions</a></nav>'
    '<script defer src="../../editions.js"></script>'
)


def as_released(site, commit, date="2025-01-01", **parts):
    """An edition in the layout that the release e86fb9a published, written without today's code."""
    book, shared = tiny_book(site / commit[:7], **parts), site / "shared/0123456789ab"
    for name in ("_static/theme.css", "vega.js"):
        storage.write_whole(shared / name, (book / name).read_bytes())
    for name in ("_static/theme.css", "vega.js", "figures.json", "figures.csv"):
        (book / name).unlink()
    for page in book.glob("book/*.html"):
        text = page.read_text().replace("<main>", RELEASED_BAR)
        for old, name in {"_static/theme": "_static/theme", "_static/../vega": "vega"}.items():
            text = text.replace(f"../{old}", f"../../shared/{shared.name}/{name}")
        page.write_text(text)
    facts = {"format_version": 1, "commit": commit, "date": date, "time": f"{date}T12:00:00Z"}
    facts |= {"reproduced": 1, "differing": 0, "unchecked": 0, "earlier": [], "moved": {}}
    (book / "edition.json").write_text(json.dumps(facts))
    (site / "index.html").write_text('<meta name="generator" content="srslib">')


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def listed(folder):
    return [item.a["href"].partition("/")[0] for item in soup(folder / "index.html").select("li")]


@pytest.fixture
def served(tmp_path):
    return tmp_path / "served"


@pytest.fixture
def add(served, tmp_path):
    return lambda one, **parts: editions.add(served, one, tiny_book(tmp_path / "html", **parts))


@pytest.fixture
def publish(cli, bench, served, tmp_path, monkeypatch):
    """With a stand-in for the book, which other tests build."""

    def stand_in(out, given, sources, address):
        html = tiny_book(out / "html", text=repr(address))
        storage.save(given["record"], html / "records/srs-benchmark.json")
        return html

    monkeypatch.setattr(build, "build", stand_in)
    command = ("publish", served, "--source", bench.folder, "--out", tmp_path / "out")
    return lambda *options: cli(*command, *options)


def test_each_commit_keeps_its_address_and_the_root_lists_them(publish, bench, served):
    old = bench.commit(date="2025-01-01")
    assert publish("--site-url", "https://example.org/audit/").status == 0
    bench.model("SM2", 0.8)
    new = bench.commit(date="2025-02-01")
    assert publish().status == publish().status == 0
    assert prose(served / old, "index") == f"'https://example.org/audit/{old}'"
    assert listed(served) == [new, old]
    assert "6 differing" in soup(served / "index.html").li.text
    assert {path.name for path in served.glob("*/")} == {old, new, "shared"}


def test_only_a_commit_is_published(publish, bench):
    assert "only a commit can be published" in publish().err
    bench.commit()
    bench.model("SM2", 0.8)
    assert publish().status == 2


@pytest.mark.parametrize("name", ["index.html", "{commit}/notes.txt"])
def test_nothing_of_someone_elses_is_replaced(publish, bench, served, name):
    theirs = served / name.format(commit=bench.commit())
    storage.write_whole(theirs, b"mine")
    assert publish().status == 2
    assert theirs.read_bytes() == b"mine"


def test_publishing_again_without_history_keeps_the_history(publish, bench, served):
    bench.commit()
    bench.model("SM2", 0.8)
    record = served / bench.commit() / "records/srs-benchmark.json"
    publish("--history")
    history = consistency.load(record).history
    assert "Keeping the history" in publish().err
    assert consistency.load(record).history == history
    assert len(history.spells) == 6


def test_commits_of_one_day_are_in_the_order_of_their_times(add, served):
    for commit, hour in {"bbbbbbb": "23", "ccccccc": "08", "aaaaaaa": "12"}.items():
        add(edition(commit, time=f"2025-01-01T{hour}:00:00Z"))
    add(edition("bbbbbbb"))  # from a record that has no time
    assert listed(served) == ["bbbbbbb", "aaaaaaa", "ccccccc"]


def test_another_commit_changes_no_file_of_a_released_edition(add, served):
    as_released(served, "aaaaaaa", pages={"gap": ["gap-bias"]}, figures={"a.x": "1"})
    before = contents(served / "aaaaaaa") | contents(served / "shared")
    add(edition("bbbbbbb", "2025-02-01"))
    assert before.items() <= contents(served).items()
    assert listed(served) == ["bbbbbbb", "aaaaaaa"]


def test_a_released_edition_that_is_built_again_loses_no_file_or_address(add, served):
    as_released(served, "aaaaaaa", pages={"gap": ["gap-bias"]}, figures={"a.x": "1"})
    before = contents(served / "aaaaaaa")
    add(edition("aaaaaaa"), figures={"a.x": "1"})
    for path, content in before.items():
        kept = served / "aaaaaaa-1" / path.relative_to(served / "aaaaaaa")
        assert path.exists()
        assert path.name == "edition.json" or kept.read_bytes() == content


def test_the_loose_exports_stay_only_where_they_were_published(add, served):
    as_released(served, "aaaaaaa")
    (served / "aaaaaaa/figures.json").write_text("[]")
    add(edition("aaaaaaa"), figures={"a.new": "1"})
    add(edition("bbbbbbb"))
    assert "a.new" in (served / "aaaaaaa/figures.json").read_text()
    assert [path.name for path in served.glob("bbbbbbb/figures.*")] == ["figures.zip"]


MERGED = {"pages": {"fitting": ["gap-bias"]}, "merged": {"gap": {"too-hopeful": "gap-bias"}}}


@pytest.mark.parametrize(
    ("anchors", "lost"),
    [(["too-hopeful", "id1"], []), (["too-hopeful", "cut"], ["book/gap.html#cut"])],
)
def test_a_redirect_loses_only_the_sections_that_it_cannot_lead_to(add, served, anchors, lost):
    as_released(served, "aaaaaaa", pages={"gap": anchors})
    for _ in range(2):
        again = add(edition("aaaaaaa"), **MERGED)
        assert list(again.moved) == lost
        assert again.earlier == ["aaaaaaa-1"] * len(lost)


@pytest.mark.slow
def test_a_redirect_leads_to_the_section_or_to_the_build_that_keeps_it(add, served, browser):
    as_released(served, "aaaaaaa", pages={"gap": ["too-hopeful", "cut"]})
    add(edition("aaaaaaa"), **MERGED)
    with opened(browser, f"{served.as_uri()}/index.html") as page:
        for asked, reached in {
            "?a=1#too-hopeful": "aaaaaaa/book/fitting.html?a=1#gap-bias",
            "#cut": "aaaaaaa-1/book/gap.html#cut",
            "": "aaaaaaa/book/fitting.html",
        }.items():
            page.evaluate(
                "to => { location = to }", f"{served.as_uri()}/aaaaaaa/book/gap.html{asked}"
            )
            page.wait_for_url(f"{served.as_uri()}/{reached}")


def test_an_earlier_build_is_kept_only_if_something_would_be_lost(add, served):
    one = edition("aaaaaaa")
    add(one, figures={"a.x": "1"})
    assert add(one, figures={"a.x": "1", "a.y": "2"}, pages={"changes": []}).earlier == []
    assert add(one, figures={"a.x": "1"}).moved == {
        "book/changes.html": "aaaaaaa-1",
        "book/figures.html#a.y": "aaaaaaa-1",
    }
    assert add(one, figures={"a.x": "1"}).earlier == ["aaaaaaa-1"]
    last = add(one, figures={"a.x": "1.5"}, pages={"changes": []})
    assert last.earlier == ["aaaaaaa-1", "aaaaaaa-2"]
    assert last.moved == {"book/figures.html#a.y": "aaaaaaa-1"}
    assert listed(served) == ["aaaaaaa"]


def test_a_failure_leaves_the_published_edition_whole(add, served):
    add(edition("aaaaaaa"))
    (served / "aaaaaaa/figures.zip").write_text("cut short")
    before = contents(served)
    with pytest.raises(InputError, match="aaaaaaa: its list of figures is damaged"):
        add(edition("aaaaaaa"), text="new")
    assert contents(served) == before


@pytest.mark.slow
def test_a_lost_page_or_figure_opens_in_the_earlier_build(add, served, browser):
    as_released(served, "aaaaaaa", pages={"changes": []}, figures={"a.x": "1", "a.y": "2"})
    add(edition("aaaaaaa"), figures={"a.x": "1"})
    for address in ("book/changes.html#rows", "book/figures.html#a.y"):
        with opened(browser, f"{served.as_uri()}/aaaaaaa/book/figures.html#a.x") as page:
            assert "An earlier build of it is kept" in page.inner_text("#edition-bar")
            page.evaluate("to => { location = to }", f"../{address}")
            page.wait_for_url(f"**/aaaaaaa-1/{address}")
            page.click("text=built again")
            page.wait_for_url("**/aaaaaaa/book/index.html")


@pytest.mark.slow
def test_the_newer_edition_opens_at_the_same_place_with_both_values(add, served, browser):
    pages = {"gap": ["too-hopeful"], "changes": []}
    as_released(served, "aaaaaaa", pages=pages, figures={"a.x": "1", "a.y": "2", "a.z": "3"})
    add(edition("bbbbbbb", "2025-02-01"), figures={"a.x": "1", "a.y": "2.5"}, **MERGED)
    old, new = (f"{served.as_uri()}/{commit}/book" for commit in ("aaaaaaa", "bbbbbbb"))
    with opened(browser, f"{old}/figures.html") as page:
        for figure, words in {
            "a.x": "is the same",
            "a.z": "has no value",
            "a.y": "it is 2 at aaaaaaa, and 2.5 in the newer edition bbbbbbb",
        }.items():
            page.evaluate("id => { location.hash = id }", figure)
            expect(page.locator("#edition-values")).to_contain_text(words)
        for here, there in {
            "figures.html#a.y": "figures.html#a.y",
            "gap.html?first=GRU#too-hopeful": "fitting.html?first=GRU#gap-bias",
            "changes.html": "index.html",
        }.items():
            page.goto(f"{old}/{here}")
            page.click("#edition-bar >> text=newer edition")
            page.wait_for_url(f"{new}/{there}")


@pytest.mark.slow
def test_editions_lead_to_the_list_and_the_newest_and_keep_their_themes(add, served, browser):
    as_released(served, "aaaaaaa", "2025-01-01")
    add(edition("ccccccc", "2025-03-01"))
    add(edition("bbbbbbb", "2025-02-01"))
    assert len(list(served.glob("shared/*"))) == 2  # the released one, and one for both
    add(edition("ddddddd", "2025-04-01"), theme="blue")
    colour = "getComputedStyle(document.querySelector('main')).color"
    for commit in ("aaaaaaa", "bbbbbbb"):
        with opened(browser, f"{served.as_uri()}/{commit}/book/figures.html") as page:
            assert page.evaluate(colour) == "rgb(255, 0, 0)"
            page.click("text=newer edition")
            page.wait_for_url("**/ddddddd/book/figures.html")
            assert page.evaluate(colour) == "rgb(0, 0, 255)"
            assert "newer" not in page.inner_text("#edition-bar")
            page.click("text=All editions")
            page.wait_for_url("**/served/index.html")


@pytest.mark.slow
def test_a_further_edition_of_the_real_book_is_small_and_works(sourced_site, served, browser):
    def size():
        return sum(map(len, contents(served).values()))

    editions.add(served, edition("aaaaaaa", "2024-01-01"), sourced_site)
    before = size()
    real = editions.add(served, editions.edition_of(stored("record")), sourced_site)
    assert size() - before < 8e6
    book = served / real.folder / "book"
    with opened(browser, f"{book.as_uri()}/figures.html#result.sm2.log-loss.mean") as page:
        page.wait_for_selector("text=Copy BibTeX")
    for name in ("who-wins", "aggregation"):  # charts, tables and formulas
        with opened(browser, (book / f"{name}.html").as_uri()) as page:
            assert page.evaluate(FAULTS) == []
            with page.expect_download() as download:
                page.click("p.download a")
            whole = (sourced_site / f"notebooks/{name}.ipynb").read_bytes()
            assert download.value.path().read_bytes() == whole
