import numpy as np

from tests.synthetic import Synthetic


def test_a_band_holds_its_least_size_and_a_tiny_band_is_left_out(tmp_path):
    bench = Synthetic(tmp_path / "bench")
    bench.sizes = np.repeat([999, 1_000, 3_000, 100_000], [6, 20, 4, 30])
    bench.model("FSRS-5", 0.35)
    bench.model("FSRS-5-dry-run", 0.36)
    bench.model("FSRS-6", 0.34)  # newer, but with no run of its defaults
    bench.readme({"FSRS-5": "FSRS-5"}, {"Unweighted": False})
    fitted, defaults = (bench.columns[name][0]["LogLoss"] for name in ("FSRS-5", "FSRS-5-dry-run"))
    wins = fitted < defaults

    duels = bench.record().fitting

    assert {(duel.first, duel.second) for duel in duels} == {("FSRS-5", "FSRS-5-dry-run")}
    assert [(duel.band, duel.users, duel.wins) for duel in duels] == [
        ((0, 1_000), 6, wins[:6].sum()),
        ((1_000, 3_000), 20, wins[6:26].sum()),
        ((100_000, None), 30, wins[30:].sum()),
    ]


def test_without_default_parameters_there_is_nothing_to_compare(bench):
    assert bench.record().fitting == []
