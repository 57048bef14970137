import pytest

from srslib.figures import Verdict
from srslib.findings import post, theory_benchmark
from srslib.findings.case import POST_DATE
from srslib.records import Context
from tests.synthetic import as_the_post_says

NEED_2026 = {
    "post.fsrs-7-row",
    "post.unprinted-metrics",
    "post.anki-halfway",
    "post.bias",
    "post.recency",
    "post.era-ratio",
    "post.log-loss-gaps",
    "post.moving-avg-ties",
    "post.moving-avg-beats",
    "post.rwkv-best",
    "post.defaults",
}


def verdicts(record):
    return {claim.id: claim.verdict for claim in post.claims(record)}


@pytest.fixture
def synthetic(tmp_path):
    return as_the_post_says(tmp_path / "synthetic")


def test_the_pinned_commit_contradicts_nothing_that_was_said_of_another():
    claims = {claim.id: claim for claim in post.claims(Context.of().record)}
    assert claims["post.no-sm2-row"].verdict == Verdict.DIFFERENT
    assert claims["post.ici-sm2"].verdict == claims["popular.wins"].verdict == Verdict.SUPPORTED
    for name in NEED_2026:
        assert claims[name].verdict == Verdict.NOT_CHECKABLE
        assert claims[name].ours
        assert not any("FSRS-6" in f.title or "FSRS-7" in f.title for f in claims[name].ours)


def test_claims_are_judged_as_soon_as_a_commit_has_the_files(synthetic):
    found = verdicts(synthetic.record())
    assert {found[name] for name in NEED_2026 | {"post.no-sm2-row"}} == {Verdict.SUPPORTED}


def test_every_rule_about_the_commit_can_fail_and_only_the_posts_commit_contradicts(synthetic):
    for name, (columns, sizes) in list(synthetic.columns.items()):
        level = {"SM2": 0.2, "AVG": 0.3, "MOVING-AVG": 0.6, "RWKV-P": 0.6}.get(name, 0.5)
        level += 0.001 * ("recency" in name)
        extra = {metric: level for metric in ("ICI", "MBE") if metric in columns}
        synthetic.model(name, level, sizes=sizes, **extra)
    synthetic.model("Anki-default", 0.2)
    synthetic.text += (
        "\n### Unweighted\n\n| Model | ICI | Minutes |\n|-|-|-|\n| SM-2 | 0.9 | 3±1 |\n"
    )
    synthetic.commit(date=POST_DATE)
    there = {name: v for name, v in verdicts(synthetic.record()).items() if not v.editorial}
    # The files still exist, and the last is pure mathematics.
    assert {
        name for name, v in there.items() if v not in (Verdict.CONTRADICTED, Verdict.PARTLY)
    } == {
        "post.sm2-files",
        "post.equivalents",
    }
    assert theory_benchmark.claim(synthetic.record()).verdict == Verdict.CONTRADICTED
    synthetic.path("Anki").unlink()
    synthetic.commit(date="2026-09-30")
    later = verdicts(synthetic.record())
    assert later["post.bias"] == later["post.sm2-files"] == Verdict.DIFFERENT
    assert later["popular.wins"] == Verdict.CONTRADICTED
