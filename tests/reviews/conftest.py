import numpy as np
import pandas as pd
import pytest

ABOUT = ("source", "blob", "timezone_from", "day_start_from", "notes")


@pytest.fixture
def log():
    """Synthetic: 40 cards with six answers each, at noon."""
    random = np.random.default_rng(0)
    days = random.integers(1, 9, (40, 6)).cumsum(axis=1).ravel()
    return pd.DataFrame(
        {
            "card_id": np.repeat(np.arange(1_700_000_000_000, 1_700_000_000_040), 6),
            "review_time": 1_704_110_400_000 + days * 86_400_000 + np.arange(240) * 1001,
            "review_rating": random.choice([1, 3], 240, p=[0.2, 0.8]),
        }
    ).sort_values("review_time")


@pytest.fixture
def score(cli, tmp_path):
    """The JSON of a log's scores, less what it says about the file."""

    def run(content, *options, whole=False):
        path = content
        if isinstance(content, pd.DataFrame | str):
            path = tmp_path / "log.csv"
            text = content if isinstance(content, str) else content.to_csv(index=False)
            path.write_bytes(text.encode())
        done = cli("score", path, "--format", "json", *options)
        if done.status:
            assert done.status == 2
            return done.err[done.err.index("srslib: ") :]
        return {name: value for name, value in done.json().items() if whole or name not in ABOUT}

    return run
