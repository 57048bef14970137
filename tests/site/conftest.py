import shutil
import subprocess
import sys

import pytest

from tests.conftest import SM17_COMMIT


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Run ``srslib build`` into one folder, so that a notebook reruns only if its inputs change."""
    out = tmp_path_factory.mktemp("out")

    def run(*options, command=("-m", "srslib", "build", "--out", out), env=None):
        words = [sys.executable, *command, *options]
        done = subprocess.run(words, capture_output=True, text=True, cwd=out, env=env)
        assert done.returncode == 0, done.stderr
        run.progress, run.printed = done.stderr, done.stdout
        return shutil.copytree(out / "html", tmp_path_factory.mktemp("site") / "html")

    run.out = out
    return run


@pytest.fixture(scope="session")
def site(build):
    """The book from the stored records."""
    site = build()
    build()
    assert "Notebooks: 0 to run" in build.progress, "a rebuild must rerun no notebook"
    return site


@pytest.fixture(scope="session")
def sourced_site(build, bundle, shared):
    """The book from the real sources, as it is published."""
    return build(
        *("--source", bundle, "--project-url", "https://example.org/audit"),
        *("--sm17-source", shared / "data/fsrs-vs-sm17", "--sm17-copy-of", SM17_COMMIT),
    )


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on the PATH (see docs/testing.md)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
