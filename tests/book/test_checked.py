from bs4 import BeautifulSoup
from srslib.book.checked import checked_tables


def page_of(bench, **options):
    page = checked_tables(bench.check().cells, lambda cell: None, lambda cell: None, **options)
    return BeautifulSoup(page.data, "html.parser")


def test_a_row_with_a_difference_comes_first_and_says_what_differs(bench):
    printed = bench.cell("SM2", "LogLoss")
    bench.edit(printed, "**0.7100±0.9000**")
    weighted, plain = page_of(bench).select("table")
    label, cell, *others = plain.select("tbody tr")[0].select("td")
    assert label.text == "SM-2"
    assert cell.b.text == "0.7100±0.9000"
    assert cell.small.text == printed.replace("±", "00±")
    assert [mark.text for mark in cell.select(".verdict")] == ["differs", "± differs"]
    assert not any(other.select("b, .verdict") for other in [*others, weighted])


def test_only_a_table_with_nothing_amiss_is_folded(bench):
    bench.edit(bench.cell("SM2", "LogLoss"), "0.7000±0.9000")
    folded = page_of(bench, fold_reproduced=True).select("summary")
    assert [title.text for title in folded] == ["Weighted by the number of reviews"]


def test_a_cell_with_no_file_is_unchecked(bench):
    bench.path("SM2").unlink()
    row = page_of(bench).select("tbody tr")[-1]
    assert [note.text for note in row.select("small")] == ["unchecked"] * 3
