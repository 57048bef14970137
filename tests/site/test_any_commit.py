"""The whole book builds, and says what is true, whatever the source holds."""

import json
import os
import shutil
import subprocess
import sys

import nbformat

import srslib
from srslib import storage
from tests.conftest import Page
from tests.site.pages import (
    assert_reproduced,
    browser_faults,
    figures_of,
    opened,
    prose,
    soup,
    static_faults,
)
from tests.synthetic import Synthetic, as_the_post_says


def assert_sound(browser, site, labels=()):
    assert [*static_faults(site, labels), *browser_faults(browser, site)] == []
    assert_reproduced(site, "rows")


def run_alone(notebook, folder):
    """The prose of a downloaded notebook, run as its reader would, with an empty cache."""
    shutil.copy(notebook, folder)
    settings = {"SRSLIB_CACHE": str(folder / "cache"), "JUPYTER_PREFER_ENV_PATH": "1"}
    command = [sys.executable, "-m", "papermill", notebook.name, "out.ipynb"]
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)
    cells = nbformat.read(folder / "out.ipynb", as_version=4).cells
    outputs = (output.get("data", {}) for cell in cells for output in cell.get("outputs", []))
    return "".join(output.get("text/markdown", "") for output in outputs)


def test_the_first_commit_against_a_later_baseline(build, browser, bundle, tmp_path):
    site = build("--source", bundle, "--commit", "c4a0ba7", "--history", "--baseline", "9467938")
    assert "All 144 cells in its tables come out as printed" in prose(site, "index")
    assert "stored tables" not in prose(site, "rows")
    assert "No cell that we could check differed" in prose(site, "history")
    assert all(
        words in prose(site, "changes")
        for words in ("25 means of per-user scores moved", "backwards in time")
    )
    assert_sound(browser, site)
    alone = run_alone(site / "notebooks/aggregation.ipynb", tmp_path)
    links = soup(site / "book/aggregation.html").select("div.answer a.figure-link")
    assert links
    assert all(f'{link["href"]}">{link.text}<' in alone for link in links)
    assert ("c4a0ba7" in alone, "3993541" in alone) == (True, False)


def test_the_middle_of_a_stale_spell(bundle, tmp_path):
    storage.save(srslib.load(bundle, "9467938").record, record := tmp_path / "record.json")
    assert "17 differ" in Page("rows", record_path=record).text
    assert "17 differ" in Page("rows", source=bundle, commit="9467938", record_path=record).text
    assert "Not in this run" in Page("history", record_path=record).text


def test_the_tables_of_2026(build, browser, tables_2026):
    site = build("--source", tables_2026)
    assert "Of the 174 cells in its tables, 54 come out as printed" in prose(site, "index")
    assert "0.722" in prose(site, "sm2")
    assert_sound(browser, site)


def test_a_commit_with_the_files_that_the_post_had(build, browser, tmp_path):
    site = build("--source", as_the_post_says(tmp_path / "synthetic").folder)
    assert figures_of(site)["result.sm2.mbe.mean"] == "−0.08740"
    assert "Not in this run" not in prose(site, "fitting")
    assert_sound(browser, site)


def test_two_models_twenty_users_no_sm2_and_hostile_labels(build, browser, tmp_path):
    bench = Synthetic(tmp_path / "synthetic", users=20)
    labels = ["<script>alert(1)</script>", "=1+1 {{ 7*7 }} $x$ :ref:'a'"]
    names = ["scriptalert1script", "=1+1 7*7 x ref a"]
    for name, level in zip(names, (0.3, 0.4), strict=True):
        bench.model(name, level)
    bench.readme(dict(zip(labels, names, strict=True)))
    bench.edit("| 0.4000±", "| 0.4100±")
    bench.edit("| 0.3000±", "| 0.3100±")
    log = tmp_path / "<b>mine.csv"
    rows = (f"{n % 2},2024-01-{n:02}T12:00Z,3\n" for n in range(1, 12))
    log.write_text("card_id,review_time,review_rating\n" + "".join(rows))
    site = build("--source", bench.folder, "--reviews", log)
    assert build.printed.endswith("book/schedulers.html\n")
    assert "no result file of SM-2" in prose(site, "sm2")
    assert "Your log cannot say" in prose(site, "schedulers")
    assert "py-fsrs" not in prose(site, "schedulers")
    assert json.loads((site / "records/review-log.json").read_bytes())["entries"] == 11
    assert_reproduced(site, "schedulers")
    assert_sound(browser, site, labels)
    for name in ("rows", "who-wins"):
        with opened(browser, (site / f"book/{name}.html").as_uri()) as page:
            assert all(label in page.inner_text("article") for label in labels)


def test_files_that_are_all_of_another_dataset(build, browser, bench):
    for name in list(bench.columns):
        bench.model(name, 0.5, sizes=bench.sizes[:1] + len(name))
    site = build("--source", bench.folder)
    assert "Of the 18 cells in its tables, 18 could not be checked" in prose(site, "index")
    assert "another dataset" in prose(site, "rows")
    assert_sound(browser, site)
