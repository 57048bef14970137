import pytest

from srslib.audit import later
from srslib.citing import Verdict
from srslib.citing.claims import JUDGES
from srslib.records import Context
from srslib.topics.post import repository, rivals, sm2
from srslib.topics.post.evidence import POST_DATE
from tests.synthetic import as_the_post_says

OURS = [
    judge
    for module in (repository, rivals, sm2)
    for judge in vars(module).values()
    if any(judge is known for known in JUDGES.values())
]
NEED_FILES = {
    "post.fsrs-7-row",
    "post.bias",
    "post.recency",
    "post.era-ratio",
}
AS_PRINTED = {
    "post.no-sm2-row": Verdict.SUPPORTED,
    "post.row-counts": Verdict.DIFFERENT,
    "post.anki-halfway": Verdict.PARTLY,
    "post.log-loss-gaps": Verdict.SUPPORTED,
    "post.moving-avg-ties": Verdict.SUPPORTED,
    "post.moving-avg-beats": Verdict.SUPPORTED,
    "post.rwkv-best": Verdict.SUPPORTED,
    "post.defaults": Verdict.PARTLY,
}


def ledger(**records):
    context = Context.of(**records)
    return {claim.id: claim for claim in (judge(context) for judge in OURS)}


@pytest.fixture(scope="module")
def pinned():
    return ledger()


@pytest.fixture
def synthetic(tmp_path):
    return as_the_post_says(tmp_path / "synthetic")


def test_claims_about_printed_rows_are_judged_as_printed(pinned):
    assert {name: claim.verdict for name, claim in pinned.items() if claim.as_printed} == AS_PRINTED
    shares = [f.text for f in pinned["post.anki-halfway"].ours if "share" in f.id]
    assert shares == ["56%", "46%", "15%"]
    assert "from FSRS v3 to FSRS v4" in pinned["post.defaults"].note
    assert "behind on AUC" in pinned["post.moving-avg-ties"].note
    assert "with same-day reviews" in pinned["post.moving-avg-ties"].note


def test_the_pinned_commit_contradicts_nothing_and_leaves_six_claims_unchecked(pinned):
    unchecked = {name for name, claim in pinned.items() if claim.verdict == Verdict.NOT_CHECKABLE}
    assert unchecked == NEED_FILES | {"post.fsrs-6-row", "post.win-rates"}
    assert not any("FSRS-6" in f.title for name in unchecked for f in pinned[name].ours)
    assert "nearest evidence" in pinned["post.recency"].note
    assert Verdict.CONTRADICTED not in {claim.verdict for claim in pinned.values()}
    assert [condition.held for condition in pinned["post.method"].conditions] == [True, True, False]


def test_the_nearest_evidence_is_never_of_another_cohort(pinned):
    assert pinned["post.fsrs-7-row"].ours == ()
    assert [f.id for f in pinned["post.unprinted-metrics"].ours] == ["result.fsrs-5.ici.mean"]


def test_a_lead_comes_with_its_control(pinned):
    assert "94.83%" in [figure.text for figure in pinned["popular.wins"].ours]
    assert pinned["post.moving-avg-beats"].note == (
        "In log loss, its interval overlaps that of FSRS-rs."
    )


def test_far_behind_takes_more_than_intervals_that_are_apart():
    record = Context.of().record
    record.file("SM2").metrics.update(record.file("FSRSv4").metrics)
    assert sm2.sm2_behind(Context.of(record=record)).verdict == Verdict.DIFFERENT


def test_a_commit_of_2026_is_judged_on_its_own_files(synthetic):
    claims = ledger(record=synthetic.record())
    for name in NEED_FILES | AS_PRINTED.keys() - {"post.row-counts", "post.anki-halfway"}:
        assert (claims[name].verdict, claims[name].as_printed) == (Verdict.SUPPORTED, False), name


def test_a_file_is_not_set_beside_a_row_of_other_users(bench):
    bench.model("Anki", 0.5)
    claims = ledger(record=bench.record())
    assert claims["post.anki-halfway"].verdict == Verdict.NOT_CHECKABLE
    assert claims["post.log-loss-gaps"].verdict == Verdict.NOT_CHECKABLE
    assert claims["post.rwkv-best"].verdict == Verdict.SUPPORTED


def test_a_gap_of_zero_is_not_a_lack_of_data(synthetic):
    synthetic.path("FSRS-6-short-recency").write_bytes(synthetic.path("FSRS-6-short").read_bytes())
    claim = ledger(record=synthetic.record())["post.era-ratio"]
    assert claim.verdict == Verdict.DIFFERENT
    assert claim.note.startswith("The second gap is zero")


def test_being_level_means_that_the_intervals_overlap():
    tables = Context.of().later
    for row in tables.rows:
        row.cells["LogLoss"] = later.Printed(row.cells["LogLoss"].mean, "0.00001")
    assert ledger(later=tables)["post.moving-avg-ties"].verdict == Verdict.CONTRADICTED


@pytest.mark.slow
def test_every_condition_can_fail_and_only_the_posts_data_contradicts(synthetic):
    levels = {"SM2": 0.2, "Anki": 0.21, "AVG": 0.9, "MOVING-AVG": 0.7, "RWKV-P": 0.6}
    for name, (columns, sizes) in list(synthetic.columns.items()):
        level = levels.get(name, 0.4 if name == "FSRS-6-short" else 0.5 + 0.001 * len(name) / 50)
        extra = {metric: level for metric in ("ICI", "MBE") if metric in columns}
        synthetic.model(name, level, sizes=sizes, **extra)
    synthetic.model("Anki-default", 0.2)
    eq = "equalize_test_with_non_secs"
    rows = {label: label for label in ("MOVING-AVG", "AVG")} | {
        "RWKV-Instant": "RWKV-P",
        "FSRS-6": "FSRS-6-short",
        "FSRS-7": f"FSRS-7-short-secs-{eq}",
        "FSRS-7 recency": f"FSRS-7-short-secs-recency-{eq}",
        "FSRS-7 default param.": f"FSRS-7-default-short-secs-{eq}",
    }
    same_day = synthetic.text[synthetic.text.index("\n### With same-day") :]
    odd = "\n### Unweighted\n\n|Model|ICI|MBE|Minutes|\n|-|-|-|-|\n|SM-2|9±1|9±1|3±1|\n"
    synthetic.readme(rows, {"Without same-day reviews": False}, same_day + odd)
    synthetic.commit(date=POST_DATE)
    claims = ledger(record=synthetic.record())
    held = {name for name, claim in claims.items() for c in claim.conditions if c.held is not False}
    # The files still exist, and the other is pure mathematics.
    assert held == {"post.sm2-files", "post.equivalents"}
    assert {claim.verdict for name, claim in claims.items() if claim.conditions} == {
        Verdict.SUPPORTED,
        Verdict.CONTRADICTED,
    }
    synthetic.path("Anki").unlink()
    synthetic.commit(date="2026-09-30")
    claims = ledger(record=synthetic.record())
    assert claims["post.bias"].verdict == claims["post.sm2-files"].verdict == Verdict.DIFFERENT
    assert claims["popular.wins"].verdict == Verdict.CONTRADICTED
