import numpy as np
import pytest
from scipy import stats

from srslib.stats.bootstrap import Sample, estimate


def by_scipy(sample, seed=42):
    def mean(indices, axis):
        return np.average(sample.values[indices], weights=sample.weights[indices], axis=axis)

    users = (np.arange(len(sample.values)),)
    return stats.bootstrap(
        users, mean, confidence_level=0.99, random_state=seed
    ).confidence_interval


def samples():
    random = np.random.default_rng(0)
    for users in (19, 64, 290, 300):
        values = random.lognormal(-1, 1, users)
        yield Sample.of(values)
        yield Sample.of(values, random.integers(1, 10_000, users))


def test_both_ends_equal_scipys():
    for sample, ours in zip(samples(), estimate(list(samples())), strict=True):
        assert (ours.low, ours.high) == pytest.approx(by_scipy(sample), abs=1e-9, rel=0)


def test_a_result_does_not_depend_on_its_batch():
    assert estimate(list(samples())) == [estimate([sample])[0] for sample in samples()]


def test_the_normal_interval_is_the_textbooks():
    sample = next(samples())
    assert estimate([sample])[0].normal == pytest.approx(2.5758293 * stats.sem(sample.values))


def test_the_noise_is_that_from_seed_to_seed():
    sample = Sample.of(np.random.default_rng(1).lognormal(0, 1, 100))
    halves = [
        np.ptp(
            stats.bootstrap(
                (sample.values,), np.mean, confidence_level=0.99, rng=seed
            ).confidence_interval
        )
        / 2
        for seed in range(40)
    ]
    assert 0.5 < estimate([sample])[0].noise / np.std(halves) < 2


def test_one_user_has_no_interval_and_equal_users_have_no_width():
    one, equal = estimate([Sample.of(np.array([0.3])), Sample.of(np.full(5, 0.25))])
    assert (one.half_width, equal.half_width) == (None, 0)
