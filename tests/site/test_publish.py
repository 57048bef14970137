import json
import shutil
import zipfile

import pytest

from srslib import InputError, storage
from srslib.audit import record as records
from srslib.records import Context
from srslib.site import build, editions
from tests.site.pages import FAULTS, opened, prose, soup

PAGE = """<!doctype html><html><head><meta charset="utf-8">
<link rel="stylesheet" href="../_static/theme.css?v=1">
<link rel="stylesheet" href="../_static/book.css">
<script src="../_static/../vega.js"></script></head>
<body><main><article>{}</article></main></html>"""


def tiny_book(html, pages=(), figures=(), theme="red", text=""):
    """A folder with the parts of a built book."""
    shutil.rmtree(html, ignore_errors=True)
    exported = json.dumps([{"id": id, "text": shown} for id, shown in dict(figures).items()])
    files = {
        f"book/{name}.html": PAGE.format(text or name) for name in ("index", "figures", *pages)
    }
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


def as_released(folder, commit, date="2025-01-01", **parts):
    """An edition as version 0.1.0 published it: a whole copy, with no bar, time or archive."""
    tiny_book(folder / commit[:7], **parts).joinpath("figures.zip").unlink()
    facts = {"commit": commit, "date": date, "reproduced": 1, "differing": 0, "unchecked": 0}
    storage.save({"format_version": 1} | facts, folder / commit[:7] / "edition.json")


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

    def stand_in(out, context, sources, changes, address):
        html = tiny_book(out / "html", text=repr(address))
        storage.save(context.record, html / "records/srs-benchmark.json")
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
    history = records.load(record).history
    assert "Keeping the history" in publish().err
    assert records.load(record).history == history
    assert len(history.spells) == 6


def test_commits_of_one_day_are_in_the_order_of_their_times(add, served):
    for commit, hour in {"bbbbbbb": "23", "ccccccc": "08", "aaaaaaa": "12"}.items():
        add(edition(commit, time=f"2025-01-01T{hour}:00:00Z"))
    add(edition("bbbbbbb"))  # from a record that has no time
    assert listed(served) == ["bbbbbbb", "aaaaaaa", "ccccccc"]


def test_a_released_edition_gets_its_time_from_the_source(publish, bench, served):
    old = bench.commit(date="2025-01-01")
    as_released(served, bench.git("rev-parse", "HEAD"))
    as_released(served, "f" * 40, "2024-01-01")
    new = bench.commit(date="2025-02-01")
    assert publish().status == 0
    assert listed(served) == [new, old, "fffffff"]
    assert "2025-01-01 12:00 UTC" in soup(served / "index.html").text


def test_a_released_edition_gains_the_bar_and_nothing_else(add, served):
    as_released(served, "aaaaaaa")
    before = contents(served)
    add(edition("bbbbbbb"))
    add(edition("ccccccc"))
    for path, content in before.items():
        if path.suffix == ".html":
            head, main, tail = content.partition(b"<main>")
            assert path.read_bytes().startswith(head + main)
            assert path.read_bytes().endswith(tail)
            assert len(soup(path).select("#edition-bar")) == 1
        else:
            assert path.read_bytes() == content


def test_the_loose_exports_stay_only_where_they_were_published(add, served):
    as_released(served, "aaaaaaa")
    add(edition("aaaaaaa"), figures={"a.new": "1"})
    add(edition("bbbbbbb"))
    assert "a.new" in (served / "aaaaaaa/figures.json").read_text()
    assert (served / "aaaaaaa/figures.csv").exists()
    assert [path.name for path in served.glob("bbbbbbb/figures.*")] == ["figures.zip"]


def test_an_earlier_build_is_kept_only_if_something_would_be_lost(add, served):
    one = edition("aaaaaaa")
    add(one, figures={"a.x": "1"})
    assert add(one, figures={"a.x": "1", "a.y": "2"}, pages=["changes"]).earlier == []
    assert add(one, figures={"a.x": "1"}).moved == {
        "book/changes.html": "aaaaaaa-1",
        "book/figures.html#a.y": "aaaaaaa-1",
    }
    assert add(one, figures={"a.x": "1"}).earlier == ["aaaaaaa-1"]
    last = add(one, figures={"a.x": "1.5"}, pages=["changes"])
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
    as_released(served, "aaaaaaa", pages=["changes"], figures={"a.x": "1", "a.y": "2"})
    add(edition("aaaaaaa"), figures={"a.x": "1"})
    for address in ("book/changes.html#rows", "book/figures.html#a.y"):
        with opened(browser, f"{served.as_uri()}/aaaaaaa/book/figures.html#a.x") as page:
            assert "An earlier build of it is kept" in page.inner_text("#edition-bar")
            page.evaluate("to => { location = to }", f"../{address}")
            page.wait_for_url(f"**/aaaaaaa-1/{address}")
            page.click("text=built again")
            page.wait_for_url("**/aaaaaaa/book/index.html")


@pytest.mark.slow
def test_editions_lead_to_the_list_and_the_newest_and_keep_their_themes(add, served, browser):
    as_released(served, "aaaaaaa", "2025-01-01")
    add(edition("ccccccc", "2025-03-01"))
    add(edition("bbbbbbb", "2025-02-01"))
    assert len(list(served.glob("shared/*"))) == 1
    add(edition("ddddddd", "2025-04-01"), theme="blue")
    colour = "getComputedStyle(document.querySelector('main')).color"
    for commit in ("aaaaaaa", "bbbbbbb"):
        with opened(browser, f"{served.as_uri()}/{commit}/book/figures.html") as page:
            assert page.evaluate(colour) == "rgb(255, 0, 0)"
            page.click("text=newer edition")
            page.wait_for_url("**/ddddddd/book/index.html")
            assert page.evaluate(colour) == "rgb(0, 0, 255)"
            assert "newer" not in page.inner_text("#edition-bar")
            page.click("text=All editions")
            page.wait_for_url("**/served/index.html")


@pytest.mark.slow
def test_a_further_edition_of_the_real_book_is_small_and_works(site, served, browser):
    def size():
        return sum(map(len, contents(served).values()))

    editions.add(served, edition("aaaaaaa", "2024-01-01"), site)
    before = size()
    real = editions.add(served, editions.Edition.of(Context.of().record), site)
    assert size() - before < 8e6
    book = served / real.folder / "book"
    with opened(browser, f"{book.as_uri()}/figures.html#result.sm2.log-loss.mean") as page:
        page.wait_for_selector("text=Copy BibTeX")
    for name in ("who-wins", "aggregation"):  # charts, tables and formulas
        with opened(browser, (book / f"{name}.html").as_uri()) as page:
            assert page.evaluate(FAULTS) == []
