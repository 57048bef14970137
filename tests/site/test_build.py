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

FIGURE = """
from srslib.book import Basis, Chapter, say
chapter = Chapter("figures", globals())
say("It is {half}.", half=chapter.figure("a.b", "A half", 0.5, Basis("derived")))
"""
KERNEL = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python"}}


def notebook(path, code, text="# Tiny"):
    v4 = nbformat.v4
    parameters = v4.new_code_cell("later_path = None", id="b", metadata={"tags": ["parameters"]})
    cells = [v4.new_markdown_cell(text, id="a"), parameters, v4.new_code_cell(code, id="c")]
    nbformat.write(v4.new_notebook(cells=cells, metadata=KERNEL), path)
    return path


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

    def start(code="", text="", value=0.5, **environment):
        code += FIGURE.replace("0.5", str(value))
        notebook(home / "book/figures.ipynb", code, f"# Tiny\n{text}")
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
    status, said = finish(tiny(code="from srslib.book import say; say('{misspelt}')"))
    assert (status, "figures.ipynb failed" in said, "misspelt" in said) == (3, True, True)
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


def test_a_notebook_reruns_only_for_an_input_that_it_takes(tmp_path, capsys):
    book, record = [Notebook(notebook(tmp_path / "one.ipynb", "pass"))], tmp_path / "record.json"
    runs = []
    for content, other in (("1", "a"), ("1", "b"), ("2", "b")):
        record.write_text(content)
        notebooks.run(book, {"later_path": record, "sm17_path": other}, tmp_path / "store")
        runs.append("1 run" in capsys.readouterr().err)
    assert runs == [True, False, True]


def test_an_edit_reruns_its_notebook_and_those_that_read_its_figures(tiny, tmp_path):
    home = tmp_path / "project"
    toc = json.loads((home / "_toc.yml").read_text())
    for name, code in {
        "reader": 'chapter.read("figures"); say("Read: {x:.3f}", x=chapter["a.b"].value)',
        "bystander": "",
    }.items():
        opening = f'from srslib.book import Chapter, say\nchapter = Chapter("{name}", globals())\n'
        notebook(home / f"book/{name}.ipynb", opening + code)
        toc["parts"][0]["chapters"].append({"file": f"book/{name}"})
    (home / "_toc.yml").write_text(json.dumps(toc))
    assert "Notebooks: 3 run" in finish(tiny())[1]
    said = finish(tiny(value=0.25))[1]
    assert ("Notebooks: 2 run" in said, "bystander" in said) == (True, False)
    html = tmp_path / "_build/html"
    assert "Read: 0.250" in (html / "book/reader.html").read_text(encoding="utf-8")
    figure = json.loads((html / "figures.json").read_bytes())[0]
    page, _, anchor = figure["cell"].partition("#")
    assert (figure["id"], figure["value"]) == ("a.b", 0.25)
    assert f'id="{anchor}"' in (html / page).read_text(encoding="utf-8")


def test_a_notebook_inherits_no_name_from_the_one_before(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "WORKERS", 1)
    code = {"first": "left = 1", "second": "left"}
    book = [Notebook(notebook(tmp_path / f"{name}.ipynb", code[name])) for name in code]
    with pytest.raises(BuildError, match=r"(?s)second\.ipynb failed.*NameError"):
        notebooks.run(book, {}, tmp_path / "store")


def test_history_is_not_ignored_beside_a_record_that_has_none(cli, bench, tmp_path):
    storage.save(bench.record(), tmp_path / "record.json")
    done = cli("build", "--record", tmp_path / "record.json", "--history", "--out", tmp_path)
    assert (done.status, "record.json: this record has no history" in done.err) == (2, True)
