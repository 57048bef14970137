from srslib.records import Context
from srslib.topics.benchmark import fitting

PAIR = "fitting.fsrs-5.against.fsrs-5-dry-run"


def test_the_figures_of_the_pinned_commit():
    expected = {
        f"{PAIR}.users-won": "7,921",
        f"{PAIR}.from-0-below-1000.share-won": "57%",
        f"{PAIR}.from-100000.share-won": "89%",
        "fitting.fsrs-5-dry-run.against.avg.users-won": "6,436",
        "fitting.gap-closed.by.avg.from.sm2.to.fsrs-5": "89%",
    }
    figures = fitting.figures(Context(record=None))
    assert {name: figures[name].text for name in expected} == expected


def test_no_gap_is_closed_where_sm2_is_not_behind(bench):
    bench.model("FSRS-5-dry-run", 0.36)
    bench.model("SM2", 0.30)
    names = fitting.figures(Context(record=bench.record()))
    assert f"{PAIR}.users-won" in names
    assert not [name for name in names if "gap-closed" in name]
