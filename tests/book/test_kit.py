"""Steps, figures and passages, in notebooks of a few lines."""

import json

import nbformat
import pytest
from msgspec import structs

from srslib import storage
from srslib.book import Chapter, Markup, fill
from srslib.citing import chapters
from srslib.errors import BuildError

PARAMETERS = "source = None\ncommit = None\nrecord_path = None"
OPENING = """
import pandas as pd
from srslib.book import Basis, Chapter, say
chapter = Chapter("trial", globals())
"""
STEP = '''
FILE, POWERS = "SM2", {"plain": 1.0}

def centre(scores, trim=0):
    return scores.mean() ** POWERS["plain"]

@chapter.step
def losses(results):
    """The mean."""
    rows = results[results.file == FILE]
    return pd.DataFrame([{"users": len(rows), "loss": centre(rows.LogLoss)}])
'''
FIGURE = """
for row in losses.itertuples():
    say("It is {loss}.", loss=chapter.figure("trial.loss", "Loss", row.loss, Basis("recomputed")))
"""


@pytest.fixture
def run(tmp_path):
    def findings_and_text(*code, **parameters):
        v4 = nbformat.v4
        cells = [v4.new_code_cell(PARAMETERS, metadata={"tags": ["parameters"]})]
        cells += [v4.new_code_cell(source) for source in (OPENING, *code)]
        nbformat.write(v4.new_notebook(cells=cells), tmp_path / "trial.ipynb")
        findings, outputs = chapters.run(chapters.Notebook(tmp_path / "trial.ipynb"), parameters)
        return findings, " ".join(output.data for output in outputs)

    return findings_and_text


@pytest.fixture
def record(run, bench, tmp_path):
    findings = run(STEP, FIGURE, source=bench.folder)[0]
    with_steps = structs.replace(bench.record(), steps=findings.steps["record"])
    storage.save(with_steps, tmp_path / "record.json")
    return tmp_path / "record.json"


def test_a_stored_table_gives_the_figure_of_the_source_and_links_it_to_its_cell(run, record):
    findings, text = run(STEP, FIGURE, record_path=record)
    (figure,) = findings.figures
    assert figure.value == pytest.approx(0.7)
    assert figure.cell == f"book/trial.html#{chapters.cell_anchor(FIGURE)}"
    assert "From the stored tables" in text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("len(rows)", "len(rows) + 1"),
        ("scores.mean()", "scores.median()"),
        ('"SM2"', '"AVG"'),
        ("1.0", "2.0"),
        ("trim=0", "trim=1"),
        ("def losses", "def other"),
    ],
)
def test_the_old_table_is_never_shown_for_new_code(run, record, old, new):
    code = STEP.replace(old, new) + "\nlosses = globals().get('other', globals().get('losses'))"
    findings, text = run(code, FIGURE, record_path=record)
    assert (findings.figures, "needs a source" in text) == ([], True)


def test_comments_and_layout_are_no_edit(run, record):
    code = STEP.replace("The mean.", "Reworded.").replace("== FILE]", "==FILE]  # SM-2's")
    assert run("\n\n" + code, FIGURE, record_path=record)[0].figures


def test_a_step_cannot_store_users_or_a_small_group(run, bench):
    with pytest.raises(BuildError, match="must sum its users up"):
        run("@chapter.step\ndef rows(results):\n    return results", source=bench.folder)
    findings = run(STEP.replace("len(rows)", "9"), source=bench.folder)[0]
    assert findings.steps["record"]["trial.losses"].rows == []


def test_reading_a_chapter_needs_its_inputs(run):
    with pytest.raises(BuildError, match=r"must take the parameters.*sm17_source"):
        run('chapter.read("sm17")')


def test_a_fault_of_ours_is_not_blamed_on_the_users_record(cli, record, monkeypatch):
    changed = json.loads(record.read_bytes()) | {"readme_blob": "1" * 40}  # so as not to be cached
    record.write_text(json.dumps(changed))
    monkeypatch.setattr("srslib.api.Audit.means", lambda _: [][0])
    done = cli("cite", "result.sm2.log-loss.mean", "--record", record)
    assert (done.status, "IndexError" in done.err, "record.json" in done.err) == (3, True, False)


@pytest.mark.parametrize("passage", ["It is {shar}.", "It is {shar:.0%}.", r"$x = {shar}$"])
def test_a_misspelt_name_is_an_error(passage):
    with pytest.raises(KeyError, match="shar"):
        fill(passage, share=0.5)


def test_the_braces_of_latex_stay():
    passage = r"$\frac{one}{two} x_{ij}^{n} \text{mean} = {share}$"
    assert fill(passage, share=2) == passage.replace("{share}", "2")


def test_text_from_an_input_is_inert_in_markdown_and_html_alike():
    hostile = "<b>*a*</b> [x](y) {ref}`z` $m$ | &amp; \\"
    assert not set(fill("{text}", text=hostile)) & set("<>*[]{}`$|\\")
    assert fill("{text}", text=Markup("<b>")) == "<b>"


def test_chapters_share_an_audit_only_while_its_files_are_the_same(bench):
    def opened():
        return Chapter("trial", {"source": bench.folder, "commit": None, "record_path": None}).audit

    audit = opened()
    users = audit.files().users["AVG"]
    assert opened() is audit
    bench.edit_users("AVG", lambda lines: lines[1:])
    assert opened().files().users["AVG"] == users - 1


@pytest.mark.parametrize(("kind", "parameter"), [("record", "commit"), ("sm17", "sm17_commit")])
def test_findings_at_an_upstream_branch_expire_when_it_moves(bench, monkeypatch, kind, parameter):
    monkeypatch.setitem(chapters._REPOSITORIES, kind, (str(bench.folder), ".jsonl"))
    bench.commit()
    before = chapters.identity({parameter: "main"})
    assert chapters.identity({parameter: "main"}) == before
    bench.commit()
    assert chapters.identity({parameter: "main"}) != before
