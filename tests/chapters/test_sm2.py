import re

import pytest

from srslib import records, storage
from srslib.audit import later
from tests.conftest import Page
from tests.synthetic import Synthetic, as_the_post_says

POST_DATE = "2026-08-29"
IN_THE_FORK = ["fork.place.sm2.log-loss", "fork.ranked.log-loss"]
AS_PRINTED = {
    "post.no-sm2-row": "supported",
    "post.row-counts": "different at this commit",
    "post.two-networks": "contradicted",
    "post.anki-halfway": "partly supported",
    "post.log-loss-gaps": "supported",
    "post.moving-avg-ties": "supported",
    "post.moving-avg-beats": "supported",
    "post.rwkv-best": "supported",
    "post.defaults": "partly supported",
    "post.recency": "supported",
}


@pytest.fixture(scope="module")
def stored():
    return Page("sm2")


@pytest.fixture
def of_2026(tmp_path):
    return as_the_post_says(tmp_path / "own")


def leaderboard(page):
    (points,) = page.charts[0].spec["datasets"].values()
    return {point["model"]: point for point in points if point["metric"] == "Log loss"}


def with_later_tables(tmp_path, change):
    tables = later.load(records.stored_path("later"))
    change(tables.rows)
    storage.save(tables, tmp_path / "later.json")
    return Page("sm2", later_path=tmp_path / "later.json")


def test_sm2_takes_its_place_in_the_forks_table_and_in_the_posts(stored):
    places = [stored.figures[f"later.place.sm2.{m}"] for m in ("log-loss", "rmse-bins", "auc")]
    assert [place.value for place in places] == [32, 33, 31]
    assert "32 of 33 in the later tables (a fork's)" in stored.text
    assert "There SM-2 would rank 31 of 32" in stored.text
    assert [stored.figures[name].value for name in IN_THE_FORK] == [32, 33]
    assert stored.figures["later.printed.same-day.moving-avg.log-loss"].text == "0.3301"
    assert stored.figures["later.printed.fsrs-6.log-loss"].origin == "quoted"


def test_the_pinned_files_bear_out_the_later_tables(stored):
    words = ("reproduced", "newer", "without-file")
    assert [stored.figures[f"later.rows.{word}"].value for word in words] == [13, 5, 44]
    assert (
        "We have a file for 18 of the main table's 32 rows, and 13 come out as printed"
        in stored.text
    )


def test_the_added_rows_are_shown_apart_from_the_long_table(stored):
    near = stored.text[stored.text.index("printed neighbours") : stored.text.index("The whole")]
    assert re.search(r"Ebisu v2.*trainable.* SM-2 0\.722±0\.017.* RMSE-BINS-EXPLOIT", near)
    assert "FSRS" not in near


def test_the_chart_has_the_true_ends_of_an_interval_where_we_have_the_file(stored):
    points = leaderboard(stored)
    sm2, hlr, newest = points["SM-2"], points["HLR"], points["FSRS-7"]
    assert (sm2["source"], hlr["source"]) == ("Added", "Printed")
    assert (sm2["low"], sm2["high"]) == pytest.approx((0.70607, 0.73931), abs=1e-5)
    assert (hlr["interval"], newest["interval"]) == ("99% BCa", "the printed ±")
    assert (newest["low"], newest["high"]) == pytest.approx((0.3358, 0.3444))
    assert "Anki-SM-2 trainable †" in points


def test_the_second_opinion_is_quoted_and_can_disagree(stored):
    twin = stored.figures["rerun.log-loss.sm-2.same-day"]
    assert (twin.text, twin.origin, twin.commit[:7]) == ("0.9102", "quoted", "00cca29")
    assert stored.figures["rerun.place.sm-2.same-day"].value == 30
    assert "our row for SM-2 holds" in stored.text
    edited = Page(
        "sm2", {"[0.7220, 0.5805": "[0.7120, 0.5805", "LEAST_ROWS = 3": "LEAST_ROWS = 14"}
    )
    assert "our row for SM-2 differs" in edited.text
    assert "That is too few, so the two are not combined" in edited.text
    assert "later.place.sm2.log-loss" not in edited.figures


