from collections import deque

import numpy as np
import pytest

from srslib import InputError
from srslib.simulation import approximate_queue, simulate_queue

DIFFICULTY, BUDGET = 0.01, 0.2
EVEN = np.full(5, 0.2)


def is_steady(arrival, shares):
    """From the top down, a deck promotes the new items' rate plus the lapses from above.

    That is a quadratic in its load, which must have a root.
    """
    offered, promoted = (BUDGET - arrival) * shares / shares.sum(), arrival
    for deck in range(5, 0, -1):
        room = offered[deck - 1] - promoted
        needed = 2 * np.sqrt(promoted * DIFFICULTY / deck)
        if room < needed:
            return False
        promoted = arrival + (room - np.sqrt(room**2 - needed**2)) / 2
    return True


def test_no_split_sustains_more_than_the_approximations_best():
    arrival, shares = approximate_queue(DIFFICULTY, BUDGET)
    assert is_steady(0.999 * arrival, shares)
    splits = shares * np.random.default_rng(0).lognormal(0, 0.1, (200, 5))
    assert not any(is_steady(1.001 * arrival, split) for split in [shares, *splits])


def test_at_a_light_load_items_are_mastered_as_fast_as_they_arrive():
    decks = simulate_queue(DIFFICULTY, BUDGET, [0.002], EVEN, duration=1e6, seeds=[1])
    assert decks.recalls.iloc[-1] / 1e6 == pytest.approx(0.002, rel=0.05)


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("arrival", [0.004, 0.02])
def test_the_counts_are_those_of_the_model_spelled_out(arrival, newest_first):
    rng = np.random.default_rng(3)
    count = rng.poisson(BUDGET * 20_000)
    times = np.sort(rng.uniform(0, 20_000, count))
    slots = rng.choice(6, count, p=np.r_[(BUDGET - arrival) * EVEN, arrival] / BUDGET)
    luck = np.exp(-rng.exponential(size=count))  # uniform from 0 to 1
    decks, counts = [deque() for _ in range(6)], np.zeros((5, 2), int)
    for now, k, draw in zip(times, slots, luck, strict=True):
        if k == 5:
            decks[0].append(now)
        elif decks[k]:
            delay = now - (decks[k].pop() if newest_first else decks[k].popleft())
            recalled = draw < np.exp(-DIFFICULTY * delay / (k + 1))
            decks[k + 1 if recalled else max(k - 1, 0)].append(now)
            counts[k, int(not recalled)] += 1

    simulated = simulate_queue(
        DIFFICULTY, BUDGET, [arrival], EVEN, duration=20_000, seeds=[3], newest_first=newest_first
    )
    assert simulated[["recalls", "lapses"]].to_numpy().tolist() == counts.tolist()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"difficulty": 0}, "the difficulty is 0"),
        ({"budget": np.inf}, "the budget is inf"),
        ({"duration": -1}, "the duration is -1"),
        ({"arrivals": [0.3]}, "from 0 to the budget"),
        ({"shares": [0.5, 0.6]}, "add up to 1"),
    ],
)
def test_an_impossible_network_is_refused(change, cause):
    network = {"difficulty": DIFFICULTY, "budget": BUDGET, "arrivals": [0.01], "shares": EVEN}
    with pytest.raises(InputError, match=cause):
        simulate_queue(**network | {"duration": 10, "seeds": [0]} | change)
