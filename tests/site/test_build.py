"""Failures, on a book of one page."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import nbformat
import pytest

from srslib import storage
from srslib.citing.chapters import Notebook
from srslib.errors import BuildError
from srslib.site import folders, notebooks
from tests.conftest import ROOT

A_FIGURE = """
from srslib.book import Basis, Chapter
chapter = Chapter("figures", globals())
chapter.figure("a.b", "A half", 0.5, Basis("derived"))
"""


@pytest.fixture
def tiny(tmp_path):
    """A copy of the package whose book is one notebook. Call it to start a build."""
    home = tmp_path / "project"
    for name in ("srslib", "data", "book/static", "book/bib"):
        shutil.copytree(ROOT / name, home / name)
    shutil.copy(ROOT / "_config.yml", home)
    (home / "book/other.md").write_text("# Other")
    toc = {
        "format": "jb-book",
        "root": "book/figures",
        "parts": [{"chapters": [{"file": "book/other"}]}],
    }
    (home / "_toc.yml").write_text(json.dumps(toc))

    def start(code="", text="", **environment):
        v4 = nbformat.v4
        cells = [
            v4.new_markdown_cell(f"# Tiny\n{text}", id="a"),
            v4.new_code_cell(code + A_FIGURE, id="b"),
        ]
        kernel = {"name": "python3", "language": "python", "display_name": "Python"}
        nbformat.write(
            v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}),
            home / "book/figures.ipynb",
        )
        return subprocess.Popen(
            [sys.executable, "-m", "srslib", "build"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(home)} | environment,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


def finish(run):
    said = run.communicate()[1]
    return run.returncode, said


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_failed_or_interrupted_build_leaves_the_site_whole(tiny, tmp_path):
    assert finish(tiny())[0] == 0
    assert "Notebooks: 0 run" in finish(tiny())[1]
    good = contents(tmp_path / "_build/html")
    status, said = finish(tiny(code="raise KeyError('broken')"))
    assert (status, "figures.ipynb failed" in said) == (3, True)
    for _ in range(2):  # Sphinx alone would pass the second time
        status, said = finish(tiny(text="{ref}`nowhere`"))
        assert (status, "nowhere" in said) == (3, True)
    started = tmp_path / "started"
    run = tiny(code=f"import time; open({str(started)!r}, 'w').close(); time.sleep(600)")
    while not started.exists() and run.poll() is None:
        time.sleep(0.05)
    run.send_signal(signal.SIGTERM)
    status, said = finish(run)
    assert (status, "Traceback" in said) == (130, False)
    assert contents(tmp_path / "_build/html") == good


def test_the_users_own_kernel_is_not_used(tiny, tmp_path):
    spec = {"argv": ["false"], "language": "python", "display_name": "Broken"}
    storage.write_whole(tmp_path / "jupyter/kernels/python3/kernel.json", json.dumps(spec).encode())
    run = tiny(JUPYTER_PATH=str(tmp_path / "jupyter"), JUPYTER_PREFER_ENV_PATH="0")
    assert finish(run)[0] == 0


def test_a_folder_of_someone_elses_is_not_replaced(cli, tmp_path):
    storage.write_whole(tmp_path / "html/thesis.html", b"mine")
    done = cli("build", "--out", tmp_path)
    assert (done.status, "srslib did not make this folder" in done.err) == (2, True)
    assert (tmp_path / "html/thesis.html").read_bytes() == b"mine"


def test_a_swap_that_was_killed_halfway_is_undone(tmp_path):
    storage.write_whole(tmp_path / ".html.previous/index.html", b"good")
    folders.recover(tmp_path / "html")
    assert contents(tmp_path) == {tmp_path / "html/index.html": b"good"}


def one_cell(path, code, **metadata):
    kernel = {"name": "python3", "language": "python", "display_name": "Python"}
    cells = [nbformat.v4.new_code_cell(code, metadata=metadata)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return Notebook(path)


def test_a_notebook_reruns_only_for_a_record_that_it_reads(tmp_path, capsys):
    book = [one_cell(tmp_path / "reader.ipynb", "record_path = None", tags=["parameters"])]
    record = tmp_path / "record.json"
    original = (ROOT / "data/srs-benchmark.json").read_bytes()
    runs = []
    for content, other in ((original, "a"), (original, "b"), (original + b"\n", "b")):
        record.write_bytes(content)
        notebooks.run(book, {"record_path": record, "later_path": other}, tmp_path / "store")
        runs.append("1 run" in capsys.readouterr().err)
    assert runs == [True, False, True]


def test_a_notebook_inherits_no_name_from_the_one_before(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "WORKERS", 1)
    book = [
        one_cell(tmp_path / "first.ipynb", "left = 1"),
        one_cell(tmp_path / "second.ipynb", "left"),
    ]
    with pytest.raises(BuildError, match=r"(?s)second\.ipynb failed.*NameError"):
        notebooks.run(book, {}, tmp_path / "store")


def test_history_is_not_ignored_beside_a_record_that_has_none(cli, bench, tmp_path):
    storage.save(bench.record(), tmp_path / "record.json")
    done = cli("build", "--record", tmp_path / "record.json", "--history", "--out", tmp_path)
    assert (done.status, "record.json: this record has no history" in done.err) == (2, True)
