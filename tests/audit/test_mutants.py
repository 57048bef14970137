"""One wrong cell, and any one other edit: the check never passes in silence."""

import random
import re

import numpy as np
import pytest

from srslib import InputError
from srslib.audit.baseline import news
from srslib.audit.gate import reasons_to_fail

MUTANTS = 300
"""For each test and benchmark. docs/check.md gives the total."""
SEED = 10
INSERTS = [*"|\\`*_~<>#-:.,[]$ \tx\n", "\n\n", "<!--", "```", "    ", "<sup>", "&nbsp;", "\u200b"]
LINES = ["", "<!-- note -->", "<!--", "```", "---", "===", "<details>", "Text.", "### Notes", "| |"]
HEADINGS = ["Unweigted", "Weighted", "Unweighted", "With same-day reviews", "Median", "Parameters"]
WORDS = ["Method", "Parameters", "Log Loss (mean)", "AUC", "AVG", "FSRS-5", "Unknown", "N/A", ""]


def edit_a_character(lines, row, rng):
    index = rng.choice([row, rng.randrange(len(lines))])
    at, (text, cut) = rng.randint(0, len(lines[index])), rng.choice([("", 1), (None, 0), (None, 1)])
    text = rng.choice(INSERTS) if text is None else text
    lines[index] = lines[index][:at] + text + lines[index][at + cut :]


def edit_a_line(lines, row, rng):
    index = rng.choice([i for i in range(len(lines)) if i != row])
    lines[index : index + 1] = rng.choice(
        [[], [lines[index]] * 2, [rng.choice(LINES), lines[index]]]
    )


def move_a_line(lines, row, rng):
    line = lines.pop(rng.choice([row, rng.randrange(len(lines))]))
    lines.insert(rng.randint(0, len(lines)), line)


def edit_a_cell(lines, row, rng):
    index = rng.choice([row, rng.choice([i for i, line in enumerate(lines) if "Model" in line])])
    cells = lines[index].split("|")
    cells[rng.randrange(1, len(cells) - 1)] = f" {rng.choice(WORDS)} "
    lines[index] = "|".join(cells)


def edit_a_heading(lines, row, rng):
    index = rng.choice([i for i, line in enumerate(lines) if line.startswith("#")])
    lines[index] = f"### {rng.choice(HEADINGS)}"


def edit_the_totals(lines, row, rng):
    noun = rng.choice(["users", "reviews", "Total"])
    lines[:] = [line.replace(": ", ": 1") if noun in line else line for line in lines]


def drop_a_column(lines, row, rng):
    column = rng.randint(1, 5)
    lines[:] = ["|".join(c for i, c in enumerate(line.split("|")) if i != column) for line in lines]


def restyle_the_rows(lines, row, rng):
    style = rng.choice(
        [
            lambda line: "<tr><td>" + line.strip("|").replace("|", "</td><td>") + "</td></tr>",
            lambda line: line.strip("| ").replace(" | ", ","),
            lambda line: line.replace("|", " "),
            lambda line: f"<!-- {line} -->",
            lambda line: f"    {line}",
        ]
    )
    every = rng.random() < 0.5
    lines[:] = [style(x) if i == row or (every and "|" in x) else x for i, x in enumerate(lines)]


README_EDITS = [
    *[edit_a_character] * 4,
    *(edit_a_line, move_a_line, edit_a_cell, edit_a_heading),
    *(edit_the_totals, drop_a_column, restyle_the_rows),
]
FILE_EDITS = [
    lambda bench, name: bench.path(name).unlink(),
    lambda bench, name: bench.path(name).rename(bench.path("Renamed")),
    lambda bench, name: bench.path(name).rename(bench.path(f"{name}-short")),
    lambda bench, name: bench.path(name).write_text(""),
    lambda bench, name: bench.path(name).write_text("{"),
    lambda bench, name: bench.edit_users(name, lambda users: users[:-1]),
    lambda bench, name: bench.edit_users(name, lambda users: [*users, users[0] | {"user": 99}]),
    lambda bench, name: bench.edit_users(name, lambda users: [u | {"size": 5} for u in users]),
    lambda bench, name: bench.edit_users(name, lambda users: [u | {"metrics": {}} for u in users]),
    lambda bench, name: bench.edit_users(name, lambda us: [us[0] | {"metrics": {}}, *us[1:]]),
    lambda bench, name: bench.model(f"{name}-short", sizes=np.full(9, 9)),
]


