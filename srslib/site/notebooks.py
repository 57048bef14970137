"""Run notebooks side by side, and none whose inputs are unchanged."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

import msgspec
import nbformat
import papermill

from srslib.audit.cache import code_key
from srslib.citing import chapters
from srslib.citing.chapters import Findings, Notebook, Parameters
from srslib.errors import BuildError, InputError
from srslib.site.kernel import SIDE_BY_SIDE, Kernels
from srslib.storage import write_whole

WORKERS = min(os.cpu_count() or 1, 8) if SIDE_BY_SIDE else 1


class Run(NamedTuple):
    executed: Path
    findings: Findings


def run(notebooks: Sequence[Notebook], parameters: Parameters, store: Path) -> dict[str, Run]:
    """Give each notebook the parameters that it declares, once those that it reads have run.

    ``store`` keeps the latest run of each, named for everything that went into it.
    """
    by_name = {notebook.name: notebook for notebook in notebooks}
    order = TopologicalSorter({n: by_name.keys() & set(by_name[n].reads) for n in by_name})
    try:
        order.prepare()
    except CycleError as error:
        raise BuildError(f"these chapters read each other: {', '.join(error.args[1])}") from error
    runs: dict[str, Run] = {}
    jobs: dict[Future[tuple[Run, float | None]], str] = {}
    reruns = 0
    # The system's temporary folder, because a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="srslib") as folder:
        scratch = Path(folder)
        kernels, pool = Kernels(scratch), ThreadPoolExecutor(WORKERS)
        try:
            while order.is_active():
                for name in order.get_ready():
                    job = pool.submit(_run, by_name[name], parameters, store, scratch, kernels)
                    jobs[job] = name
                for job in wait(jobs, return_when=FIRST_COMPLETED).done:
                    name = jobs.pop(job)
                    runs[name], seconds = job.result()
                    order.done(name)
                    if seconds is not None:
                        reruns += 1
                        _progress(f"  [{len(runs)}/{len(by_name)}] {name} ({seconds:.0f} s)")
        finally:
            kernels.stop()
            pool.shutdown(cancel_futures=True)
    _progress(f"Notebooks: {reruns} run, {len(runs) - reruns} unchanged")
    return {name: runs[name] for name in by_name}


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _run(
    notebook: Notebook, parameters: Parameters, store: Path, scratch: Path, kernels: Kernels
) -> tuple[Run, float | None]:
    """The run, and the seconds that it took unless it was kept. Its findings go to ``scratch``."""
    given = notebook.given(parameters)
    content = hashlib.sha256(notebook.path.read_bytes()).hexdigest()
    key = code_key(content, notebook.digest, chapters.identity(given))[:20]
    executed, kept = (store / f"{notebook.name}.{key}.{kind}" for kind in ("ipynb", "json"))
    handed, seconds = scratch / f"{notebook.name}.json", None
    if findings := _kept(executed, kept):
        shutil.copyfile(kept, handed)
    else:
        start = time.monotonic()
        page = _execute(notebook, given, kernels)
        for old in store.glob(f"{notebook.name}.*"):
            old.unlink()
        write_whole(kept, handed.read_bytes())
        write_whole(executed, page)
        findings, seconds = chapters.read(kept), time.monotonic() - start
    return Run(executed, findings or Findings(notebook.name)), seconds


def _kept(executed: Path, findings: Path) -> Findings | None:
    try:
        nbformat.read(executed, as_version=4)
        return chapters.read(findings)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def _execute(notebook: Notebook, parameters: Parameters, kernels: Kernels) -> bytes:
    page = nbformat.read(notebook.path, as_version=4)
    last = (
        "from srslib.citing.chapters import hand_over\n"
        f"hand_over(globals(), {str(notebook.path.absolute())!r})\n"
        "%reset -f"  # the kernel goes on to the next notebook
    )
    page.cells.append(nbformat.v4.new_code_cell(last))
    try:
        page = papermill.execute_notebook(
            page,
            None,
            parameters={n: str(v) if isinstance(v, Path) else v for n, v in parameters.items()},
            kernel_name="python3",
            language="python",
            progress_bar=False,
            start_timeout=300,
            km=kernels.of_this_thread(),
        )
    except (papermill.PapermillExecutionError, RuntimeError) as error:
        if getattr(error, "ename", None) == InputError.__name__:
            raise InputError(error.evalue) from error  # type: ignore[union-attr]
        raise BuildError(f"{notebook.path.name} failed: {error}") from error
    page.cells.pop()
    return nbformat.writes(page).encode()
