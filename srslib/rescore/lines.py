"""One user's line of a result file, in the benchmark's format."""

import json
import math

import pandas as pd

from srslib import metrics
from srslib.metrics._calibration import gap_to_lowess
from srslib.reviews.forecasting import FEATURES, Learner
from srslib.schedulers.anki import EASY_BONUS, HARD_FACTOR, BenchmarkAnki
from srslib.schedulers.average import Average
from srslib.schedulers.base import Model
from srslib.schedulers.fsrs import FSRS
from srslib.schedulers.sm2 import STARTING_EASE

DECIMALS = 6
# The first intervals for Good and Easy come first; the factors for Again and for all, last.
_ANKI_DEFAULTS = (1.0, 4.0, STARTING_EASE, EASY_BONUS, HARD_FACTOR, 0.0, 1.0)


def result_line(
    user: int | str, learner: Learner, name: str, model: Model, thorough: bool = True
) -> str:
    """It is empty if the user has too few reviews."""
    if not learner.has_enough:
        return ""
    rows = learner.forecasts({name: model}, thorough)
    line: dict[str, object] = {"metrics": _scores(rows, name), "user": user, "size": len(rows)}
    if parameters := _parameters(name, model, rows):
        rounded = [round(value, DECIMALS) if math.isfinite(value) else None for value in parameters]
        line["parameters"] = {"0": rounded}
    return json.dumps(line) + "\n"


def _parameters(name: str, model: Model, rows: pd.DataFrame) -> list[float]:
    """Those of the last fold. Upstream lists the defaults of Anki and FSRS, and none for AVG."""
    if type(model) is not Average and (fitted := rows.attrs["fitted"].get(name, [[]])[-1]):
        return fitted
    if isinstance(model, FSRS):
        return list(model.parameters)
    return list(_ANKI_DEFAULTS) if isinstance(model, BenchmarkAnki) else []


def _scores(rows: pd.DataFrame, name: str) -> dict[str, float | None]:
    """The five metrics under the benchmark's names. AUC is None if all outcomes are the same."""
    recalled, forecasts = rows.recalled.to_numpy(float), rows[name].to_numpy()
    features = {feature: rows[feature].to_numpy() for feature in FEATURES}
    values = {
        "RMSE": math.sqrt(metrics.brier_score(recalled, forecasts)),
        "LogLoss": metrics.log_loss(recalled, forecasts),
        "RMSE(bins)": metrics.rmse_bins(recalled, forecasts, **features),
        # Unlike `metrics.ici`, the benchmark does not pool the outcomes of equal forecasts.
        "ICI": gap_to_lowess(recalled, forecasts),
        "AUC": metrics.auc(recalled, forecasts),
    }
    return {metric: None if math.isnan(v) else round(v, DECIMALS) for metric, v in values.items()}
