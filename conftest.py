"""The tests' environment, and which of them share a process. With SRSLIB_NO_SKIPS a skip fails."""

import os
import tempfile

import pytest


def pytest_configure(config):
    """The workers and the notebooks' kernels inherit this, and so share one fresh cache."""
    if not hasattr(config, "workerinput"):
        cache = tempfile.TemporaryDirectory(prefix="srslib-cache")
        config.add_cleanup(cache.cleanup)
        os.environ["SRSLIB_CACHE"] = cache.name
        os.environ["SRSLIB_BUILDING"] = "1"  # so that the notebooks draw no pictures
        os.environ["GIT_ALLOW_PROTOCOL"] = "file"
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers already share out the cores


def _strict(report):
    if report.skipped and os.environ.get("SRSLIB_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _strict((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _strict((yield))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share its fixtures or its kernel, and the site's tests share their builds."""
    for item in items:
        in_site = item.nodeid.startswith("tests/site/")
        shares_builds = in_site and item.path.stem not in ("test_any_commit", "test_build")
        item.add_marker(pytest.mark.xdist_group("site" if shares_builds else item.path.stem))
        if in_site or item.path.suffix == ".ipynb" or item.path.parent.name == "chapters":
            item.add_marker(pytest.mark.slow)
    # The longest groups go first, so that the workers end together.
    items.sort(
        key=lambda item: not item.nodeid.startswith("tests/site/") or item.path.stem == "test_build"
    )
