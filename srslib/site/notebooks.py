"""Run notebooks side by side, and none whose inputs are unchanged."""

import hashlib
import os
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import chain
from pathlib import Path

import nbformat
import papermill

from srslib.audit.cache import library_digest
from srslib.errors import BuildError
from srslib.site.kernel import SIDE_BY_SIDE, Kernels
from srslib.storage import write_whole

Parameters = Mapping[str, object]
WORKERS = min(os.cpu_count() or 1, 8) if SIDE_BY_SIDE else 1


def run(notebooks: Sequence[Path], parameters: Parameters, store: Path) -> dict[Path, Path]:
    """Give each notebook the parameters that it declares, and return its executed copy.

    ``store`` keeps the latest copy of each, named for everything that went into it.
    """
    store.mkdir(parents=True, exist_ok=True)
    library = library_digest()
    declared = {path: _declared(path, parameters) for path in notebooks}
    done = {
        path: store / f"{path.stem}.{_digest(library, path, *chain(*declared[path].items()))}.ipynb"
        for path in notebooks
    }
    due = [path for path in notebooks if not _is_whole(done[path])]
    # The pages of all topics go last, when the chapters have run their simulations.
    due.sort(key=lambda path: b"import catalogue" in path.read_bytes())
    _progress(f"Notebooks: {len(due)} to run, {len(notebooks) - len(due)} unchanged")
    # The system's temporary folder, because a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="srslib") as scratch:
        kernels = Kernels(Path(scratch))
        pool = ThreadPoolExecutor(WORKERS)
        try:
            jobs = {pool.submit(_execute, p, declared[p], done[p], kernels): p for p in due}
            for number, job in enumerate(as_completed(jobs), 1):
                _progress(f"  [{number}/{len(due)}] {jobs[job].stem} ({job.result():.0f} s)")
        finally:
            kernels.stop()
            pool.shutdown(cancel_futures=True)
    for path, kept in done.items():
        for old in set(store.glob(f"{path.stem}.*.ipynb")) - {kept}:
            old.unlink()
    return done


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _declared(path: Path, parameters: Parameters) -> Parameters:
    names = papermill.inspect_notebook(str(path))
    return {
        name: value for name, value in parameters.items() if name in names and value is not None
    }


def _digest(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        content = part.read_bytes() if isinstance(part, Path) else repr(part).encode()
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:20]


def _is_whole(executed: Path) -> bool:
    try:
        nbformat.read(executed, as_version=4)
    except (OSError, ValueError):
        return False
    return True


def _execute(path: Path, parameters: Parameters, target: Path, kernels: Kernels) -> float:
    start = time.monotonic()
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("%reset -f"))  # the kernel goes on to the next
    try:
        notebook = papermill.execute_notebook(
            notebook,
            None,
            parameters={n: str(v) if isinstance(v, Path) else v for n, v in parameters.items()},
            kernel_name="python3",
            language="python",
            progress_bar=False,
            start_timeout=300,
            km=kernels.of_this_thread(),
        )
    except (papermill.PapermillExecutionError, RuntimeError) as error:
        raise BuildError(f"{path.name} failed: {error}") from error
    notebook.cells.pop()
    write_whole(target, nbformat.writes(notebook).encode())
    return time.monotonic() - start
