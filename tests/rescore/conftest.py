from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from benchmarks.rescore import write_users
from srslib.rescore import rescore, workers


@pytest.fixture
def dataset(tmp_path):
    """Four synthetic users of 3,000 rows."""
    write_users(tmp_path / "dataset", 4, 3000)
    return tmp_path / "dataset"


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """Starting processes takes a second, so only a test that asks for them has them."""
    monkeypatch.setattr(workers, "cores", lambda: 1)


@pytest.fixture
def run(dataset):
    with ThreadPoolExecutor(1) as executor:
        yield partial(rescore, dataset, executor=executor, progress=False)
