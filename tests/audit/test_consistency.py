"""A record that was edited by hand is bad input, and never a traceback."""

import json

import pytest

from srslib import InputError, records, storage
from srslib.records import KINDS

EDITS = [
    ("record", ("cells", 0, "file"), "Nope", "a file 'Nope' that it does not list"),
    ("record", ("cells", 0, "published"), "about 0.3", r"cells\[0\].published"),
    ("record", ("cells", 0, "recomputed"), None, "lacks its file or one of its numbers"),
    ("record", ("cells", 0, "weighting"), "log", "lacks some of its numbers"),
    ("record", ("cells",), [], "not those of its tables"),
    ("record", ("files", 0, "cohort"), 7, "its cohorts are not"),
    ("record", ("files", 0, "metrics"), {}, "a metric .* that its file"),
    ("record", ("cohorts", 0, "users"), 0, r"cohorts\[0\].users"),
    ("record", ("cohorts", 0, "size_quantiles"), [1], "101 percentiles"),
    ("record", ("duels", 0, "wins"), -1, r"duels\[0\].wins"),
    ("record", ("history", "steps"), [], "no commit"),
    ("sm17", ("cells", 0, "published"), None, "lacks its file or one of its numbers"),
    ("sm17", ("scores",), [], "has no scores"),
    ("later", ("rows", 0, "cells", "AUC", "mean"), "high", r"rows\[0\]"),
    *((kind, ("format_version",), 0, "format_version") for kind in KINDS if kind != "rescored"),
]


def edited(kind, place, value, folder):
    parent = record = json.loads((storage.bundled("data") / KINDS[kind].file).read_bytes())
    for step in place[:-1]:
        parent = parent[step]
    parent[place[-1]] = value
    (folder / "edited.json").write_text(json.dumps(record))
    return folder / "edited.json"


@pytest.mark.parametrize(("kind", "place", "value", "cause"), EDITS)
def test_a_record_that_contradicts_itself_is_refused(tmp_path, kind, place, value, cause):
    with pytest.raises(InputError, match=rf"edited\.json: .*{cause}"):
        records.load(kind, edited(kind, place, value, tmp_path))