def test_claims_about_printed_rows_are_judged_as_printed(stored):
    claims = stored.claims
    assert {name: stored.verdict(name) for name in claims if claims[name].as_printed} == AS_PRINTED
    shares = [figure.text for name, figure in stored.figures.items() if "share-of-way" in name]
    assert shares == ["56%", "46%", "15%"]
    assert stored.figures["post.later.neural-rows"].value == 4
    assert "from FSRS v3 to FSRS v4" in claims["post.defaults"].note
    assert "behind on AUC, and in log loss with same-day" in claims["post.moving-avg-ties"].note
    assert "level with FSRS-rs" in claims["post.moving-avg-beats"].note
    assert "could not check its ICI" in claims["post.recency"].note
    assert claims["post.unprinted-metrics"].figures == ["result.fsrs-5.ici.mean"]
    assert "The quoted numbers come out" in claims["post.rwkv-best"].note
    assert max(len(claim.figures) for claim in claims.values()) == 3


def test_the_quoted_cells_of_2026_are_those_of_the_readme(stored, shared):
    tables = later.read(shared / "data" / "tables-2026.md")
    rows = {row.label: row.cells for row in tables.rows if not row.same_day}
    for word, label in {"fsrs-6": "FSRS-6", "fsrs-6-recency": "FSRS-6 recency"}.items():
        for ending, metric in {"log-loss": "LogLoss", "rmse-bins": "RMSE(bins)"}.items():
            figure = stored.figures[f"post.readme-2026.{word}.{ending}"]
            assert figure.text == rows[label][metric].mean
            assert tables.provenance.blob in figure.method


def test_level_means_overlapping_and_a_cell_is_faulty_only_if_the_faulty_file_gives_it(tmp_path):
    def change(rows):
        for row in rows:
            row.cells["LogLoss"] = later.Printed(row.cells["LogLoss"].mean, "0.00001")
        cells = {"LogLoss": later.Printed("0.5129"), "AUC": later.Printed("0.7000")}
        rows.append(later.Row("Anki-SM-2 trainable", False, cells))
        rows.append(later.Row("<b>{x}</b>", False, cells))

    page = with_later_tables(tmp_path, change)
    assert page.verdict("post.moving-avg-ties") == "contradicted"
    cells = (f"later.printed.anki-sm-2-trainable.{metric}" for metric in ("log-loss", "auc"))
    assert [page.figures[name].faulty for name in cells] == [True, False]
    assert "<b>{x}" not in page.markup


def test_tables_of_other_users_are_not_combined(bench):
    bench.model("Anki", 0.5)
    bench.model("SM2", 0.355)
    page = Page("sm2", source=bench.folder)
    assert "Our files and the tables are not combined" in page.text
    assert "Our added rows" not in page.text
    assert page.verdict("post.anki-halfway") == "not checkable at this commit"
    assert page.verdict("post.log-loss-gaps") == "not checkable at this commit"
    assert page.verdict("post.rwkv-best") == "supported"
    assert page.verdict("post.sm2-behind") == "different at this commit"


def test_a_commit_of_2026_is_judged_on_its_own_tables_and_files(of_2026):
    page = Page("sm2", source=of_2026.folder)
    assert "would rank 9 of 9 in this commit's tables" in page.text
    assert "JSchoreels" not in page.text
    assert "†" not in page.text
    assert "published.avg.log-loss.mean" in page.markup
    for name in AS_PRINTED.keys() - {"post.row-counts", "post.two-networks"}:
        assert (page.verdict(name), page.claims[name].as_printed) == ("supported", False), name
    assert page.claims["post.recency"].note == "The quoted numbers come out."
    assert page.figures["tables.place.sm2.log-loss"].value == 9
    assert not [name for name in page.figures if name.startswith(("later.place", "fork."))]


