import pytest

from srslib.sources.readme import parse_readme

TABLE = "| Model | Log Loss |\n|---|---|\n| A | 0.30 |"


def read(*paragraphs):
    readme = parse_readme("README.md", "\n\n".join(paragraphs).encode())
    (table,) = readme.tables
    return table.users, table.reviews, [passage.line for passage in readme.unread]


@pytest.mark.parametrize(
    "sentence",
    [
        "Total number of users: 3,000.",
        "Total users: 3 000",
        "**Total collections** (one for each user): 3000 (all of Anki).",
        "Total number of users in the end: 3,000, as before.",
        "The total number of users is 3,000. 5 of them are new.",
        "Number of users: 3,000.",
        "- Number of users = 3,000",
    ],
)
def test_a_total_is_read_in_any_of_its_wordings(sentence):
    assert read(sentence, TABLE) == (3000, None, [])


def test_two_totals_may_share_a_paragraph():
    assert read("Number of users: 30\nNumber of reviews: 500", TABLE) == (30, 500, [])


@pytest.mark.parametrize(
    "number", ["30k", "30 K", "30.000", "30,00", "3e4", "30+", "79,804 million", "three thousand"]
)
@pytest.mark.parametrize("words", ["Total number of users:", "Total users is"])
def test_a_total_that_is_no_whole_number_is_reported_and_not_read_in_part(words, number):
    assert read(f"{words} {number}.", TABLE) == (None, None, [1])


def test_a_total_that_no_table_takes_is_reported_wherever_it_stands():
    right, wrong = "Total users: 30.", "Total users: 3,000."
    assert read(wrong, right, TABLE) == (30, None, [1])
    assert read(right, TABLE, wrong) == (30, None, [7])
    assert read(TABLE, "## Notes", wrong) == (None, None, [7])
    assert read(right, TABLE, "## Notes", right) == (30, None, [])


@pytest.mark.parametrize(
    "sentence",
    [
        "Number of reviews per user: 2,660.",
        "The total number of reviews is lower than the 727 million above.",
        "The total number of reviews affects two things: time and memory.",
        "Each weighs by their number of reviews: 100 count for more than 10.",
    ],
)
def test_other_talk_of_reviews_is_no_total(sentence):
    assert read(sentence, TABLE) == (None, None, [])
