"""Find the result file that a person means by a name, a row's label or a path."""

from difflib import get_close_matches
from pathlib import Path, PurePosixPath

from srslib.audit.check import check_means, read_tables
from srslib.audit.files import ResultFile, load_files
from srslib.audit.naming import Names
from srslib.errors import InputError
from srslib.sources.git import blob_id
from srslib.sources.limits import check_size
from srslib.sources.readme import key
from srslib.sources.results import read_results
from srslib.sources.snapshot import Snapshot

NamedFile = tuple[str, ResultFile]


def find_pair(
    first: str, second: str, snapshot: Snapshot | None, names: Names
) -> tuple[NamedFile, NamedFile]:
    """Two files to compare.

    A label means its row in the cohort of the other file. If both are labels of both cohorts,
    they mean the rows without same-day reviews.
    """
    seconds = _meanings(second, snapshot, names)
    pairs = [(a, b) for a in _meanings(first, snapshot, names) for b in seconds]
    a, b = next(((a, b) for a, b in pairs if a[1].results.same_cohort(b[1].results)), pairs[0])
    # Two runs of one model have one name, and only what was typed tells them apart.
    return ((first, a[1]), (second, b[1])) if a[0] == b[0] else (a, b)


def _meanings(wanted: str, snapshot: Snapshot | None, names: Names) -> list[NamedFile]:
    paths = {PurePosixPath(path).stem: path for path in snapshot.results} if snapshot else {}
    on_disk = Path(wanted).expanduser()
    if wanted not in paths and on_disk.is_file():
        check_size(wanted, on_disk.stat().st_size)
        return [(on_disk.name.removesuffix(".jsonl"), _parse(wanted, on_disk.read_bytes()))]
    if snapshot is None:
        raise InputError(f"{wanted}: no such file. A name or a label needs --source or --commit.")
    name = wanted.removeprefix("result/").removesuffix(".jsonl")
    meant = [name] if name in paths else _labelled(name, snapshot, names, list(paths))
    if not meant:
        near = get_close_matches(name, paths)
        raise InputError(
            f"{wanted}: not a file, and not the name or label of a result in "
            f"{snapshot.provenance.source}" + (f". Did you mean {', '.join(near)}?" if near else "")
        )
    contents = dict(snapshot.read(paths[name] for name in meant))
    return [(name, _parse(paths[name], contents[paths[name]])) for name in meant]


def _labelled(label: str, snapshot: Snapshot, names: Names, files: list[str]) -> list[str]:
    """The label's file in each cohort. Where the rules leave a doubt, the README's row decides."""
    by_cohort = [names.candidates(label, same_day, files) for same_day in (False, True)]
    by_rule = [name for candidates in by_cohort for name in candidates]
    if max(map(len, by_cohort)) == 1:
        return by_rule
    cells = check_means(read_tables(snapshot), load_files(snapshot), names).cells
    by_row = [cell.file for cell in cells if cell.file and key(cell.model) == key(label)]
    return list(dict.fromkeys(by_row + by_rule))


def _parse(path: str, content: bytes) -> ResultFile:
    return ResultFile(blob_id(content), read_results(path, content))
