"""Scores for forecasts of recall, and what each is called: see :func:`describe`.

Every score takes the outcomes first (1 or ``True`` for a recall, 0 for a lapse) and the
forecasts second, as lists, arrays or pandas columns, matched by position. It raises
``srslib.InputError``, a ``ValueError``, for a forecast outside [0, 1], an outcome that is
not 0 or 1, a missing value, unequal lengths or empty input. Forecasts of exactly 0 and 1 are
accepted, and only :func:`log_loss` alters them.
"""

from srslib.metrics._calibration import BrierParts, brier_parts, ici, rmse_bins
from srslib.metrics._names import (
    HEADLINE_METRICS,
    METRICS,
    Better,
    Metric,
    badness,
    describe,
    in_order,
)
from srslib.metrics._scores import auc, brier_score, log_loss, mean_bias
from srslib.metrics._universal import (
    bias_curve,
    cross_comparison,
    universal_metric,
    universal_metric_plus,
    universal_metric_unweighted,
)

__all__ = [
    "HEADLINE_METRICS",
    "METRICS",
    "Better",
    "BrierParts",
    "Metric",
    "auc",
    "badness",
    "bias_curve",
    "brier_parts",
    "brier_score",
    "cross_comparison",
    "describe",
    "ici",
    "in_order",
    "log_loss",
    "mean_bias",
    "rmse_bins",
    "universal_metric",
    "universal_metric_plus",
    "universal_metric_unweighted",
]
