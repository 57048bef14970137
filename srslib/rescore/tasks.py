"""Score users on an executor, one task each, and put them in the journal as they finish."""

import sys
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, as_completed
from dataclasses import dataclass, field

from tqdm import tqdm

from srslib.errors import InputError, ModelError, PeekError
from srslib.rescore.dataset import User, UserReviews, user_order
from srslib.rescore.fingerprint import loaded_code
from srslib.rescore.journal import Entry, Journal, Recipe
from srslib.rescore.lines import result_line
from srslib.reviews.forecasting import Learner
from srslib.schedulers.base import Model
from srslib.schedulers.named import resolve


@dataclass(frozen=True)
class Entrant:
    """A model of a run, as it is sent to the workers."""

    name: str
    model: str | Model
    recipe: Recipe
    loaded_code: str = ""
    """Empty for a model of ours, which needs no trial for peeking either."""


Tasks = dict[UserReviews, list[Entrant]]


@dataclass
class _Outcome:
    entries: list[Entry] = field(default_factory=list)
    damage: str = ""
    """What is wrong with the user's file."""
    fault: tuple[Entrant, ModelError] | None = None


def run_tasks(
    tasks: Tasks, filters: list[str], executor: Executor, journal: Journal, progress: bool
) -> dict[User, str]:
    """Return the damaged users. A model's fault ends the run."""
    futures: dict[Future[_Outcome], UserReviews] = {}
    damaged, finished = {}, set()
    # Users differ a thousandfold in size, so the time left is judged by bytes.
    bar = tqdm(
        total=sum(reviews.size for reviews in tasks),
        desc="Rescoring",
        bar_format="{l_bar}{bar}| {remaining} left{postfix}",
        smoothing=0,
        mininterval=0.5 if sys.stderr.isatty() else 60,  # A log keeps every line.
        miniters=1,
        leave=False,
        disable=not (progress and tasks),
    )

    def submit(reviews: UserReviews, thorough: bool) -> Future[_Outcome]:
        future = executor.submit(_score_user, reviews, tasks[reviews], filters, thorough)
        futures[future] = reviews
        return future

    def finish(future: Future[_Outcome]) -> list[Entry]:
        reviews, outcome = futures.pop(future), future.result()
        if any(map(journal.would_lose_a_line, outcome.entries)):
            outcome = _Outcome(
                damage=f"user {reviews.user}: too few reviews are left to score, though an earlier "
                "run had enough. If this copy of the data is right, write to another folder."
            )
        journal.add(outcome.entries)
        if outcome.fault:
            entrant, error = outcome.fault
            if isinstance(error, PeekError):
                journal.discredit(entrant.name, entrant.recipe)
            raise type(error)(f"user {reviews.user}, {error}") from error.__cause__
        if outcome.damage:
            damaged[reviews.user] = outcome.damage
        finished.add(reviews)
        bar.set_postfix_str(f"{len(finished):,} of {len(tasks):,} users", refresh=False)
        bar.update(reviews.size)
        return outcome.entries

    try:
        untried = {one.name for entrants in tasks.values() for one in entrants if one.loaded_code}
        for reviews in _from_the_median(tasks):
            if any(entrant.name in untried for entrant in tasks[reviews]):
                untried -= {e.model for e in finish(submit(reviews, thorough=True)) if e.line}
        waiting = [submit(reviews, thorough=False) for reviews in tasks if reviews not in finished]
        for future in as_completed(waiting):
            finish(future)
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
    return {user: damaged[user] for user in sorted(damaged, key=user_order)}


def _from_the_median(users: Iterable[UserReviews]) -> list[UserReviews]:
    """A thorough trial shows little on the smallest user, and takes long on the largest."""
    by_size = sorted(users, key=lambda reviews: reviews.size)
    middle = len(by_size) // 2
    return by_size[middle:] + by_size[:middle][::-1]


def _score_user(
    reviews: UserReviews, entrants: list[Entrant], filters: list[str], thorough: bool
) -> _Outcome:
    digest, outcome = reviews.digest or "", _Outcome()
    try:
        learner = Learner.of(reviews.read(), filters)
    except InputError as error:
        return _Outcome(damage=str(error))
    for entrant in entrants:
        try:
            line = result_line(reviews.user, learner, entrant.name, _model(entrant), thorough)
        except ModelError as error:
            outcome.fault = entrant, error
            break
        outcome.entries.append(
            Entry(entrant.name, reviews.user, reviews.stamp, line, digest, entrant.recipe)
        )
    return outcome


def _model(entrant: Entrant) -> Model:
    model = resolve(entrant.model)
    if entrant.loaded_code and loaded_code(model) != entrant.loaded_code:
        raise ModelError(
            f"model {entrant.name}: a worker has another version of its code than the caller, "
            "or another value of a number that it reads. "
            "Restart whichever was started before the last edit."
        )
    return model
