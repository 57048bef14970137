"""What the benchmark's chapters say at the pinned commit, cell by cell."""

import json

import pytest

from srslib.citing.model import signed
from tests.site.pages import opened, prose, soup

pytestmark = pytest.mark.slow


def rows(site, chapter, caption):
    """The rows of the table whose caption begins so, each a mapping from heading to text."""
    table = soup(site / "book" / f"{chapter}.html").select_one(f'[aria-label^="{caption}"] table')
    head, *body = (
        [" ".join(cell.get_text(" ").split()) for cell in row.select("th, td")]
        for row in table.select("tr")
    )
    return [dict(zip(head, row, strict=True)) for row in body]


def column(table, heading):
    return [row[heading] for row in table]


def test_who_wins(site):
    against_sm2, against_anki, *_ = rows(site, "who-wins", "Who has the lower log loss")
    assert against_sm2 == {
        "First model": "FSRS-5 against SM-2",
        "Share of users won": "99.62% 99.43% to 99.76%",
        "Losses": "38",
        "Mean gap": "−0.36621 −0.38289 to −0.35169",
    }
    assert against_anki["Share of users won"].startswith("99.29% †")
    assert "† From a result file with a known fault" in prose(site, "who-wins")
    upsets = rows(site, "who-wins", "Those users and the rest")
    assert [(row["Users for whom"], row["Number"]) for row in upsets[:1]] == [
        ("SM-2 beats FSRS-5", "38"),
    ]


def test_the_size_of_a_step(site):
    era = rows(site, "fitting", "The constant forecasts")[0]
    assert (era["Too low"], era["Too high"]) == ("50.1%", "99.9%")
    assert "55.4" in column(rows(site, "fitting", "One step's gap"), "Log loss")


def test_when_fitting_helps(site):
    fewest, *_, most = rows(site, "fitting", "The change in a user's log loss")
    assert (fewest["Scored reviews"], fewest["Fitting helps"]) == ("under 1,000", "57% 47% to 66%")
    assert (most["Scored reviews"], most["Fitting helps"]) == ("100,000 or more", "89% 86% to 92%")


def test_the_picker_answers_with_the_figures_that_it_links_to(site, browser):
    values = {
        item["id"]: item["value"] for item in json.loads((site / "figures.json").read_bytes())
    }
    with opened(browser, (site / "book/who-wins.html").as_uri()) as page:
        chart = page.locator("div.chart").first
        answer = chart.locator(".picker-answer")

        def pick(*choices):
            for name, choice in zip(("first", "second", "metric"), choices, strict=True):
                chart.locator(f"select[name={name}]").select_option(choice)

        assert "than SM-2 for 9,961 of 9,999 users (99.62%)" in answer.inner_text()
        assert ">99.9%" in chart.locator("svg").text_content()  # 1,999 of 2,000

        # The record holds each pair one way round, so one of these is turned about.
        for first, second, ids in [
            ("GRU-P", "FSRS-4.5", "gru-p.{}.fsrs-4-5.rmse-bins"),
            ("FSRS-4.5", "GRU-P", "fsrs-4-5.{}.gru-p.rmse-bins"),
        ]:
            pick(first, second, "RMSE (bins)")
            answer.filter(has_text=f"{first} has a lower RMSE (bins) than {second}").wait_for()
            wins, gap = f"wins.{ids.format('over')}", f"gap.{ids.format('minus')}"
            for name, text in ((wins, f"{values[wins]:.2%}"), (gap, signed(values[gap], ".5f"))):
                assert answer.locator(f'a[href$="#{name}"]').inner_text() == text

        pick("FSRS-5 recency", "FSRS-5", "Log loss")
        answer.filter(has_text="They tie for 7 users").wait_for()
        assert "interval from −0.00181 to −0.00155" in answer.inner_text()
        pick("Anki-SM-2 trainable", "HLR-short", "RMSE (bins)")
        answer.filter(has_text="is −0.0000001†").wait_for()  # not −0.00000
        assert "Anki results" in answer.inner_text()
        pick("FSRS-5", "FSRS-5", "Log loss")
        answer.filter(has_text="Pick two different models.").wait_for()
