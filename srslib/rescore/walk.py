"""Take one review log through the benchmark's protocol, and record what each part does."""

from datetime import tzinfo
from pathlib import Path

import numpy as np
import pandas as pd

from srslib.arrays import Bools, Floats
from srslib.metrics import log_loss
from srslib.rescore import protocol
from srslib.rescore.models import MODELS
from srslib.rescore.protocol import DECIMALS, FILTERS, Reviews, filtered
from srslib.rescore.record import Band, Curve, CurveName, ProtocolRecord, Step, Walk
from srslib.rescore.refit import Refitted
from srslib.reviews.log import Log, filter_log
from srslib.reviews.read import read_log
from srslib.reviews.resample import Resamples
from srslib.reviews.run import blob_of
from srslib.schedulers import FSRS5, SM2, Training
from srslib.schedulers.split import Scoreable, forecast

_CURVES: dict[CurveName, Refitted] = {
    "constant": Refitted(SM2(), shapes=(1.0,)),
    "shape": Refitted(SM2()),
    "days-alone": Refitted(None),
    "fsrs": Refitted(FSRS5()),
}


def record_of(
    path: Path, zone: tzinfo | None = None, day_start: int | None = None
) -> ProtocolRecord:
    log = read_log(path, zone, day_start)
    return ProtocolRecord(
        source=path.name,
        blob=blob_of(path),
        timezone=str(log.clock.zone),
        day_start=f"{log.clock.hour:02}:{log.clock.minute:02}",
        entries=len(log.entries),
        walk=walk(dataset_rows(log)),
    )


def dataset_rows(log: Log) -> pd.DataFrame:
    """A log's answers in the dataset's columns, with cards numbered from 0."""
    history = filter_log(log).history
    elapsed_days = np.where(history.first, -1, history.elapsed).astype(int)
    return pd.DataFrame(
        {"card_id": history.card, "elapsed_days": elapsed_days, "rating": history.rating}
    )


def walk(rows: pd.DataFrame) -> Walk:
    raw = Reviews(*(rows[name].to_numpy() for name in ("card_id", "elapsed_days", "rating")))
    ratings = [int((raw.rating == rating).sum()) for rating in range(1, 5)]
    reviews = filtered(raw)
    if not reviews.enough:
        return Walk(len(raw), ratings, _steps(raw, reviews))
    scored = Scoreable.of(reviews)
    forecasts = {name: forecast(model, reviews)[0].astype(float) for name, model in MODELS.items()}
    resamples = Resamples(scored, reviews.card[scored.rows])
    refits = {name: forecast(model, reviews) for name, model in _CURVES.items()}
    intervals = _CURVES["shape"].states(reviews)[-len(scored.rows) :]
    elapsed = reviews.elapsed[scored.rows]
    in_hindsight = _CURVES["shape"].fit(Training(_CURVES["shape"], reviews, scored.rows))
    return Walk(
        rows=len(raw),
        ratings=ratings,
        steps=_steps(raw, reviews),
        scores={name: protocol.scores(scored, chances) for name, chances in forecasts.items()},
        swap_cost=resamples.excess(forecasts["Anki-dry-run"], forecasts["Anki-default"], DECIMALS),
        curves=[
            Curve(
                name,
                _short(log_loss(scored.recalled, chances)),
                resamples.excess(forecasts["SM2"], chances, DECIMALS),
                *model.fitted,
            )
            for name, (chances, model) in refits.items()
        ],
        hindsight=_short(log_loss(scored.recalled, in_hindsight.recall(intervals, elapsed))),
        bands=_bands(
            elapsed / intervals[:, 0], scored.recalled, forecasts["SM2"], refits["shape"][0]
        ),
    )


def _short(value: float) -> float:
    return round(float(value), DECIMALS) + 0.0


def _steps(raw: Reviews, reviews: Reviews) -> list[Step]:
    answers = filtered(raw, FILTERS[:1])
    capped = filtered(answers, FILTERS[1:2])
    uncapped = filtered(answers, FILTERS[2:])
    size = len(Scoreable.of(reviews).rows) if reviews.enough else 0
    return [
        Step("ratings", len(answers), None),
        Step("cap", len(capped), _log_loss("SM2", uncapped)),
        Step("same-day", int((~capped.same_day).sum()), _log_loss("SM2-short", reviews)),
        Step("unspaced", int(capped.spaced.sum()), None),
        Step("outliers", int(reviews.spaced.sum()), _log_loss("SM2", capped)),
        Step("split", size, _log_loss_unsplit(reviews)),
    ]


def _log_loss(model: str, reviews: Reviews) -> float | None:
    if not reviews.enough:
        return None
    return _short(log_loss(Scoreable.of(reviews).recalled, forecast(MODELS[model], reviews)[0]))


def _log_loss_unsplit(reviews: Reviews) -> float | None:
    if not reviews.enough:
        return None
    sm2 = MODELS["SM2"]
    chances = sm2.recall(sm2.states(reviews), reviews.elapsed[reviews.spaced])
    return _short(log_loss(reviews.recalled[reviews.spaced], chances))


def _bands(lateness: Floats, recalled: Bools, converted: Floats, refitted: Floats) -> list[Band]:
    """A band for each power of two of the lateness, from an eighth to sixteen."""
    powers = np.log2(lateness).round().clip(-3, 4)
    return [
        Band(
            _short(np.median(lateness[rows])),
            int(rows.sum()),
            *(_short(values[rows].mean()) for values in (recalled, converted, refitted)),
        )
        for rows in (powers == power for power in np.unique(powers))
    ]
