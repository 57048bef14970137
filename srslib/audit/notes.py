"""What a reader of the check should know, though it is no fault and fails nothing."""

from collections.abc import Iterable, Iterator

from srslib.audit.files import Files
from srslib.audit.pairing import PairedTable, fits
from srslib.audit.record import Cell
from srslib.sources.printed import like
from srslib.spelling import key


def choices_of_file(tables: list[PairedTable], files: Files) -> list[str]:
    """For each row that more than one file could stand behind, which was taken."""
    notes = []
    for paired in tables:
        for pair in (pair for pair in paired.pairs if len(pair.candidates) > 1):
            note = (
                f"{pair.row.label} could be {' or '.join(pair.candidates)}; {pair.file} was taken."
            )
            fitting = [
                name
                for name in pair.candidates
                if name in files and all(fits(pair.row, files[name], paired.weighting))
            ]
            if fitting and pair.file not in fitting:
                note += f" The row fits {fitting[0]}, so it may be out of date."
            notes.append(note)
    return list(dict.fromkeys(notes))


def rows_not_corrected(tables: list[PairedTable], cells: Iterable[Cell]) -> list[str]:
    wrong = {cell.line for cell in cells if "differs" in (cell.status, cell.half_width_status)}
    lines: dict[str, list[str]] = {}
    for pair in (pair for paired in tables for pair in paired.pairs):
        if pair.doubt and pair.row.line in wrong:
            lines.setdefault(pair.doubt, []).append(str(pair.row.line))
    return [
        f"No correction for line{'s' * (len(numbers) > 1)} {', '.join(numbers)}: {doubt}."
        for doubt, numbers in lines.items()
    ]


def missing_rows(tables: list[PairedTable]) -> Iterator[str]:
    """The models that one table has and another lacks."""
    for paired in tables:
        labels = {key(pair.row.label) for pair in paired.pairs}
        used = {pair.file for pair in paired.pairs if pair.file}
        missing = {
            key(pair.row.label): pair.row.label
            for other in tables
            for pair in other.pairs
            if key(pair.row.label) not in labels and pair.file not in used
        }
        if missing:
            models = "; ".join(missing.values())
            yield f"In another table, but not in {paired.table.heading!r}: {models}."


def lopsided_intervals(cells: Iterable[Cell]) -> Iterator[str]:
    for cell in cells:
        if cell.lopsided and cell.published_half_width:
            low, high = (like(end or 0, cell.published_half_width) for end in (cell.low, cell.high))
            yield (
                f"{cell.table}, {cell.model}, {cell.metric}: the interval is lopsided. It runs "
                f"from {low} to {high}, which {cell.printed} does not show."
            )
