"""A downloaded notebook gives its page's numbers, and never another commit's in silence."""

from pathlib import Path

import nbformat
import pytest

import srslib
from srslib import InputError, records, storage
from srslib.citing import chapters
from srslib.site import downloads
from tests.conftest import ROOT
from tests.site.pages import opened

MEAN = "result.sm2.log-loss.mean"
PINNED = "399354168d2924898b49babdc6104a33948c76b0"


@pytest.fixture
def download(tmp_path):
    """The chapter on rows, as a site that was built from these records offers it."""

    def offer(**given):
        paths = {kind: records.kept(record) for kind, record in given.items()}
        path = tmp_path / "notebooks/rows.ipynb"
        origin = downloads.Origin.of(paths, None)
        storage.write_whole(path, downloads.offered(ROOT / "book/rows.ipynb", origin))
        nbformat.validate(nbformat.read(path, as_version=4))
        return path

    return offer


@pytest.fixture
def two_commits(bench):
    """SM-2's mean is 0.7 at the first, and 0.8 at the second."""
    first = bench.commit()
    bench.model("SM2", 0.8)
    return first, bench.commit()


def mean_in(notebook, **parameters):
    findings, _ = chapters.run(chapters.Notebook(notebook), parameters)
    return next(figure.value for figure in findings.figures if figure.id == MEAN)


def test_the_stored_records_are_named_and_not_carried(download):
    notebook = download()
    assert f"commit = '{PINNED}'" in notebook.read_text(encoding="utf-8")
    assert notebook.stat().st_size < (ROOT / "book/rows.ipynb").stat().st_size + 2000
    assert mean_in(notebook) == pytest.approx(0.72204, abs=1e-5)


def test_another_commit_needs_no_source_and_a_source_is_read_at_it(download, bench, two_commits):
    first, second = two_commits
    notebook = download(record=srslib.load(bench.folder, first).record)
    assert str(bench.folder) not in notebook.read_text(encoding="utf-8")
    assert mean_in(notebook) == pytest.approx(0.7)
    assert mean_in(notebook, source=bench.folder) == pytest.approx(0.7)
    assert mean_in(notebook, source=bench.folder, commit=second) == pytest.approx(0.8)


def test_a_plain_folder_is_carried_and_can_be_a_source(download, bench):
    assert mean_in(download(record=bench.record())) == pytest.approx(0.7)
    assert mean_in(download(), source=bench.folder) == pytest.approx(0.7)


def test_a_record_of_the_readers_takes_the_carried_ones_place(download, bench):
    notebook = download(record=bench.record())
    assert mean_in(notebook, record_path=records.stored_path("record")) > 0.72


def test_an_srslib_with_another_stored_record_refuses(download, bench, monkeypatch):
    notebook, other = download(), records.kept(bench.record())
    monkeypatch.setattr(records, "stored_path", lambda kind: other)
    with pytest.raises(InputError, match="neither the notebook nor this srslib"):
        mean_in(notebook)


@pytest.mark.slow
def test_an_edition_keeps_one_copy_and_its_page_puts_it_back(download, bench, tmp_path, browser):
    notebook = download(record=bench.record())
    whole = notebook.read_bytes()
    static = (ROOT / "book/static").as_uri()
    storage.write_whole(tmp_path / "_static/book.js", (ROOT / "book/static/book.js").read_bytes())
    page = (
        f'<script src="../_static/book.js"></script><script src="{static}/notebook.js"></script>'
        '<a href="../notebooks/rows.ipynb" download>Download</a>'
    )
    storage.write_whole(tmp_path / "book/rows.html", page.encode())
    downloads.share_records(tmp_path)
    with pytest.raises(InputError, match="the link at the foot of the page"):
        mean_in(notebook)
    with opened(browser, (tmp_path / "book/rows.html").as_uri()) as page:
        with page.expect_download() as saved:
            page.click("a")
        assert Path(saved.value.path()).read_bytes() == whole
