from tests.conftest import Page

BY_HAND = {"chapter.is_by_hand": "True"}


def test_the_pinned_commit():
    page = Page("history")
    assert "25 times in 40 commits" in page.text
    assert "ran for 18 days, and 3 remain" in page.text
    assert page.text.count("not yet") == 3
    assert "Nothing before 2024-11-06 was checked" in page.text
    assert "open-spaced-repetition/srs-benchmark/commit/9467938" in page.markup
    assert "† From a file with [a known fault]" in page.text


def test_a_source_is_traced_by_hand_up_to_its_commit_and_not_for_a_command(bench):
    first = bench.commit()
    bench.model("AVG", 0.45)
    second = bench.commit(date="2025-01-02")
    page = Page("history", BY_HAND, source=bench.folder, commit=second)
    assert page.figures["audit.spells"].value == 6
    assert "Every spell began when the file changed and the README did not" in page.text

    earlier = Page("history", BY_HAND, source=bench.folder, commit=first)
    assert "No cell that we could check differed from its file in 1 commit" in earlier.text

    untraced = Page("history", source=bench.folder, commit=second)
    assert f"The history of commit {second} was not traced" in untraced.text
    assert not untraced.figures


def test_a_plain_folder_has_no_history(bench):
    assert "was not traced" in Page("history", BY_HAND, source=bench.folder).text
