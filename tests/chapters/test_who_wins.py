import json

import numpy as np
import pytest
from scipy import stats

from srslib import InputError
from tests.conftest import ROOT, Page
from tests.synthetic import Synthetic

UPSET = "upset.sm2.over.fsrs-5"


@pytest.fixture(scope="module")
def stored():
    return Page("who-wins")


def starts(page):
    return [menu["value"] for menu in page.charts[0].spec["params"]]


def test_the_pinned_commit_gives_the_lead_with_its_control(stored):
    assert stored.figures["wins.fsrs-5.over.sm2.log-loss"].method.startswith("9,961 of 9,999 users")
    assert "for 94.8% of users. That [mostly measures the converter]" in stored.text
    claim = stored.claims["popular.wins"]
    assert "wins.avg.over.sm2.log-loss" in claim.figures
    assert all("FSRS-5" in condition.text for condition in claim.conditions)
    assert stored.verdict("popular.wins") == stored.verdict("post.around-99") == "supported"
    assert stored.verdict("post.win-rates") == "not checkable at this commit"
    assert stored.claims["post.win-rates"].lacking == ["a file of FSRS-6"]
    assert "needs a source" not in stored.text


def test_a_win_over_sm2_carries_the_converter(stored):
    assert "converter" in stored.figures["wins.fsrs-5.over.sm2.log-loss"].caveats[0]
    assert not stored.figures["wins.fsrs-5.over.avg.log-loss"].caveats


def test_the_popular_claim_needs_no_file_of_anki(bench):
    page = Page("who-wins", source=bench.folder)
    assert page.verdict("popular.wins") == "supported"
    assert page.claims["post.around-99"].lacking == ["a file of Anki-SM-2 trainable"]


def test_the_pinned_ranking_depends_on_the_average_and_the_metric(stored):
    endings = ("log-loss.weighted-mean", "log-loss.median", "rmse-bins.mean", "auc.mean")
    taus = [stored.figures[f"ranking.tau.{ending}"].text for ending in endings]
    assert taus == ["0.92", "0.89", "0.81", "0.52"]
    assert "little with another average, and a lot with another metric, AUC" in stored.text


def test_the_picker_has_each_pair_once_and_the_words_of_their_ids(stored):
    spec = stored.charts[0].spec
    assert starts(stored) == ["FSRS-5", "SM-2", "Log loss"]
    assert len(spec["datasets"]["duels"]) == 33 * 32
    assert ["SM-2", "sm2", []] in spec["usermeta"]["picker"]["models"]
    json.dumps(spec, allow_nan=False)


def test_the_parameters_choose_a_pair(bench):
    page = Page("who-wins", source=bench.folder, first="AVG", second="FSRS-5")
    assert starts(page)[:2] == ["AVG", "FSRS-5"]
    assert "AVG forecasts better than FSRS-5" in page.text
    with pytest.raises(InputError, match=r"no model is called 'SM-3'\. There are: .*SM-2"):
        Page("who-wins", source=bench.folder, first="SM-3")
    with pytest.raises(InputError, match="not two files that cover the same users"):
        Page("who-wins", source=bench.folder, first="SM2")


def test_an_even_contest_fails_the_claims_and_its_winners_are_described(bench):
    for name, auc in {"SM2": 0.6, "Anki": 0.9, "Anki-dry-run": 0.7, "FSRS-6": 0.8}.items():
        bench.model(name, 0.35 + len(name) / 10_000, AUC=auc)
    page = Page("who-wins", source=bench.folder)
    assert page.verdict("popular.wins") == "contradicted"
    assert page.verdict("post.around-99") == "different at this commit"
    assert page.verdict("post.win-rates") == "different at this commit"

    scores = {name: columns for name, (columns, _) in bench.columns.items()}
    won = scores["SM2"]["LogLoss"] < scores["FSRS-6"]["LogLoss"]
    winners = "upset.sm2.over.fsrs-6.winners"
    assert page.figures[f"{winners}.users"].value == won.sum()
    assert page.figures[f"{winners}.median-size"].value == np.median(bench.sizes[won])
    loss, auc = ([s[metric].mean() for s in scores.values()] for metric in ("LogLoss", "AUC"))
    tau = stats.kendalltau(loss, np.negative(auc)).statistic
    assert page.figures["ranking.tau.auc.mean"].value == pytest.approx(tau)


def test_under_ten_winners_are_only_counted(bench):
    def three_win(users):
        for user in users[:3]:
            user["metrics"]["LogLoss"] = 0.01
        return users

    bench.edit_users("SM2", three_win)
    figures = Page("who-wins", source=bench.folder).figures
    assert [name for name in figures if ".winners." in name] == [f"{UPSET}.winners.users"]
    assert figures[f"{UPSET}.winners.users"].value == 3
    assert f"{UPSET}.others.median-size" in figures


def test_a_file_that_leaves_users_out_is_not_ranked(bench):
    def drop_a_score(users):
        users[0]["metrics"]["LogLoss"] = None
        return users

    bench.model("Picky", 0.1)
    bench.edit_users("Picky", drop_a_score)
    figures = Page("who-wins", source=bench.folder).figures
    assert not [name for name in figures if "picky" in name and "log-loss" in name]
    assert "of 3 models" in figures["ranking.tau.log-loss.median"].title


def test_a_record_of_version_1_gives_its_own_upsets(stored, tmp_path):
    record = json.loads((ROOT / "tests/released/e86fb9a/srs-benchmark.json").read_bytes())
    record["readme_blob"] = "0" * 40  # so that no stored table can stand in
    (tmp_path / "old.json").write_text(json.dumps(record))
    page = Page("who-wins", record_path=tmp_path / "old.json")
    upsets = [name for name in stored.figures if name.startswith("upset.")]
    assert len(upsets) == 30
    assert [page.figures[n].text for n in upsets] == [stored.figures[n].text for n in upsets]
    assert "The step *averages* needs a source" in page.text


def test_a_commit_with_one_model_says_what_it_lacks(tmp_path):
    bench = Synthetic(tmp_path / "bench")
    bench.model("DASH")
    bench.readme({"DASH": "DASH"})
    assert "This commit lacks the files to say" in Page("who-wins", source=bench.folder).text
