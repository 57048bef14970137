"""Score a dataset's users, and write a result file for each model."""

import re
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import Path

from srslib.errors import InputError
from srslib.rescore import workers
from srslib.rescore.dataset import User, UserReviews, choose, open_dataset
from srslib.rescore.fingerprint import can_be_sent, fingerprint, loaded_code
from srslib.rescore.journal import Entry, Journal, Recipe, open_journal
from srslib.rescore.tasks import Entrant, Tasks, run_tasks
from srslib.reviews.filters import FILTERS, Filters, chosen_filters
from srslib.reviews.table import zone_of
from srslib.schedulers.base import Model, is_ours
from srslib.schedulers.fsrs_fitted import optimiser_version
from srslib.schedulers.named import MODELS, OPTIMISED, Models, blamed_on_model, named, resolve


@dataclass(frozen=True)
class Rescored:
    """What became of the users that a run was asked for."""

    files: dict[str, Path]
    """Each model's result file. There is none if no user could be read."""
    scored: list[User]
    too_few: list[User]
    """The users with under six reviews left to score, who get no line."""
    damaged: dict[User, str]
    """For each user whose file cannot be used, its path and the cause."""
    resumed: int
    """How many users an earlier run had finished."""
    notes: list[str] = field(default_factory=list)
    """What was done for the files' other users, and what had to be interpreted to read a log."""


def rescore(
    dataset: str | Path,
    models: Models,
    out: str | Path,
    *,
    users: str | Iterable[User] | None = None,
    filters: Filters = "benchmark",
    timezone: str | tzinfo | None = None,
    day_start: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Rescored:
    """Write ``out/NAME.jsonl`` for each model, in the benchmark's format, from raw reviews.

    A user whom an earlier run into ``out`` finished stays in the files, and is scored again only
    if their reviews or the model's code have changed. A damaged user is returned in ``damaged``.
    Other bad input raises ``srslib.InputError``, and so does a model that peeks or fails.

    Parameters
    ----------
    dataset : path
        The folder that holds ``revlogs/user_id=N/data.parquet``, or a CSV log with a column
        ``user_id``.
    models : list or dict
        As for :func:`srslib.forecasts`. The names are those of the files.
    out : path
        The folder to write to.
    users : str or ids, optional
        Such as ``"1-100"``, ``"sample:100"`` or ``[3, 7]``. The default is all.
    filters : str or list
        As for :func:`srslib.forecasts`.
    timezone, day_start : optional
        For a CSV log, as for :func:`srslib.read_reviews`.
    executor : concurrent.futures.Executor, optional
        It gets one task a user, and is left running. Its workers must see the dataset at the
        same path, and be able to import the models. The default is a process for each core, so a
        script must make the call under ``if __name__ == "__main__":``.
    progress : bool
        Whether to show progress and the time left on stderr.
    """
    filters = chosen_filters(filters)
    entrants = [_entrant(name, model, filters) for name, model in named(models).items()]
    everyone = open_dataset(Path(dataset), zone_of(timezone), day_start)
    chosen = choose(list(everyone), users)

    with open_journal(Path(out)) as journal:
        tasks: Tasks = {}
        for entrant in entrants:
            for user in _unfinished(entrant, journal, everyone, chosen):
                tasks.setdefault(everyone[user], []).append(entrant)
        again = {r.user for r in tasks for e in tasks[r] if r.user in journal.entries[e.name]}
        sendable = all(isinstance(one.model, str) or can_be_sent(one.model) for one in entrants)
        jobs = min(workers.cores(), len(tasks)) if sendable else 1
        with nullcontext(executor) if executor else workers.pool(jobs) as runner:
            damaged = run_tasks(tasks, filters, runner, journal, progress)
        journal.tidy()
        read = [user for user in chosen if user not in damaged]
        files = {one.name: journal.write_result(one.name, one.recipe) for one in entrants if read}

    entries, redone = journal.entries[entrants[0].name], {reviews.user for reviews in tasks}
    held = {
        user
        for entrant in entrants
        for user, entry in journal.entries[entrant.name].items()
        if entry.recipe == entrant.recipe
    }
    notes = {
        "Scored again, because their reviews or a model had changed.": again - damaged.keys(),
        "Kept from an earlier run, though this dataset lacks them or they cannot be read.": (
            (held - everyone.keys()) | (held & damaged.keys())
        ),
    }
    for user in chosen:
        for note in everyone[user].notes:
            notes.setdefault(note, set()).add(user)
    return Rescored(
        files=files,
        scored=[user for user in read if entries[user].line],
        too_few=[user for user in read if not entries[user].line],
        damaged=damaged,
        resumed=len(set(chosen) - redone),
        notes=[f"{_who(concerned)}: {note}" for note, concerned in notes.items() if concerned],
    )


def _who(users: set[User]) -> str:
    return f"User {next(iter(users))}" if len(users) == 1 else f"{len(users):,} users"


def _entrant(name: str, wanted: str | Model, filters: list[str]) -> Entrant:
    if not re.fullmatch(r"\w[\w .,=+@()-]{0,150}", name):
        raise InputError(f"{name!r} cannot be the name of a result file")
    model = resolve(wanted)
    unusual = [] if filters == list(FILTERS) else [f"filters {'+'.join(filters[1:]) or 'none'}"]
    if isinstance(wanted, str) and wanted in MODELS:
        experiment = ", ".join(unusual if name == wanted else [wanted, *unusual])
        code = optimiser_version() if wanted in OPTIMISED else ""
        return Entrant(name, wanted, Recipe(experiment, code))
    experiment = ", ".join([f"{type(model).__module__}:{type(model).__qualname__}", *unusual])
    with blamed_on_model(name):
        recipe = Recipe(experiment, fingerprint(model))
    return Entrant(name, wanted, recipe, "" if is_ours(model) else loaded_code(model))


def _unfinished(
    entrant: Entrant, journal: Journal, everyone: dict[User, UserReviews], chosen: list[User]
) -> list[User]:
    """Who must be scored for the model's file to be whole and current. Raises if it cannot be."""
    journal.claim(entrant.name)
    path, entries = journal.result_file(entrant.name), journal.entries[entrant.name]
    for user, entry in entries.items() if path.exists() else []:
        if entry.recipe.experiment != entrant.recipe.experiment:
            maker = entry.recipe.experiment or "the built-in model, with the benchmark's filters"
            raise InputError(
                f"{path}: it was made by {maker}. Move it, or write to another folder."
            )
        if entry.recipe != entrant.recipe and entry.line and user not in everyone:
            raise InputError(
                f"{path}: the model has changed, and this dataset lacks user {user} of the file, "
                "who cannot be scored again. Move the file, or write to another folder."
            )
    held = {u for u, e in entries.items() if e.recipe.experiment == entrant.recipe.experiment}
    wanted = held | set(chosen)
    return [
        user
        for user, reviews in everyone.items()
        if user in wanted and not _is_current(entries.get(user), reviews, entrant.recipe)
    ]


def _is_current(entry: Entry | None, reviews: UserReviews, recipe: Recipe) -> bool:
    if entry is None or entry.recipe != recipe:
        return False
    untouched = bool(reviews.stamp) and entry.stamp.endswith(reviews.stamp)
    return untouched or entry.digest == reviews.digest
