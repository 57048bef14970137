import numpy as np
import pytest
from scipy.special import expit, logit, ndtr

from srslib import metrics
from srslib.citing.catalogue import Catalogue
from tests.conftest import Page
from tests.synthetic import Synthetic

LEFT = "fair.left.sm2.minus.fsrs-5"
AUC = {"FSRS-5": 0.75, "SM2": 0.6, "AVG": 0.5}
RATE = 0.85


@pytest.fixture
def bench(tmp_path):
    """Users who are all alike, so that the estimate has one right value."""
    bench = Synthetic(tmp_path / "bench")
    for name, level in {"FSRS-5": 0.35, "AVG": 0.42, "SM2": 0.7}.items():
        bench.model(name, level, spread=1e-9, AUC=AUC[name], RMSE=np.sqrt(RATE * (1 - RATE)))
    bench.readme({"FSRS-5": "FSRS-5"})
    return bench


def test_the_pinned_commit_gives_the_reference_values():
    figure = Catalogue({}).find
    assert figure("fair.wins.fsrs-5.over.sm2.auc").text == "93.7%"
    assert figure("fair.wins.avg.over.sm2.auc").text == "17.1%"
    assert figure("fair.published.sm2.minus.fsrs-5").text == "0.365"
    assert figure("fair.by-way.sm2.against.fsrs-5.rmse.sm2").text == "0.3718"
    assert (figure(LEFT).text, figure(LEFT).origin) == ("0.026", "estimated")
    assert figure(LEFT).low < figure(LEFT).high


def test_the_estimate_is_the_loss_of_the_best_converter_on_normal_scores(bench):
    page = Page("fair", source=bench.folder, learners=1)
    random = np.random.default_rng(0)
    recalled = random.random(400_000) < RATE
    distance = 0.9539  # between the two means
    assert ndtr(distance / np.sqrt(2)) == pytest.approx(AUC["FSRS-5"], abs=1e-4)
    scores = random.normal(distance * (recalled - 0.5))
    simulated = metrics.log_loss(recalled, expit(logit(RATE) + distance * scores))
    assert page.figures["fair.best.fsrs-5.log-loss"].value == pytest.approx(simulated, abs=0.002)
    entropy = -RATE * np.log(RATE) - (1 - RATE) * np.log(1 - RATE)
    assert page.figures["fair.best.blind.log-loss"].value == pytest.approx(entropy, abs=0.002)
    assert "We estimate that the best converters" in page.text
    assert page.verdict("post.no-fair-comparison") == "supported"
    assert page.verdict("theory.beginners") == "not checkable at this commit"


def test_a_whole_calibrated_file_replaces_the_estimate_and_a_part_does_not(bench):
    bench.model("SM2-calibrated", 0.39)
    bench.model("SM2", 0.36, AUC=0.55, RMSE=0.3)  # which also fails the claim's conditions
    page = Page("fair", source=bench.folder, learners=1)
    assert page.figures["fair.measured.sm2-calibrated.minus.fsrs-5"].text == "0.040"
    assert "Against a calibrated SM-2, its lead in log loss is 0.040" in page.text
    assert page.verdict("post.no-fair-comparison") == "contradicted"
    bench.edit_users("SM2-calibrated", lambda users: users[:20])
    page = Page("fair", source=bench.folder, learners=1)
    assert "The file lacks some users, so the book keeps the estimate" in page.text
    assert "Against a calibrated SM-2" not in page.text


def test_a_commit_with_no_sm2_says_what_it_lacks(bench):
    bench.path("SM2").unlink()
    page = Page("fair", source=bench.folder, learners=1)
    assert "This commit lacks the files to say" in page.text
    assert LEFT not in page.figures
