import json
from collections import Counter

import pytest

import srslib
from srslib import records
from srslib.citing.catalogue import Catalogue


@pytest.fixture(scope="module")
def figures():
    return {name: f for name, f in Catalogue({}).figures().items() if not f.retired}


def test_a_figure_has_the_dagger_only_if_it_is_about_a_faulty_file(figures):
    faulty = {name for name, figure in figures.items() if figure.faulty}
    assert faulty == {name for name, f in figures.items() if "faulty model" in " ".join(f.caveats)}
    of_files = {name for name in figures if name.startswith(("result.", "wins.", "meaning."))}
    assert faulty & of_files == {name for name in of_files if "anki" in name}
    assert figures["audit.cells.unchecked"].caveats
    assert "audit.cells.unchecked" not in faulty


def test_no_two_figures_share_a_title(figures):
    assert [title for title, n in Counter(f.title for f in figures.values()).items() if n > 1] == []


@pytest.mark.parametrize("form", ["text", "bibtex", "json"])
def test_a_citation_carries_the_caveat(cli, form):
    assert "faulty model" in cli("cite", "result.anki.log-loss.mean", "--format", form).out


def test_an_erratum_follows_the_blob_and_not_the_name(tmp_path):
    record = json.loads(records.stored_path("record").read_bytes())
    files = {file["name"]: file for file in record["files"]}
    files["Anki"]["blob"], files["HLR"]["blob"] = files["HLR"]["blob"], files["Anki"]["blob"]
    (tmp_path / "record.json").write_text(json.dumps(record))
    audit = srslib.load(record=tmp_path / "record.json")
    assert (audit.basis("HLR").faulty, audit.basis("Anki").faulty) == (True, False)


def test_a_variant_is_named_in_full_with_no_row_or_an_ambiguous_one(bench):
    bench.model("Anki", 0.5)
    bench.model("Anki-dry-run", 0.6)
    for rows in ({"AVG": "AVG"}, {"Anki": "Anki-dry-run"}):
        bench.readme(rows)
        labels = srslib.load(bench.folder).files().label
        assert list(labels[["SM2", "Anki", "Anki-dry-run"]]) == [
            "SM-2",
            "Anki-SM-2 trainable",
            "Anki default param.",
        ]