def test_given_tables_are_used_and_a_rerun_row_is_not_accused(of_2026, tmp_path):
    tables = tmp_path / "later.md"
    tables.write_text(of_2026.text.replace("| 0.3945±", "| 0.3999±"), encoding="utf-8")
    storage.save(later.read(tables, "a/b", "1234567"), tmp_path / "later.json")
    page = Page("sm2", source=of_2026.folder, later_path=tmp_path / "later.json")
    assert "from a/b at commit 1234567" in page.text
    assert "fork" not in page.text
    assert re.search(r"AVG 0\.3999±[\d.± ]+differs", page.text)
    assert "The other 1 may have been run again" in page.text
    assert "later.place.sm2.log-loss" in page.figures
    assert not page.figures.keys() & IN_THE_FORK


def test_other_digits_at_another_commit_do_not_unsettle_a_statement_that_has_none(tmp_path):
    def change(rows):
        best = next(row for row in rows if row.label == "RWKV-Instant")
        best.cells["LogLoss"] = later.Printed("0.2700", "0.0036")

    claim = with_later_tables(tmp_path, change).claims["post.rwkv-best"]
    assert (claim.verdict, claim.note) == ("supported", "The quoted numbers differ at this commit.")


@pytest.mark.parametrize("loss", ["0.3300", "0.3470"])
def test_recency_must_help_and_by_little(loss):
    page = Page("sm2", {"[0.3460, 0.3444]": f"[0.3460, {loss}]"})
    assert [condition.held for condition in page.claims["post.recency"].conditions] == [False]


def test_every_condition_can_fail_and_the_posts_own_commit_contradicts(of_2026):
    levels = {"SM2": 0.2, "Anki": 0.21, "MOVING-AVG": 0.7, "RWKV-P": 0.6, "FSRS-6-short": 0.4}
    for name, (columns, sizes) in list(of_2026.columns.items()):
        level = levels.get(name, 0.5 + len(name) / 50_000)
        extra = {metric: level for metric in ("ICI", "MBE") if metric in columns}
        of_2026.model(name, level, sizes=sizes, **extra)
    eq = "equalize_test_with_non_secs"
    rows = {
        "MOVING-AVG": "MOVING-AVG",
        "RWKV-Instant": "RWKV-P",
        "FSRS-6": "FSRS-6-short",
        "FSRS-7": f"FSRS-7-short-secs-{eq}",
        "FSRS-7 recency": f"FSRS-7-short-secs-recency-{eq}",
        "FSRS-7 default param.": f"FSRS-7-default-short-secs-{eq}",
    }
    odd = "\n### Unweighted\n\n|Model|ICI|MBE|\n|-|-|-|\n|SM-2|9±1|9±1|\n"
    of_2026.readme(rows, {"Without same-day reviews": False}, odd)
    of_2026.commit(date=POST_DATE)
    page = Page("sm2", source=of_2026.folder)
    tested = {name: claim for name, claim in page.claims.items() if claim.conditions}
    assert [name for name in tested if any(c.held for c in tested[name].conditions)] == [
        "post.sm2-files"
    ]
    assert {page.verdict(name) for name in tested} == {"supported", "contradicted"}


@pytest.mark.parametrize("oddity", ["no SM-2", "weighted only", "one user"])
def test_an_odd_commit_gives_a_page(tmp_path, oddity):
    bench = Synthetic.standard(tmp_path / "odd", users=20)
    if oddity == "no SM-2":
        bench.path("SM2").unlink()
    elif oddity == "weighted only":
        bench.readme({"AVG": "AVG"}, {"Weighted by the number of reviews": True})
        bench.commit(date="2026-05-01")
    else:
        for name in list(bench.columns):
            bench.model(name, 0.5, sizes=bench.sizes[:1] + len(name))
    page = Page("sm2", source=bench.folder)
    assert "Not in this run" in page.text
    assert page.verdict("post.sm2-files") == "different at this commit"
