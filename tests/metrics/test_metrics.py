import inspect
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sklearn
from statsmodels.nonparametric.smoothers_lowess import lowess

from srslib import InputError, metrics

reviews = st.lists(st.tuples(st.booleans(), st.integers(0, 20)), max_size=30).map(
    lambda rows: np.transpose([(0, 0.5), (1, 0.5), *((won, n / 20) for won, n in rows)])
)


@pytest.fixture
def log():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.beta(4, 1, 3000) for name in "abcde"})
    return frame.assign(won=random.random(3000) < frame.a)


@given(reviews)
def test_the_scores_equal_scikit_learns(pair):
    assert metrics.log_loss(*pair) == pytest.approx(sklearn.log_loss(*pair))
    assert metrics.brier_score(*pair) == pytest.approx(sklearn.brier_score_loss(*pair))
    assert metrics.auc(*pair) == pytest.approx(sklearn.roc_auc_score(*pair))


@given(reviews)
def test_the_brier_parts_add_up(pair):
    reliability, resolution, uncertainty = metrics.brier_parts(*pair)
    assert reliability - resolution + uncertainty == pytest.approx(metrics.brier_score(*pair))


def by_groups(errors, keys, weighted=True):
    bins = errors.groupby(keys).agg(["mean", "size"])
    return np.sqrt(np.average(bins["mean"] ** 2, weights=bins["size"] if weighted else None))


@pytest.mark.parametrize(
    ("version", "single", "plain"),
    [
        ("weighted", metrics.universal_metric, lambda e, p, r: by_groups(e, r.round(1))),
        (
            "unweighted",
            metrics.universal_metric_unweighted,
            lambda e, p, r: 100 * by_groups(e, r.round(1), weighted=False),
        ),
        (
            "plus",
            metrics.universal_metric_plus,
            lambda e, p, r: by_groups(e, (20 * (p - r)).round()),
        ),
    ],
)
def test_each_version_equals_a_groupby(log, version, single, plain):
    matrix = metrics.cross_comparison(log.won, log.drop(columns="won"), version=version)
    for (player, referee), score in matrix.stack().items():
        bets, calls = log[player], log[referee]
        assert score == pytest.approx(plain(bets - log.won, bets, calls))
        assert score == pytest.approx(single(log.won, bets, calls))


def test_a_cost_of_two_counts_as_two_reviews(log):
    twice = pd.concat([log, log[:1000]])
    cost = np.where(log.index < 1000, 2, 1)
    assert metrics.universal_metric(log.won, log.b, log.c, cost=cost) == pytest.approx(
        metrics.universal_metric(twice.won, twice.b, twice.c)
    )


def test_rmse_bins_follows_its_definition(log):
    t, i, n = np.random.default_rng(1).integers([1, 2, 0], [200, 30, 6], (3000, 3)).T
    keys = [np.log(t) // np.log(3.62), np.log(i) // np.log(1.89)]
    keys.append(np.where(n == 0, -1, np.log(n.clip(1)) // np.log(1.73)))
    found = metrics.rmse_bins(log.won, log.b, elapsed_days=t, review_number=i, lapses=n)
    assert found == pytest.approx(by_groups(log.b - log.won, keys))


def test_ici_is_the_gap_to_a_lowess_curve(log):
    curve = lowess(log.won, log.b, it=0, return_sorted=False)
    assert metrics.ici(log.won, log.b) == pytest.approx(np.abs(curve - log.b).mean(), abs=1e-4)


def test_columns_are_matched_by_position_not_by_index():
    recalled = pd.Series([True, False], index=[1, 0], dtype="boolean")
    assert metrics.brier_score(recalled, pd.Series([1.0, 0.0])) == 0


def with_the_rest(function):
    if function is metrics.cross_comparison:
        return lambda recalled, forecast: function(recalled, {"a": forecast})
    return partial(
        function, **dict.fromkeys(list(inspect.signature(function).parameters)[2:], (1, 1))
    )


SCORES = [
    name
    for name, function in inspect.getmembers(metrics, inspect.isfunction)
    if name in metrics.__all__ and "recalled" in inspect.signature(function).parameters
]


@pytest.mark.parametrize("name", SCORES)
def test_bad_input_is_refused_with_its_cause(name):
    function = with_the_rest(getattr(metrics, name))
    function([1, 0], [1.0, 0.0])
    for recalled, forecast, cause in [
        ([1, 0], [0.5, 1.2], r"in \[0, 1\], but is 1.2 at position 1"),
        ([1, 0], [np.nan, 0.5], "NaN at position 0"),
        ([1, 2], [0.5, 0.5], "recalled must be 0 or 1"),
        ([1, 0], [0.5], "lengths differ"),
        ([], [], "empty"),
        ([1, 0], ["a", "b"], "must hold numbers"),
    ]:
        with pytest.raises(InputError, match=cause):
            function(recalled, forecast)