def with_no_spread(bench):
    bench.text = re.sub(r"±[\d.]+", "", bench.text)


def with_faults_of_its_own(bench):
    """No ±, a row with no file, and an outdated file beside the one that is read."""
    bench.path("FSRS-5").rename(bench.path("FSRS-5-short"))
    bench.model("FSRS-5", 0.38)
    bench.text = re.sub(r"±[\d.]+", "", bench.text) + "| Lost | 0 | 0.5000 | 0.1500 | 0.6000 |\n"


def in_the_2026_layout(bench):
    bench.model("AVG-short-secs", 0.5, sizes=bench.sizes[:30] * 2)
    table = bench.table({"AVG": "AVG-short-secs"})
    tail = f"\n### With same-day reviews\n\nTotal number of users: 30.\n\n{table}\n"
    bench.readme({"FSRS-5": "FSRS-5", "SM-2": "SM2"}, {"Without same-day reviews": False}, tail)


def passes(bench, baseline):
    try:
        current = bench.check()
    except InputError:
        return False
    return not reasons_to_fail(current, news(baseline, current))


def passes_in_silence(bench, wrong):
    """With no option, a wrong number may pass only where the report says that it did not look."""
    try:
        current = bench.check()
    except InputError:
        return False
    no_file = any(wrong in cell.printed and cell.file is None for cell in current.cells)
    unjudged = len(current.unjudged_columns) > 1 or bench.text.count("Parameters") > 2
    return not (reasons_to_fail(current, None) or no_file or (unjudged and "±" not in bench.text))


def mutants(bench, cells):
    """Put each mutant in the benchmark's folder in turn, and yield its wrong number."""
    right, rng = bench.text, random.Random(SEED)
    files = {path: path.read_bytes() for path in bench.folder.glob("result/*")}
    for _ in range(MUTANTS):
        cell, lines = rng.choice(cells), right.splitlines()
        row, wrong = cell.line - 1, f"{float(cell.published) + 0.0123:.4f}"
        lines[row] = lines[row].replace(cell.published, wrong, 1)
        edits_a_file = cell.file and rng.random() < 0.15
        if edits_a_file:
            rng.choice(FILE_EDITS)(bench, cell.file)
        else:
            rng.choice(README_EDITS)(lines, row, rng)
        bench.text = "\n".join(lines)
        yield wrong
        if edits_a_file:
            for path in bench.folder.glob("result/*"):
                path.unlink()
            for path, content in files.items():
                path.write_bytes(content)


@pytest.mark.slow
@pytest.mark.parametrize("prepare", [lambda _: None, with_faults_of_its_own, in_the_2026_layout])
def test_no_other_edit_hides_a_wrong_cell_from_the_baseline(bench, prepare):
    prepare(bench)
    baseline = bench.check()
    assert passes(bench, baseline)
    for wrong in mutants(bench, baseline.cells):
        assert not passes(bench, baseline), f"{wrong}\n{bench.text}"


@pytest.mark.slow
@pytest.mark.parametrize("prepare", [lambda _: None, with_no_spread, in_the_2026_layout])
def test_no_other_edit_hides_a_wrong_cell_from_a_run_with_no_option(bench, prepare):
    prepare(bench)
    right = bench.check()
    assert not reasons_to_fail(right, None)
    for wrong in mutants(bench, right.cells):
        if wrong in bench.text:  # the other edit may have deleted it
            assert not passes_in_silence(bench, wrong), f"{wrong}\n{bench.text}"
