"""Whatever looks like a result is read or reported, and nothing else raises an alarm."""

import pytest

from srslib.sources.headings import read_headings
from srslib.sources.readme import parse_readme

GOOD = "## Unweighted\n\n| Model | AUC |\n|---|---|\n| A | 0.650 |\n\n## More\n\n"
HEAD = "| Model | Log Loss | AUC |\n|---|---|---|\n"
ROW = "| B | 0.111 | 0.999 |\n"


def unread(text):
    return parse_readme("README.md", (GOOD + text).encode()).unread


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("| Model | Log Loss | AUC |\n|---|---|\n" + ROW, 3, "dashes on line 10"),
        ("| Model | Log Loss | AUC |\n|——|——|——|\n" + ROW, 3, "dashes on line 10"),
        ("| Model | Log Loss | AUC |\n" + ROW, 2, "no header and row of dashes"),
        (HEAD.replace("Model", "Method") + ROW, 3, "header on line 9 needs a Model"),
        ("| Model | Loss | Area |\n|---|---|---|\n" + ROW, 3, "a metric such as"),
        ("| Metric | A | B |\n|---|---|---|\n| AUC | 0.65 | 0.99 |\n", 3, "needs a Model"),
        (HEAD + ROW + "<!-- rerun -->\n" + ROW, 5, "no header"),
        (HEAD + ROW + "<div>\n" + ROW, 5, "HTML or comment that begins on line 12"),
        (HEAD + ROW + "<!--\n" + ROW, 5, "HTML or comment that begins on line 12"),
        (HEAD + ROW + "    " + ROW, 4, "as code"),
        (HEAD + ROW + "- " + ROW, 4, "no header"),
        (HEAD + ROW + "# " + ROW, 4, "no header"),
        (HEAD + ROW + "C 0.222 0.888\n", 4, "no pipes"),
        ("```\n" + HEAD + ROW, 4, "as code"),
        (HEAD.replace("Log Loss", "Log Loss (mean)") + ROW, 1, "column 'Log Loss (mean)'"),
        (HEAD.replace("Log Loss", "Lgo Lsos") + ROW, 1, "column 'Lgo Lsos'"),
        (HEAD + "| B | 0.700 | 0.300 | 0.111 |\n", 3, "4 cells, and its header has 3"),
        (HEAD + "| B 0.111 | 0.999 |\n", 3, "2 cells, and its header has 3"),
        (HEAD + "| B | <!-- 0.111 --> | 0.999 |\n", 3, "inside markup"),
        ("<table>\n<tr><th>Model<th>AUC\n<tr>\n<td>B</td>\n<td><b>0.999</b></td>\n", 5, "HTML"),
        ("<table><tr><td>B</td><td>0.9&plusmn;0.1</td></tr></table>\n", 1, "HTML"),
        ("B reaches 0.111 +/- 0.004 in log loss.\n", 1, "in no table"),
        ("$$B: 0.111 \\pm 0.004$$\n", 1, "in no table"),
        ("Model,Log Loss,AUC\nB,0.111,0.999\n", 2, "in no table"),
        ("B\t0.111\t0.999\n", 1, "in no table"),
    ],
)
def test_a_hidden_result_is_reported_with_its_line_and_the_cause(text, line, cause):
    (passage,) = unread(text)
    assert passage.line == GOOD.count("\n") + line
    assert f"ine {passage.line}" in passage.message
    assert cause in passage.message


