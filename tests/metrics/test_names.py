import json

import pytest

from srslib import InputError
from srslib.citing.names import slug
from srslib.metrics import METRICS, describe
from srslib.sources.results import read_results


def read(*lines):
    rows = (json.dumps({"user": n, "size": 9, "metrics": line}) for n, line in enumerate(lines))
    return read_results("A.jsonl", "\n".join(rows).encode()).metrics


def test_each_name_heading_and_phrase_leads_back_to_its_metric():
    for metric in METRICS.values():
        assert {describe(text) for text in (*metric[:3], *metric.aliases)} == {metric}


def test_the_directions_are_upstreams():
    nine = [
        "LogLoss",
        "RMSE(bins)",
        "RMSE",
        "ICI",
        "smECE",
        "AUC",
        "precision@90",
        "recall@90",
        "MBE",
    ]
    assert [describe(name).better for name in nine] == [
        *["lower"] * 5,
        *["higher"] * 3,
        "nearer zero",
    ]


def test_a_word_in_an_id_is_the_one_that_the_name_itself_gives():
    for name, metric in METRICS.items():
        assert metric.word == slug(name) == ("log-loss" if name == "LogLoss" else slug(f"{name} "))


def test_a_file_gives_each_metric_its_one_name_though_its_lines_differ():
    metrics = read({"Log Loss": 0.25, "my score": 1}, {"log_loss": 0.5, "my_score": 2})
    assert {name: values.tolist() for name, values in metrics.items()} == {
        "LogLoss": [0.25, 0.5],
        "my score": [1, 2],
    }


def test_two_values_for_one_metric_are_refused():
    with pytest.raises(InputError, match="line 2: two values of LogLoss"):
        read({"LogLoss": 0.2}, {"LogLoss": 0.2, "log loss": 0.3})
