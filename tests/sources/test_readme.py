from decimal import ROUND_HALF_EVEN, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srslib import InputError, markdown
from srslib.sources.printed import rounds_to
from srslib.sources.readme import read_readme

TABLE = "| Model | Log Loss | AUC |\n|---|---|---|\n| **A** | **0.30±0.010** | N/A |\n"


def read(text):
    return read_readme("README.md", text.encode())


numbers = st.decimals("0.001", "9.999", places=3).map(str)
rows = st.lists(
    st.tuples(st.from_regex(r"[A-Z][A-Za-z0-9.-]{0,8}", fullmatch=True), numbers, numbers, numbers),
    min_size=1,
    max_size=5,
)


@given(
    rows=rows,
    order=st.permutations(range(4)),
    sign=st.sampled_from(["±", " ± ", "+/-", " +/- ", "&plusmn;"]),
    pad=st.sampled_from(["", " ", "     ", "\xa0"]),
    ruler=st.sampled_from(["---", ":--:", "--:"]),
    newline=st.sampled_from(["\n", "\r\n", "\n\n"]),
    mark=st.sampled_from(["", "\ufeff"]),
    label=st.sampled_from(["{}", "**{}**", "[{}](#notes)", "`{}`"]),
)
def test_how_a_table_was_saved_changes_nothing(rows, order, sign, pad, ruler, newline, mark, label):
    grid = [["Model", "Parameters", "Log Loss↓", "RMSE (bins)"], [ruler] * 4]
    grid += [[label.format(n), "[7](#x)", f"{a}{sign}{half}", b] for n, a, half, b in rows]
    lines = ["|" + "|".join(pad + line[i] + pad for i in order) + "|" for line in grid]
    (table,) = read(mark + newline.join([f"###{pad or ' '}Unweighted", "", *lines]))
    assert table.weighting == "plain"
    assert [
        (
            r.label,
            r.cells["LogLoss"].mean,
            r.cells["LogLoss"].half_width,
            r.cells["RMSE(bins)"].mean,
        )
        for r in table.rows
    ] == rows


@given(st.text(st.characters(min_codepoint=32, max_codepoint=126), min_size=1).map(str.split))
def test_an_escaped_label_reads_back_as_it_was(words):
    label = " ".join(["x", *words]).replace("[^", "")
    (table,) = read(markdown.table(["Model", "AUC"], [[label, "0.5"]]))
    assert table.rows[0].label == label


@given(st.floats(-10, 10), st.integers(1, 6))
def test_a_value_rounds_to_its_own_digits_and_not_to_those_two_units_off(value, places):
    unit = Decimal(1).scaleb(-places)
    printed = Decimal(value).quantize(unit, ROUND_HALF_EVEN)
    assert rounds_to(value, f"{printed:f}")
    assert not rounds_to(value, f"{printed + 2 * unit:f}")
    if abs(Decimal(value) - printed) < unit * Decimal("0.499"):
        assert not any(rounds_to(value, f"{printed + step:f}") for step in (unit, -unit))


def test_the_2026_headings_give_plain_means_each_with_its_own_totals():
    without, with_ = read(
        "## Result\n\nTotal number of collections (each from one Anki user): 9,999.\n\n"
        f"### Without same-day reviews\n\n{TABLE}\n"
        f"### With same-day reviews\n\nTotal number of collections: 10,000.\n\n{TABLE}"
    )
    assert (without.weighting, without.same_day, without.users) == ("plain", False, 9999)
    assert (with_.weighting, with_.same_day, with_.users) == ("plain", True, 10000)
    assert without.rows[0].cells["LogLoss"].bold
    assert without.rows[0].cells["AUC"].mean is None


def test_code_blocks_and_other_tables_are_not_results():
    other = "| Flag | Meaning |\n|---|---|\n| a | b |\n"
    tables = read(f"```\n{TABLE}```\n\n{other}\n## Weighted by the number of reviews\n\n{TABLE}")
    assert [table.weighting for table in tables] == ["weighted"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# Only prose\n", "README.md: no table of results"),
        (TABLE.replace("N/A", "about 0.7"), "README.md, line 3: cannot read 'about 0.7'"),
        (TABLE.replace("N/A", "0<sup>.7 b"), "README.md, line 3: cannot read '0.7 b'"),
        (TABLE + "x" * 30_000, "README.md, line 4: longer than the limit"),
    ],
    ids=["no table", "bad cell", "unclosed tag", "long line"],
)
def test_a_bad_readme_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
