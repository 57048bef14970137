"""Make the record of a review log."""

import hashlib
from datetime import tzinfo
from pathlib import Path

import numpy as np
from tqdm import tqdm

from srslib import metrics
from srslib.arrays import Bools, Floats
from srslib.errors import InputError
from srslib.reviews import resample
from srslib.reviews.forecasting import Learner
from srslib.reviews.log import filter_log
from srslib.reviews.models import MODELS, VARIANTS
from srslib.reviews.read import read_log
from srslib.reviews.record import (
    ANKI,
    CALIBRATED_ANKI,
    FITTED_FSRS,
    FSRS,
    HLR,
    Bin,
    Block,
    Conversion,
    Lead,
    LogRecord,
    Match,
    Refit,
    Scored,
)
from srslib.reviews.table import table_of
from srslib.schedulers.base import History, Model
from srslib.schedulers.converter import ASSUMED_RECALL
from srslib.schedulers.fsrs import FSRS6_DEFAULTS
from srslib.schedulers.fsrs_fitted import FittedFSRS, optimiser_version
from srslib.schedulers.split import folds, forecast
from srslib.stats.interval import Interval

_DECIMALS = 8


def score(
    path: Path,
    zone: tzinfo | None = None,
    day_start: int | None = None,
    more_models: dict[str, Model] | None = None,
) -> LogRecord:
    """The zone and the hour default to the file's own, and then to UTC and four o'clock."""
    more_models = more_models or {}
    for name in more_models.keys() & (MODELS | VARIANTS):
        raise InputError(f"{name} is scored already. Name yours, as in NAME=package.module:Class.")
    # A user's models come first, so that one which fails does so at once.
    everyone = more_models | MODELS | VARIANTS
    with tqdm(total=1 + 2 * len(everyone), desc="Scoring", leave=False, disable=None) as progress:
        log = read_log(path, zone, day_start)
        kept = filter_log(log)
        learner = Learner.of(table_of(kept), "none")
        if not learner.has_enough:
            raise InputError(f"{path}: {learner.shortfall}")
        progress.update()
        rows = learner.forecasts(everyone, each_done=progress.update)
        resamples, results = resample.Resamples(rows), {}
        for name in everyone:
            values = {m: _rounded(value) for m, value in resamples.scores(name, MODELS).items()}
            last_fit = rows.attrs["fitted"].get(name, [[]])[-1]
            results[name] = Scored(name, values, [round(p, 6) for p in last_fit])
            progress.update()
    history, recalled = learner.history, rows.recalled.to_numpy()
    spaced, bets = int(history.spaced.sum()), {name: rows[name].to_numpy() for name in everyone}
    ranked = [*MODELS, *more_models]
    matrix = metrics.cross_comparison(recalled, {name: bets[name] for name in ranked})
    left_out = kept.left_out | {"reviews that only train the first fold": spaced - len(rows)}
    return LogRecord(
        source=path.name,
        blob=blob_of(path),
        timezone=str(log.clock.zone),
        day_start=log.clock.hour,
        day_start_minute=log.clock.minute,
        timezone_from=log.clock.zone_from,
        day_start_from=log.clock.start_from,
        notes=[*log.notes, *kept.notes],
        entries=len(log.entries),
        cards=kept.entries.card.nunique(),
        scored=len(rows),
        recalled=_short(recalled.mean()),
        ratings=np.bincount(history.rating, minlength=5)[1:].tolist(),
        left_out={why: number for why, number in left_out.items() if number},
        seed=resample.SEED,
        resamples=resample.RESAMPLES,
        blocks=_blocks(history.recalled[history.spaced]),
        refits=[_refit(name, history, bets[name]) for name in ("AVG", "Ebbinghaus", HLR)],
        fsrs_lead=_rounded(resamples.gap(ANKI, FSRS)),
        leads=[
            Lead(FITTED_FSRS, rival, _rounded(resamples.gap(rival, FITTED_FSRS)))
            for rival in (ANKI, CALIBRATED_ANKI, FSRS)
        ],
        fsrs_fits=[
            FittedFSRS(parameters=tuple(fit) or FSRS6_DEFAULTS).extent
            for fit in rows.attrs["fitted"][FITTED_FSRS]
        ],
        optimiser=optimiser_version(),
        models=[results[name] for name in ranked],
        variants=[results[name] for name in VARIANTS],
        calibration=[b for name in ranked for b in _calibration(name, recalled, bets[name])],
        cross_comparison=[
            Match(p, r, _short(v)) for (p, r), v in matrix[[*MODELS]].stack().items()
        ],
        conversions=_conversions(recalled, bets["SM-2"]),
    )


def _short(value: float) -> float:
    return round(float(value), _DECIMALS) + 0.0  # The sum turns -0.0 into 0.0.


def _rounded(interval: Interval) -> Interval:
    numbers = interval.value, interval.low, interval.high
    return Interval(*(None if number is None else _short(number) for number in numbers))


def _blocks(recalled: Bools) -> list[Block]:
    parts = np.split(recalled, [fold.start for fold in folds(len(recalled))])
    return [Block(len(part), int(part.sum())) for part in parts]


def _refit(name: str, history: History, bets: Floats) -> Refit:
    """The control for an unusual first block: the same forecasts, fitted without it."""
    recalled = history.recalled[history.spaced]
    without = forecast(MODELS[name], history, skip=folds(len(recalled))[0].start)[0]
    outcomes, rivals = recalled[-len(without) :], (bets[-len(without) :], without)
    return Refit(name, *(_short(metrics.log_loss(outcomes, rival)) for rival in rivals))


def blob_of(path: Path) -> str:
    """Git's id for the file, without holding a large export in memory."""
    start = hashlib.sha1(b"blob %d\0" % path.stat().st_size, usedforsecurity=False)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: start).hexdigest()


def _calibration(name: str, recalled: Bools, bets: Floats) -> list[Bin]:
    edges = np.unique(np.quantile(bets, np.linspace(0.1, 1, 10), method="higher"))
    bins = np.searchsorted(edges, bets)
    return [
        Bin(name, int(rows.sum()), _short(bets[rows].mean()), _short(recalled[rows].mean()))
        for rows in (bins == number for number in range(len(edges)))
    ]


def _conversions(recalled: Bools, bets: Floats) -> list[Conversion]:
    conversions = []
    for due in (percent / 100 for percent in range(50, 100)):
        read = bets ** (np.log(due) / np.log(ASSUMED_RECALL))
        bias, loss = metrics.mean_bias(recalled, read), metrics.log_loss(recalled, read)
        conversions.append(Conversion(due, _short(bias), _short(loss)))
    return conversions
