import json
import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from hypothesis import HealthCheck, settings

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


@pytest.fixture
def run_chapter(monkeypatch):
    """Run a chapter's code in this process, which is quick, and return its prose."""

    def prose(chapter, **parameters):
        said, names = [], {}
        monkeypatch.setattr("srslib.book.text.display", lambda text: said.append(text.data))
        for cell in nbformat.read(ROOT / "book" / f"{chapter}.ipynb", as_version=4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
            if "parameters" in cell.metadata.get("tags", []):
                names |= parameters
        return " ".join(" ".join(said).replace("\\", "").split())

    return prose
