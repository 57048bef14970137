"""Score a dataset's users, and write a result file for each model."""

from collections.abc import Iterable
from concurrent.futures import BrokenExecutor, Executor, as_completed
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from srslib import __version__, storage
from srslib.errors import InputError
from srslib.rescore import workers
from srslib.rescore.dataset import choose, user_files
from srslib.rescore.journal import Entry, Journal, open_journal
from srslib.rescore.lines import result_lines
from srslib.reviews.forecasting import Learner
from srslib.reviews.table import read_user
from srslib.schedulers.named import MODELS


@dataclass(frozen=True)
class Rescored:
    """What became of the users that a run was asked for."""

    files: dict[str, Path]
    """Each model's result file. There is none if no user could be read."""
    scored: list[int]
    too_few: list[int]
    """The users with under six reviews left to score, who get no line."""
    damaged: dict[int, str]
    """For each user whose file cannot be used, its path and the cause."""
    resumed: int
    """How many users an earlier run had finished."""


class _UserFile(NamedTuple):
    user: int
    path: Path
    size: int
    stamp: str

    @classmethod
    def at(cls, user: int, path: Path) -> "_UserFile":
        try:
            status = path.stat()
        except OSError:  # Reading it will say why.
            return cls(user, path, 1, "")
        stamp = f"{__version__} {status.st_size} {status.st_mtime_ns}"
        return cls(user, path, max(status.st_size, 1), stamp)


def rescore(
    dataset: str | Path,
    models: str | Iterable[str],
    out: str | Path,
    *,
    users: str | Iterable[int] | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Rescored:
    """Write ``out/NAME.jsonl`` for each model, from the benchmark's raw reviews.

    A user whom an earlier run into ``out`` finished is not scored again, and stays in the files.
    A damaged user is returned in ``damaged``. Other bad input raises ``srslib.InputError``.

    Parameters
    ----------
    dataset : path
        The folder that holds ``revlogs/user_id=N/data.parquet``.
    models : names
        Any of ``SM2``, ``SM2-short``, ``AVG``, ``MOVING-AVG``, ``FSRS-5-dry-run``,
        ``FSRS-6-default``, ``Anki-dry-run`` and ``Anki-default``.
    out : path
        The folder to write to.
    users : str or numbers, optional
        Such as ``"1-100"``, ``"sample:100"`` or ``[3, 7]``. The default is all.
    executor : concurrent.futures.Executor, optional
        It gets one task a user, and is left running. Its workers must see the dataset at the
        same path. The default is a process for each core, so a script must make the call
        under ``if __name__ == "__main__":``.
    progress : bool
        Whether to show progress and the time left on stderr.
    """
    names, out = _model_names(models), Path(out)
    paths = user_files(Path(dataset))
    wanted = users if users is None or isinstance(users, str) else ",".join(map(str, users))
    chosen = choose(list(paths), wanted)
    files = {user: _UserFile.at(user, path.absolute()) for user, path in paths.items()}
    targets = {name: out / f"{name}.jsonl" for name in names}

    with open_journal(out) as journal:
        for name, target in targets.items():
            if target.exists() and name not in journal.models:
                raise InputError(
                    f"{target}: rescore did not write this file, and will not replace it. "
                    "Move it, or write to another folder."
                )
        tasks = {
            files[user]: lacking
            for user in chosen
            if (lacking := [n for n in names if journal.line(n, user, files[user].stamp) is None])
        }
        jobs = min(workers.cores(), len(tasks))
        with nullcontext(executor) if executor else workers.pool(jobs) as runner:
            damaged = _run(tasks, runner, journal, progress)
        journal.tidy()
        if len(damaged) == len(chosen):
            targets = {}
        for name, target in targets.items():
            lines = (journal.line(name, user, file.stamp) or "" for user, file in files.items())
            storage.write_whole(target, "".join(lines).encode())

    read = {u: journal.line(names[0], u, files[u].stamp) for u in chosen if u not in damaged}
    return Rescored(
        files=targets,
        scored=[user for user, line in read.items() if line],
        too_few=[user for user, line in read.items() if not line],
        damaged=damaged,
        resumed=len(chosen) - len(tasks),
    )


def _model_names(models: str | Iterable[str]) -> list[str]:
    names = list(dict.fromkeys([models] if isinstance(models, str) else models))
    unknown = [name for name in names if name not in MODELS]
    if unknown or not names:
        cause = f"cannot rescore {', '.join(unknown)}" if unknown else "no model was named"
        raise InputError(f"{cause}. The models that need no training are {', '.join(MODELS)}.")
    return names


def _run(
    tasks: dict[_UserFile, list[str]], executor: Executor, journal: Journal, progress: bool
) -> dict[int, str]:
    """Put each user in the journal as they finish, and return the damaged ones."""
    futures, damaged = {}, {}
    # Users differ a thousandfold in size, so the time left is judged by bytes.
    bar = tqdm(
        total=sum(file.size for file in tasks),
        desc="Rescoring",
        bar_format="{l_bar}{bar}| {remaining} left{postfix}",
        smoothing=0,
        mininterval=0.5,
        leave=False,
        disable=not (progress and tasks),
    )
    try:
        for file, models in tasks.items():
            futures[executor.submit(_score_user, file, models)] = file
        for finished, future in enumerate(as_completed(futures), 1):
            file, outcome = futures[future], future.result()
            if isinstance(outcome, str):
                damaged[file.user] = outcome
            else:
                journal.add(outcome)
            bar.set_postfix_str(f"{finished:,} of {len(tasks):,} users", refresh=False)
            bar.update(file.size)
    except BrokenExecutor as error:
        raise InputError(
            "a worker ended abruptly, perhaps for lack of memory. The finished users are kept: "
            "run again to resume, with fewer workers."
        ) from error
    finally:
        bar.close()
        for future in futures:
            if not future.done():
                future.cancel()
    return dict(sorted(damaged.items()))


def _score_user(file: _UserFile, models: list[str]) -> list[Entry] | str:
    """The user's entries, or what is wrong with their file."""
    try:
        reviews = Learner.of(read_user(file.path), "benchmark")
    except InputError as error:
        return str(error)
    lines = result_lines(file.user, reviews, {name: MODELS[name] for name in models})
    return [Entry(model, file.user, file.stamp, line) for model, line in lines.items()]
