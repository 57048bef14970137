"""Make the record of a review log."""

import hashlib
from datetime import tzinfo
from pathlib import Path
from typing import SupportsFloat

import numpy as np
from tqdm import tqdm

from srslib import metrics
from srslib.arrays import Bools, Floats
from srslib.errors import InputError
from srslib.reviews import resample
from srslib.reviews.log import filter_log
from srslib.reviews.models import MODELS, REFEREES, VARIANTS
from srslib.reviews.read import read_log
from srslib.reviews.record import (
    ANKI,
    FSRS,
    HLR,
    METRICS,
    Bin,
    Block,
    Conversion,
    LogRecord,
    Match,
    Refit,
    Scored,
)
from srslib.schedulers.base import History
from srslib.schedulers.converter import ASSUMED_RECALL
from srslib.schedulers.split import FEWEST, Scoreable, folds, forecast
from srslib.stats.bootstrap import Z
from srslib.stats.interval import Interval

_DECIMALS = 8
_RANGES = {"log_loss": (0.0, np.inf), "mean_bias": (-1.0, 1.0)}


def score(path: Path, zone: tzinfo | None = None, day_start: int | None = None) -> LogRecord:
    """The zone and the hour default to the file's own, and then to UTC and four o'clock."""
    everyone = MODELS | VARIANTS
    with tqdm(total=1 + 2 * len(everyone), desc="Scoring", leave=False) as progress:
        log = read_log(path, zone, day_start)
        kept = filter_log(log)
        history, spaced = kept.history, int(kept.history.spaced.sum())
        if spaced < FEWEST:
            raise InputError(
                f"{path}: too short to score. Of its {len(log.entries):,} entries, {spaced} are "
                f"answers given on a later day than the card's last, and {FEWEST} are needed."
            )
        scored = Scoreable.of(history)
        progress.update()
        bets, fitted = {}, {}
        for name, model in everyone.items():
            bets[name], fitted[name] = forecast(model, history)
            progress.update()
        resamples = resample.Resamples(scored, kept.owner[scored.rows])
        results = {}
        for name in everyone:
            referees = [bets[other] for other in REFEREES if other != name]
            values = _values(scored, bets[name], referees, resamples)
            results[name] = Scored(name, values, [round(p, 6) for p in fitted[name].fitted])
            progress.update()
    matrix = metrics.cross_comparison(scored.recalled, {name: bets[name] for name in MODELS})
    left_out = kept.left_out | {"reviews that only train the first fold": spaced - len(scored.rows)}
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
        cards=int(kept.owner.max()) + 1,
        scored=len(scored.rows),
        recalled=_short(scored.recalled.mean()),
        ratings=np.bincount(history.rating, minlength=5)[1:].tolist(),
        left_out={why: number for why, number in left_out.items() if number},
        seed=resample.SEED,
        resamples=resample.RESAMPLES,
        blocks=_blocks(history.recalled[history.spaced]),
        refits=[_refit(name, history, bets[name]) for name in ("AVG", "Ebbinghaus", HLR)],
        fsrs_lead=resamples.excess(bets[ANKI], bets[FSRS], _DECIMALS),
        models=[results[name] for name in MODELS],
        variants=[results[name] for name in VARIANTS],
        calibration=[b for name in MODELS for b in _calibration(name, scored.recalled, bets[name])],
        cross_comparison=[Match(p, r, _short(v)) for (p, r), v in matrix[REFEREES].stack().items()],
        conversions=_conversions(scored.recalled, bets["SM-2"]),
    )


def _short(value: float) -> float:
    return round(float(value), _DECIMALS) + 0.0  # The sum turns -0.0 into 0.0.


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


def _values(
    scored: Scoreable, bets: Floats, referees: list[Floats], resamples: resample.Resamples
) -> dict[str, Interval]:
    wins = scored.recalled
    exact: dict[str, SupportsFloat] = {
        "log_loss": metrics.log_loss(wins, bets),
        "brier_score": metrics.brier_score(wins, bets),
        "rmse_bins": metrics.rmse_bins(wins, bets, **scored.features),
        "auc": metrics.auc(wins, bets),
        "ici": metrics.ici(wins, bets),
        "mean_bias": metrics.mean_bias(wins, bets),
        "universal_metric": np.mean([metrics.universal_metric(wins, bets, r) for r in referees]),
    }
    spread = resamples.metrics(bets, referees)
    values = {}
    for name in METRICS:
        value, draws = float(exact[name]), spread[name][np.isfinite(spread[name])]
        if np.isnan(value):
            values[name] = Interval(None)
        elif resamples.units < 2 or len(draws) < 2:
            values[name] = Interval(_short(value))
        else:
            # Not percentiles: resampling adds noise to every bin, which pushes a binned error up.
            ends = value + np.array([-Z, Z]) * draws.std(ddof=1)
            low, high = ends.clip(*_RANGES.get(name, (0.0, 1.0)))
            values[name] = Interval(_short(value), _short(low), _short(high))
    return values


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
