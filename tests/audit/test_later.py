import pytest

import srslib
from srslib import InputError, records, storage
from srslib.audit import later
from srslib.book import Later

FORK = "JSchoreels/srs-benchmark@7e47ea640fdd175d4fa99640a2d89a385ff9cd2f"
ROWS = {name: name for name in ("FSRS-6", "FSRS-5", "HLR", "DASH", "AVG")}


@pytest.fixture
def newer(bench, tmp_path):
    """A later README: FSRS-6 is new, FSRS-5 was run again, and SM-2 has lost its row."""
    old_readme = bench.text
    for name, level in {"FSRS-6": 0.33, "FSRS-5": 0.34, "HLR": 0.8, "DASH": 0.37}.items():
        bench.model(name, level)
    bench.readme(ROWS, {"Without same-day reviews": False})
    (tmp_path / "later.md").write_text(bench.text, encoding="utf-8")
    bench.text = old_readme
    bench.model("FSRS-5", 0.35)
    bench.path("FSRS-6").unlink()
    return tmp_path / "later.md"


def beside(bench, tables):
    storage.save(later.read(tables), tables.with_suffix(".json"))
    return Later(srslib.load(bench.folder), tables.with_suffix(".json"))


def test_cells_are_reproduced_newer_or_without_a_file(bench, newer):
    tables = beside(bench, newer)
    statuses = tables.cells().query("metric == 'LogLoss'").status.tolist()
    assert statuses == ["unchecked", "differs", "reproduced", "reproduced", "reproduced"]
    assert tables.tables().cohort.tolist() == [0]
    assert not tables.is_stored
    assert (tables.basis().origin, tables.basis("AVG").origin) == ("quoted", "recomputed")


@pytest.mark.parametrize("total", ["Total number of users: 1", "evaluation: 1"])
def test_tables_with_another_total_get_no_file_though_the_means_agree(bench, newer, total):
    newer.write_text(newer.read_text("utf-8").replace(total[:-1], total), "utf-8")
    tables = beside(bench, newer)
    assert set(tables.cells().status) == {"unchecked"}
    assert tables.tables().cohort.isna().all()


def test_the_stored_record_is_what_the_real_tables_give(cli, shared, tmp_path):
    note = records.stored("later").provenance.note
    tables = shared / "data" / "tables-late-2026.md"
    cli(
        *("record", "--out", tmp_path, "--later-tables", tables),
        *("--later-from", FORK, "--later-note", note),
    )
    stored = storage.bundled("data") / "later-tables.json"
    assert later.load(tmp_path / "later-tables.json") == later.load(stored)


def test_a_windows_copy_gives_the_same_rows(newer):
    rows = later.read(newer).rows
    newer.write_bytes(b"\xef\xbb\xbf" + newer.read_bytes().replace(b"\n", b"\r\n"))
    assert later.read(newer).rows == rows


def test_bad_tables_name_the_file_and_the_cause(bench, tmp_path):
    with pytest.raises(InputError, match=r"absent\.md: No such file"):
        later.read(tmp_path / "absent.md")
    bench.readme({"AVG": "AVG"}, {"Weighted by the number of reviews": True})
    with pytest.raises(InputError, match=r"README\.md: later tables need one table headed"):
        later.read(bench.folder / "README.md")


def test_provenance_needs_tables_and_a_name(cli, newer):
    assert "need --later-tables" in cli("cite", "--later-from", FORK).err
    done = cli("cite", "--later-tables", newer, "--later-from", "https://me:key@host/x")
    assert (done.status, "key" in done.err) == (2, False)
