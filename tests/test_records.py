import json

import pytest

from srslib import InputError, records, storage
from srslib.citing import chapters
from srslib.records import KINDS
from tests.conftest import SM17_COMMIT

FILES = {name: KINDS[name].file for name in ("record", "sm17", "reviews")}


def assert_same(fresh, stored, where=""):
    if isinstance(stored, dict):
        assert fresh.keys() == stored.keys(), where
        for name in stored.keys() - {"versions"}:
            assert_same(fresh[name], stored[name], f"{where}.{name}")
    elif isinstance(stored, list):
        assert len(fresh) == len(stored), where
        for index, pair in enumerate(zip(fresh, stored, strict=True)):
            assert_same(*pair, f"{where}[{index}]")
    elif isinstance(stored, float):
        # A fit by an optimiser can end a hair elsewhere on another processor.
        slack = 1e-5 if where.startswith("reviews") or ".steps." in where else 1e-9
        assert fresh == pytest.approx(stored, rel=slack, abs=slack), where
    else:
        assert fresh == stored, where


@pytest.mark.slow
def test_the_embedded_records_are_what_the_real_data_gives(cli, shared, bundle, tmp_path):
    done = cli(
        *("record", "--out", tmp_path, "--source", bundle, "--history"),
        *("--sm17-source", shared / "data" / "fsrs-vs-sm17", "--sm17-copy-of", SM17_COMMIT),
        *("--reviews", shared / "data" / "reviews" / "py-fsrs-review-log.csv"),
    )
    assert done.status == 0
    for name, file in FILES.items():
        stored = (storage.bundled("data") / file).read_bytes()
        assert_same(json.loads((tmp_path / file).read_bytes()), json.loads(stored), name)
        assert len(stored) < 3_000_000


@pytest.mark.parametrize("name", FILES)
def test_a_stored_record_opens_whole(name):
    content = (storage.bundled("data") / FILES[name]).read_bytes()
    assert json.loads(storage.dumps(records.stored(name))) == json.loads(content)


def test_a_record_survives_an_editor(bench, tmp_path):
    made, path = bench.record(), tmp_path / "record.json"
    path.write_bytes(b"\xef\xbb\xbf" + storage.dumps(made).replace(b"\n", b"\r\n"))
    assert records.load("record", path) == made


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format_version": 3, "new": true}', "format version 3.*Upgrade srslib"),
        ('{"format_version": 1}', "not a record"),
        ('{"format_version": 1, "fitting": [7]}', "not a record"),
        ('{"format_', "not a record"),
    ],
)
def test_a_record_that_cannot_be_read_says_why(tmp_path, content, cause):
    (tmp_path / "r.json").write_text(content)
    with pytest.raises(InputError, match=rf"r\.json: .*{cause}"):
        records.load("record", tmp_path / "r.json")


def test_the_stored_catalogue_is_that_of_the_notebooks_as_they_stand():
    """If it fails, run tools/refresh.py. A test of the site compares the values."""
    declaring = {name: book.digest for name, book in chapters.book().items() if book.has_findings}
    files = (storage.bundled("data") / "catalogue").glob("*.json")
    assert {path.stem: chapters.stored(path.stem).code for path in files} == declaring