@pytest.mark.parametrize(
    "text",
    [
        "FSRS-6:\n\n```\n0.212, 1.2931, 2.3065,\n6.4133, 0.8334\n```\n",
        "```python\nw = [0.40, 1.18, 3.17]\n```\n\nFSRS-5: 0.40, 1.18, 3.17\n",
        "## Default Parameters\n\n| Model | a | b |\n|---|---|---|\n| FSRS | 0.40 | 1.18 |\n",
        "| Model | w0 | w1 |\n|---|---|---|\n| FSRS | 0.40 | 1.18 |\n",
        "| Flag | Meaning | Default |\n|---|---|---|\n| `--lr` | Rate for log loss | 0.04 |\n",
        "| Option | Meaning | Default |\n|---|---|---|\n| `--n` | Folds | Default: `5` |\n",
        "| Model | Parameters |\n|---|---|\n| FSRS-4.5 | 17 |\n| RWKV | 2.76M |\n",
        "| Metric | Range |\n|---|---|\n| Log Loss | 0 to infinity |\n| AUC | 0.5 to 1 |\n",
        '<table><tr>\n<td width="14.28%"><img src="a?v=4.10"/><b>Name</b></td>\n</tr></table>\n',
        "<table><tr><th>Option</th></tr>\n<tr><td>--lr</td><td>0.04</td></tr></table>\n",
        "- Red: medium effect (0.5 ≥ r > 0.2), or |r| above 0.01\n\nCells are mean ± error.\n",
        "If RMSE (bins) = 0.05, a model is wrong by 5%; AUC runs from 0.50 to 1.00.\n",
        "```bash\npython script.py --retention 0.85 0.90 | tee log\n```\n",
        "| Model | Parameters | AUC | Inputs |\n|---|---|---|---|\n| B | 2.76 | 0.7 |\n",
    ],
)
def test_parameters_options_and_prose_are_silent(text):
    assert unread(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "```\nw = [0.40, 1.18, 3.17]\n```\n",
        "| Flag | Default |\n|---|---|\n| `--lr` | 0.04 |\n",
        "## Running\n\nIt needs Python 3.10 3.11 or 3.12.\n",
    ],
)
def test_settings_are_silent_under_a_heading_of_results_too(text):
    assert unread(f"### Unweighted\n\n{text}") == []


def test_an_unread_passage_keeps_its_name_until_a_number_changes():
    names = [unread(text)[0].digest for text in (ROW, "\nMoved.\n\n" + ROW, ROW.replace("1", "2"))]
    assert names[0] == names[1] != names[2]


@pytest.mark.parametrize(
    ("heading", "weighting"),
    [
        ("Unweighted (per user)", "plain"),
        ("Weighted by number of users", "plain"),
        ("Weighted", "weighted"),
        ("Results weighted by the number of reviews (99% CI)", "weighted"),
        ("Weighted by reviews, with same-day reviews", "weighted"),
        ("Weighted by ln(number of repetitions)", "log"),
        ("Weighted by log(reviews)", "log"),
        ("Neural networks", "plain"),
        ("Unweigted", None),
        ("Wieghted by the number of reviews", None),
        ("Weighted average", None),
        ("Time-weighted", None),
        ("Reviewweighted", None),
        ("Weighted by sqrt(number of reviews)", None),
        ("Weighted by the number of reviews squared", None),
        ("Weighted by the number of cards", None),
        ("Unweighted median", None),
    ],
)
def test_a_weighting_that_we_do_not_know_is_never_read_as_another(heading, weighting):
    scope = read_headings(("Without same-day reviews", heading))
    assert (scope.weighting, scope.unknown_weighting) == (weighting, weighting is None)


@pytest.mark.parametrize(
    "form", ["**{}**", "###{}", "<h3>{}</h3>", "{}:", "<details>\n<summary><b>{}</b></summary>"]
)
def test_a_line_that_reads_as_a_heading_counts_as_one(form):
    text = f"### Unweighted\n\n{HEAD}{ROW}\n{form.format('Weighted by reviews')}\n\n{HEAD}{ROW}"
    tables = parse_readme("README.md", text.encode()).tables
    assert [table.weighting for table in tables] == ["plain", "weighted"]


@pytest.mark.parametrize(
    "name", ["tables-2026.md", "tables-late-2026.md", "fsrs-vs-sm17/README.md"]
)
def test_real_readmes_raise_no_alarm(shared, name):
    readme = parse_readme(name, (shared / "data" / name).read_bytes())
    assert readme.unread == []
    assert not any(table.unknown_weighting for table in readme.tables)
