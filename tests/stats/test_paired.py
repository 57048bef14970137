from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from srslib import InputError
from srslib.stats import Pair, compare, compare_all, holm, share_interval
from srslib.stats.bootstrap import Sample, resample
from srslib.stats.paired import round_robin
from srslib.stats.significance import wilcoxon

A, B, C = np.random.default_rng(2).normal([[0.3], [0.34], [0.35]], 0.1, (3, 200)).round(2)


@pytest.mark.parametrize("users", [19, 500])
@pytest.mark.parametrize("decimals", [1, 9])
def test_wilcoxon_equals_scipy_with_ties_and_without(users, decimals):
    gaps = np.random.default_rng(2).normal(-0.3, 1, users).round(decimals)
    kept = gaps[gaps != 0]
    z = stats.wilcoxon(kept, alternative="greater", method="asymptotic").zstatistic
    assert wilcoxon(gaps) == pytest.approx((z / len(kept) ** 0.5, stats.wilcoxon(kept).pvalue))


def test_holm_is_statsmodels():
    family = np.random.default_rng(0).random(40).round(1) ** 6
    assert holm(family) == multipletests(family, method="holm")[1].tolist()
    assert holm([]) == []


@pytest.mark.parametrize("wins", [0, 7, 20])
def test_the_interval_of_a_share_is_scipys(wins):
    expected = stats.binomtest(wins, 20).proportion_ci(0.99)
    assert share_interval(wins, 20) == pytest.approx(tuple(expected))


def test_the_gap_has_scipys_interval_and_a_tie_is_no_win():
    second = np.append(B[:-1] + np.linspace(0, 1e-3, 199), A[-1])
    result = compare(A, second)
    fit = stats.bootstrap((A - second,), np.mean, confidence_level=0.99, random_state=42)
    assert (result.gap.low, result.gap.high) == pytest.approx(tuple(fit.confidence_interval))
    assert (result.wins, result.ties) == (np.less(A, second).sum(), np.equal(A, second).sum())
    assert result.ties > 0


def test_the_direction_turns_the_wins_and_not_the_gap():
    lower, higher = compare(A, B), compare(A, B, "higher")
    assert (higher.wins, higher.effect, higher.gap) == (lower.losses, -lower.effect, lower.gap)
    assert compare([0.1, -0.1, -0.3], [0.2, -0.2, 0.2], "nearer zero").wins == 2
    assert compare(B, A).row() == pytest.approx(lower.reversed().row(), abs=1e-4)


def test_weights_move_the_gap_and_not_the_test():
    plain, weighted = compare(A, B), compare(A, B, weights=np.arange(1, 201))
    assert weighted.gap.value == pytest.approx(np.average(A - B, weights=np.arange(1, 201)))
    assert (weighted.wins, weighted.p) == (plain.wins, plain.p)


def test_pandas_columns_are_matched_by_user():
    shuffled = pd.Series(B).sample(150, random_state=0)
    shared = np.sort(shuffled.index)
    assert compare(pd.Series(A), shuffled) == compare(A[shared], B[shared])


def test_a_round_robin_is_the_family_of_all_pairs():
    results, ranks = round_robin([A, B, C + 1], resample([Sample.of(c) for c in (A, B, C + 1)]))
    family = compare_all(Pair(*pair) for pair in combinations([A, B, C + 1], 2))
    for ours, expected in zip(results, family, strict=True):
        assert ours.row() == pytest.approx(expected.row(), abs=1e-4)
    assert family[0].p_holm == holm([result.p for result in family])[0]
    assert ranks[2].tolist() == [3, 3, 3]


@pytest.mark.parametrize(
    "arguments",
    [([1, 2], [1]), ([1, None], [None, 1]), ([1, np.inf], [1, 2]), ([1], [2], "less")],
)
def test_what_cannot_be_compared_is_refused(arguments):
    with pytest.raises(InputError):
        compare(*arguments)
