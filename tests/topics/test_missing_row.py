"""The two chapters on SM-2's row, run cell by cell in this process."""

import html
import re

import pytest
from msgspec import structs

from srslib import storage
from srslib.book import leaderboard
from srslib.records import Context
from srslib.topics.later import Standings, cells_and_places
from tests.synthetic import Synthetic, as_the_post_says


@pytest.fixture
def read(run_chapter, monkeypatch, capsys):
    """A chapter's prose, then its tables and what it prints, as plain text."""

    def run(chapter, **parameters):
        shown = []
        monkeypatch.setattr("IPython.display.display", shown.append)
        prose = run_chapter(chapter, **parameters)
        tables = (getattr(part, "data", "") for part in shown)
        page = " ".join([prose, *tables, capsys.readouterr().out])
        return html.unescape(" ".join(re.sub(r"<[^>]*>", "", page).split()))

    return run


def test_sm2_takes_its_place_among_the_later_rows():
    figures = cells_and_places(Context.of())
    places = [figures[f"later.place.sm2.{m}"].value for m in ("log-loss", "rmse-bins", "auc")]
    assert places == [32, 33, 31]
    assert figures["later.printed.same-day.moving-avg.log-loss"].text == "0.3301"
    assert figures["later.printed.fsrs-6.log-loss"].origin == "quoted"
    entries = Standings.newest(Context.of()).entries()
    assert [(entry.label, entry.row is None) for entry in entries[-7:]] == [
        ("Ebisu v2", False),
        ("Anki-SM-2 trainable", True),
        ("SM-2 trainable", True),
        ("Anki default param.", True),
        ("SM-2-short", True),
        ("SM-2", True),
        ("RMSE-BINS-EXPLOIT", False),
    ]


def test_the_compact_leaderboard_tells_printed_from_recomputed():
    spec = leaderboard.compact(Context.of()).spec
    (points,) = (rows for rows in spec["datasets"].values())
    sources = {point["model"]: point["source"] for point in points}
    assert (sources["FSRS-7"], sources["SM-2"]) == ("As printed", "Recomputed here")
    assert "Anki default param. †" in sources
    assert spec["height"] <= 220


def test_the_added_rows_are_shown_apart_from_the_long_table(read):
    page = read("missing-row")
    assert "We have a file for 18 of its 32 rows, and 13 come out as printed" in page
    near = page[page.index("printed neighbours") : page.index("Without same-day reviews")]
    assert re.search(r"Ebisu v2.* SM-20\.722±0\.017.* RMSE-BINS-EXPLOIT", near)
    assert "FSRS" not in near


def test_tables_of_other_users_are_not_combined(read, bench):
    page = read("missing-row", source=bench.folder)
    assert "Our files and the tables are not combined" in page
    assert "recomputed here" not in page
    context = Context.of(record=bench.record())
    assert leaderboard.finding(context) is None
    (points,) = leaderboard.compact(context).spec["datasets"].values()
    assert {point["model"] for point in points} == {"FSRS-5", "AVG", "SM-2"}


def test_a_commit_of_2026_uses_its_own_tables(read, tmp_path):
    page = read("missing-row", source=as_the_post_says(tmp_path / "own").folder)
    assert "SM-2 has no row in this commit's tables" in page
    assert "would rank 9 of 9" in page
    assert "JSchoreels" not in page
    assert "faulty" not in page


def test_given_tables_are_used_and_a_rerun_row_is_not_accused(read, cli, tmp_path):
    bench = as_the_post_says(tmp_path / "own")
    tables = tmp_path / "later.md"
    tables.write_text(bench.text.replace("| 0.3945±", "| 0.3999±"), encoding="utf-8")
    cli("record", "--later-tables", tables, "--later-from", "a/b@1234567", "--out", tmp_path)
    page = read("missing-row", source=bench.folder, later_path=tmp_path / "later-tables.json")
    assert "from a/b at commit 1234567" in page
    assert re.search(r"AVG0\.3999±[\d.±]+printed; newer than our files", page)


@pytest.mark.slow
@pytest.mark.parametrize("chapter", ["missing-row", "sm2"])
@pytest.mark.parametrize("oddity", ["no SM-2", "weighted only", "one user"])
def test_an_odd_commit_gives_a_page(read, tmp_path, chapter, oddity):
    bench = Synthetic.standard(tmp_path / "odd", users=20)
    if oddity == "no SM-2":
        bench.path("SM2").unlink()
    elif oddity == "weighted only":
        bench.readme({"AVG": "AVG"}, {"Weighted by the number of reviews": True})
        bench.commit(date="2026-05-01")
    else:
        for name in list(bench.columns):
            bench.model(name, 0.5, sizes=bench.sizes[:1] + len(name))
    assert "Not in this run" in read(chapter, source=bench.folder)


@pytest.mark.slow
def test_a_reader_can_follow_the_real_rows_to_the_printed_cell(read, bundle):
    stored = storage.bundled("data") / "srs-benchmark.json"
    page = read("sm2", source=bundle, record_path=stored)
    assert "7,219.676 / 9,999 = 0.72204 ± 0.01662" in page
    assert "The benchmark prints **0.72±0.017**" in page
    assert "Anki-SM-2 trainable † beats SM-2 for 9,453 of 9,999 users" in page


@pytest.mark.parametrize("wrong", ["interval", "mean", "wins"])
def test_a_library_that_disagrees_with_the_rows_stops_the_page(read, bench, tmp_path, wrong):
    bench.model("Anki", 0.5)
    record = bench.record()
    if wrong == "wins":
        record.duels = [
            structs.replace(duel.reversed(), first=duel.first, second=duel.second)
            for duel in record.duels
        ]
    else:
        name, field = ("SM2", "high") if wrong == "interval" else ("AVG", "value")
        metrics = record.file(name).metrics
        plain = metrics["LogLoss"].plain
        moved = structs.replace(plain, **{field: getattr(plain, field) + 1e-5})
        metrics["LogLoss"] = structs.replace(metrics["LogLoss"], plain=moved)
    storage.save(record, tmp_path / "record.json")
    with pytest.raises(AssertionError):
        read("sm2", source=bench.folder, record_path=tmp_path / "record.json")
