"""The README's tables as its result files give them: recomputed, sorted and marked."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from srslib.audit.naming import Names
from srslib.audit.record import Check, File
from srslib.errors import InputError
from srslib.sources import readme
from srslib.sources.printed import in_upstream_format, prints_one_fewer


@dataclass
class Entry:
    """A cell as it is to be printed. ``value`` is its mean before rounding."""

    mean: str | None = None
    half_width: str | None = None
    value: float | None = None
    best: bool = False


@dataclass
class Model:
    label: str
    file: str | None
    """None where no file can stand behind the row. Its numbers are then the README's."""
    entries: dict[str, Entry]
    row: readme.Row | None
    """The README's row, for the columns that no file gives. None for a row that is added."""

    @property
    def best(self) -> bool:
        return any(entry.best for entry in self.entries.values())


@dataclass
class Ranking:
    table: readme.Table
    models: list[Model]


def rankings(
    tables: list[readme.Table], check: Check, names: Names, added: Mapping[str, str]
) -> list[Ranking]:
    """Each checked table. ``added`` gives more files, each with a label or an empty string."""
    new_files = [_whole_file(check, name) for name in added]
    file_at = {cell.line: check.file(cell.file) for cell in check.cells}
    checked = [table for table in tables if any(row.line in file_at for row in table.rows)]
    result = []
    for table, judged in zip(checked, check.tables, strict=True):
        models = []
        for row in table.rows:
            file = file_at.get(row.line)
            if file and file.cohort == judged.cohort and file.fit != "part":
                entries = _recompute(file, table, judged.weighting)
                models.append(Model(row.label, file.name, entries, row))
            else:
                models.append(Model(row.label, None, _as_printed(row), row))
        for file in new_files:
            if file.cohort == judged.cohort and all(m.file != file.name for m in models):
                label = added[file.name] or _label(file.name, table.same_day, names)
                entries = _recompute(file, table, judged.weighting)
                models.append(Model(label, file.name, entries, None))
        result.append(Ranking(table, _ranked(models, table.columns)))
    return result


def _whole_file(check: Check, name: str) -> File:
    file = check.file(name)
    if file is None:
        near = get_close_matches(name, [file.name for file in check.files])
        raise InputError(
            f"{check.provenance.source}: there is no readable result/{name}.jsonl"
            + (f". Did you mean {', '.join(near)}?" if near else "")
        )
    if file.fit == "part" or file.cohort not in {table.cohort for table in check.tables}:
        raise InputError(
            f"result/{name}.jsonl: its {file.users:,} users and {file.reviews:,} reviews are not "
            "those of any table. `srslib compare` can judge a partial run."
        )
    return file


def _label(name: str, same_day: bool, names: Names) -> str:
    """A label that leads the check back to the file, if its name gives one."""
    short = name.replace("-short-secs", "")
    return short if same_day and names.candidates(short, same_day, [name]) else name


def _as_printed(row: readme.Row) -> dict[str, Entry]:
    return {
        metric: Entry(cell.mean, cell.half_width, float(cell.mean)) if cell.mean else Entry()
        for metric, cell in row.cells.items()
    }


def _recompute(file: File, table: readme.Table, weighting: readme.Weighting) -> dict[str, Entry]:
    cells = (cell for row in table.rows for cell in row.cells.values())
    one_fewer = prints_one_fewer((cell.mean, cell.half_width) for cell in cells)
    entries = {column.metric: Entry() for column in table.columns}
    for metric in entries:
        if summary := file.metrics.get(metric):
            estimate = summary.by(weighting)
            text = in_upstream_format(estimate.value, estimate.half_width, one_fewer=one_fewer)
            mean, _, half_width = text.partition("±")
            entries[metric] = Entry(mean, half_width or None, estimate.value)
    return entries


def _ranked(models: list[Model], columns: list[readme.Column]) -> list[Model]:
    """Mark the best of each column, and sort by the first: log loss, where the table has it."""

    def badness(model: Model, column: readme.Column) -> float:
        value = model.entries[column.metric].value
        return math.inf if value is None else column.badness(value)

    for column in columns:
        least = min(badness(model, column) for model in models)
        for model in models:
            model.entries[column.metric].best = badness(model, column) == least < math.inf
    return sorted(models, key=lambda model: badness(model, columns[0]))
