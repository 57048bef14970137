"""``rescored/out`` is what release e86fb9a wrote for two of the three users beside it."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from srslib import InputError
from srslib.rescore import rescore

RELEASED = Path(__file__).with_name("rescored")
MODELS = ["SM2", "FSRS-5-dry-run"]


@pytest.fixture
def resume(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    for path in tmp_path.rglob("*.parquet"):
        os.utime(path, (1_700_000_000, 1_700_000_000))  # Git keeps no dates.
    with ThreadPoolExecutor(1) as executor:
        yield lambda: rescore(tmp_path / "dataset", MODELS, tmp_path / "out", executor=executor)


def test_a_released_journal_resumes(resume):
    done = resume()
    assert (done.resumed, done.scored) == (2, [1, 2, 3])
    for path in done.files.values():
        *finished, _ = path.read_text().splitlines()
        assert finished == (RELEASED / "out" / path.name).read_text().splitlines()


def test_a_released_file_that_was_edited_is_left_alone(resume, tmp_path):
    path = tmp_path / "out" / "SM2.jsonl"
    path.write_text(edited := path.read_text().replace('"size": 350', '"size": 351'))
    with pytest.raises(InputError, match="did not write this file"):
        resume()
    assert path.read_text() == edited
