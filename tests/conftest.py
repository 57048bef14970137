import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from srslib.citing import chapters
from srslib.citing.chapters import Notebook
from srslib.cli import main
from tests.synthetic import Synthetic

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
SM17_COMMIT = "bf05a10916e39f8ee71490be6308f7c2214f6246"


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which is not part of the project: see docs/testing.md."""
    folder = (ROOT / os.environ.get("SRSLIB_SHARED", "../shared")).resolve()
    if not (folder / "data").is_dir():
        pytest.skip("needs the real data: set SRSLIB_SHARED (see docs/testing.md)")
    return folder


@pytest.fixture(scope="session")
def bundle(shared):
    return str(shared / "data" / "srs-benchmark.bundle")


@pytest.fixture(scope="session")
def tables_2026(shared, bundle, tmp_path_factory):
    """The README of 2026 over the pinned commit's files."""
    folder = tmp_path_factory.mktemp("real") / "tables-2026"
    subprocess.run(["git", "clone", "-q", bundle, folder], check=True)
    shutil.rmtree(folder / ".git")
    shutil.copyfile(shared / "data" / "tables-2026.md", folder / "README.md")
    return folder


@pytest.fixture
def bench(tmp_path):
    """A synthetic benchmark of three models whose tables are right."""
    return Synthetic.standard(tmp_path / "bench")


@pytest.fixture
def cli(capsys):
    """Run a command in this process."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, json=lambda: json.loads(out))

    return run


class Page:
    """One run of a chapter in this process: its figures and verdicts by id, and what it shows."""

    def __init__(self, name, edits=(), **parameters):
        notebook = Notebook(ROOT / "book" / f"{name}.ipynb")
        for old, new in dict(edits).items():
            assert old in notebook.code, old
            notebook.cells = [(cell.replace(old, new), tag) for cell, tag in notebook.cells]
        findings, outputs = chapters.run(notebook, parameters)
        self.figures = {figure.id: figure for figure in findings.figures}
        self.claims = {claim.id: claim for claim in findings.claims}
        self.steps = findings.steps
        self.charts = [output for output in outputs if hasattr(output, "caption")]
        self.markup = " ".join(
            getattr(output, "caption", None) or output.data for output in outputs
        )
        plain = re.sub("<[^>]*>", "", re.sub("</t[dh]>|<br>", " ", self.markup))
        self.text = " ".join(html.unescape(plain).split())

    def verdict(self, claim_id):
        return self.claims[claim_id].verdict.value
