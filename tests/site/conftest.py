import contextlib
import gc
import io
import shutil
from unittest import mock

import pytest

from srslib.cli import main
from srslib.site import notebooks
from tests.conftest import SM17_COMMIT


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Run ``srslib build`` into one folder, so that a notebook reruns only if its inputs change.

    It gets one kernel, since another worker has the other core.
    """

    def run(*options):
        printed, progress = io.StringIO(), io.StringIO()
        with (
            contextlib.redirect_stdout(printed),
            contextlib.redirect_stderr(progress),
            mock.patch.object(notebooks, "WORKERS", 1),
        ):
            status = main(["build", "--out", *map(str, (run.out, *options))])
        run.printed, run.progress = printed.getvalue(), progress.getvalue()
        assert status == 0, run.progress
        return shutil.copytree(run.out / "html", tmp_path_factory.mktemp("site") / "html")

    gc.freeze()  # or each collection walks all that the other tests imported
    run.out = tmp_path_factory.mktemp("out")
    return run


@pytest.fixture(scope="session")
def site(build):
    """The book from the stored records."""
    return build()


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

    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # the lighter
    if chromium is None:
        pytest.skip("needs chromium on the PATH (see docs/testing.md)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
