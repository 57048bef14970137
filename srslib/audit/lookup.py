"""Find the result file that a person means by a name, a row's label or a path."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path, PurePosixPath

from srslib.audit.check import check_means, read_tables
from srslib.audit.files import LoadedFiles, ResultFile, load_files
from srslib.audit.naming import Names
from srslib.errors import InputError
from srslib.sources.git import blob_id
from srslib.sources.limits import check_size
from srslib.sources.results import read_results
from srslib.sources.snapshot import README, Snapshot
from srslib.spelling import key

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


def find_addition(
    request: str, files: LoadedFiles, snapshot: Snapshot
) -> tuple[str, ResultFile, str]:
    """The name, file and label that ``NAME[=LABEL]`` means. A name may hold ``=`` itself."""
    splits = [len(request), *(at for at in reversed(range(len(request))) if request[at] == "=")]
    for wanted, label in ((request[:at], request[at + 1 :]) for at in splits):
        if wanted not in files and (outside := _on_disk(wanted)):
            name, file = outside
            if name in files.unreadable or files.get(name, file).blob != file.blob:
                name = os.path.join(os.path.dirname(wanted) or ".", name)  # not to be its namesake
            return name, files.get(name, file), label
        if (name := _name(wanted)) in files.unreadable:
            raise InputError(files.unreadable[name])
        if name in files:
            return name, files[name], label
    raise _unknown(request.partition("=")[0], "name", files, snapshot)


def _meanings(wanted: str, snapshot: Snapshot | None, names: Names) -> list[NamedFile]:
    paths = {PurePosixPath(path).stem: path for path in snapshot.results} if snapshot else {}
    if wanted not in paths and (outside := _on_disk(wanted)):
        return [outside]
    if snapshot is None:
        raise InputError(f"{wanted}: no such file. A name or a label needs --source or --commit.")
    name = _name(wanted)
    meant = [name] if name in paths else _labelled(name, snapshot, names, list(paths))
    if not meant:
        raise _unknown(wanted, "name or label", paths, snapshot)
    contents = dict(snapshot.read(paths[name] for name in meant))
    return [(name, _parse(paths[name], contents[paths[name]])) for name in meant]


def _name(wanted: str) -> str:
    return wanted.removeprefix("result/").removesuffix(".jsonl")


def _on_disk(wanted: str) -> NamedFile | None:
    path = os.path.expanduser(wanted)
    if not os.path.isfile(path):
        return None
    check_size(wanted, os.path.getsize(path))
    return Path(path).name.removesuffix(".jsonl"), _parse(wanted, Path(path).read_bytes())


def _unknown(wanted: str, what: str, files: Iterable[str], snapshot: Snapshot) -> InputError:
    near = get_close_matches(_name(wanted), files)
    return InputError(
        f"{wanted}: not a file, and not the {what} of a result in {snapshot.provenance.source}"
        + (f". Did you mean {', '.join(near)}?" if near else "")
    )


def _labelled(label: str, snapshot: Snapshot, names: Names, files: list[str]) -> list[str]:
    """The label's file in each cohort. Where the rules leave a doubt, the README's row decides."""
    by_cohort = [names.candidates(label, same_day, files) for same_day in (False, True)]
    by_rule = [name for candidates in by_cohort for name in candidates]
    if max(map(len, by_cohort)) == 1 or README not in snapshot.blobs:
        return by_rule
    loaded = load_files(snapshot)
    cells = check_means(read_tables(snapshot, loaded.metrics), loaded, names).cells
    by_row = [cell.file for cell in cells if cell.file and key(cell.model) == key(label)]
    return list(dict.fromkeys(by_row + by_rule))


def _parse(path: str, content: bytes) -> ResultFile:
    return ResultFile(blob_id(content), read_results(path, content))
