"""The package works away from its checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.site.pages import browser_faults, prose, static_faults
from tests.synthetic import Synthetic

PARTS = (
    "srslib",
    "book",
    "data",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "_config.yml",
    "_toc.yml",
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A repository of the files as they stand."""
    copy = Synthetic(tmp_path_factory.mktemp("project"))
    for name in (*PARTS, ".gitignore"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(
            ROOT / name, copy.folder / name
        )
    copy.commit()
    return copy.folder


@pytest.fixture(scope="module")
def installed(project, tmp_path_factory):
    """Where the wheel was installed, and where the repository was."""
    home = tmp_path_factory.mktemp("installed")
    python("-m", "build", "--wheel", "--outdir", home, project)
    packages = {"wheel": next(home.glob("*.whl")), "git": f"git+{project.as_uri()}"}
    for route, package in packages.items():
        python(
            "-m", "pip", "install", "--no-deps", "--no-compile", "--target", home / route, package
        )
    return {route: home / route for route in packages}


def python(*words, **environment):
    done = subprocess.run(
        [sys.executable, "-P", *words], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_and_the_repository_install_the_same_files(installed):
    wheel, git = (
        {
            p.relative_to(home): p.read_bytes()
            for p in (home / "srslib").rglob("*")
            if p.is_file() and p.suffix != ".pyc"
        }
        for home in installed.values()
    )
    assert wheel == git


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_checks(installed, bench, route):
    target = {"PYTHONPATH": str(installed[route])}
    where = python("-c", "from srslib.storage import bundled; print(bundled('book'))", **target)
    assert where.startswith(target["PYTHONPATH"])
    script = installed[route] / "bin/srslib"
    assert "18 reproduced" in python(script, "check", "--source", bench.folder, **target)


# The command takes the benchmark's record alone, and here all three are wanted.
FROM_RECORDS = """
import sys
from pathlib import Path
from srslib.records import KINDS, load
from srslib.site.build import build
kinds = ("record", "sm17", "reviews")
build(Path(sys.argv[1]), {k: load(k, Path(sys.argv[2], KINDS[k].file)) for k in kinds}, {})
"""


def test_an_installed_copy_builds_the_released_records(installed, build, browser):
    environment = {"PYTHONPATH": str(installed["wheel"])}
    python("-c", FROM_RECORDS, build.out, ROOT / "tests/released/records", **environment)
    site = build.out / "html"
    assert "183 come out as printed" in prose(site, "index")
    assert [*static_faults(site), *browser_faults(browser, site)] == []
