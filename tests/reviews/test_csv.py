import re
from datetime import UTC
from zoneinfo import ZoneInfo

import pandas as pd
import pytest

from srslib.errors import InputError
from srslib.reviews.clock import Clock
from srslib.reviews.log import filter_log
from srslib.reviews.read import read_learners, read_log


def iso(log, zone="UTC"):
    times = pd.to_datetime(log.review_time, unit="ms", utc=True).dt.tz_convert(zone)
    return log.assign(review_time=times.map(pd.Timestamp.isoformat))


SAVED = {
    "ISO 8601": iso,
    "another offset": lambda log: iso(log, "Asia/Kolkata"),
    "no offset": lambda log: iso(log).replace(r"\+00:00", "", regex=True),
    "UTC by name": lambda log: iso(log).replace(r"\+00:00", " UTC", regex=True),
    "one user": lambda log: log.assign(user_id=7),
    "year first": lambda log: iso(log).replace("-", "/", regex=True),
    "semicolons": lambda log: log.to_csv(index=False, sep=";"),
    "BOM, CRLF, blanks": lambda log: (
        "\ufeff" + log.to_csv(index=False, lineterminator="\r\n,,\r\n")
    ),
    "header case": lambda log: log.rename(columns=lambda c: c.replace("_", " ").title()),
    "a title": lambda log: "[2024] My reviews\n\n" + log.to_csv(index=False),
    "unsorted": lambda log: log.sample(frac=1, random_state=0),
    "text ids": lambda log: log.assign(card_id=log.card_id.map(lambda n: f"NA, {n * 7 % 41}")),
    "other columns": lambda log: log.assign(blank="", zero=0).iloc[:, ::-1],
    "seconds": lambda log: log.assign(review_time=log.review_time // 1000),
    "split seconds": lambda log: log.assign(review_time=log.review_time / 1000),
    "nanoseconds": lambda log: log.assign(review_time=log.review_time * 10**6),
    "blank optional columns": lambda log: log.assign(timezone="", day_start="", review_state=""),
    "decimals": lambda log: log.astype({"review_rating": float, "review_time": float}),
}


@pytest.mark.parametrize("how", SAVED)
def test_how_a_log_was_saved_changes_nothing(log, how, tmp_path):
    def read(content):
        text = content if isinstance(content, str) else content.to_csv(index=False)
        (tmp_path / "log.csv").write_bytes(text.encode())
        kept = filter_log(read_log(tmp_path / "log.csv"))
        columns = (
            kept.history.card,
            kept.history.day,
            kept.history.rating,
            kept.entries.card.factorize()[0],
        )
        return [column.tolist() for column in columns], kept.left_out

    (cards, _, ratings, _), _ = clean = read(log)
    assert (len(set(cards)), ratings) == (40, log.review_rating.tolist())
    assert read(SAVED[how](log)) == clean


def history(source):
    kept = filter_log(read_log(source)).history
    return [column.tolist() for column in (kept.card, kept.day, kept.rating)]


@pytest.mark.parametrize("column", ["user_id", "User", "userId", "learner", "Student ID"])
def test_two_learners_are_not_scored_as_one(score, log, column):
    both = pd.concat([log.assign(**{column: 1}), log.assign(**{column: 2})])
    assert re.search(r"line 242: \w+ '2' is a second learner", score(both))


@pytest.mark.parametrize(
    ("ratings", "buttons"),
    [
        ([1, 2, 3, 4], "0 1 2 3"),
        ([1, 2, 3, 4], "0 2 3 4"),
        ([1, 3, 3, 3], "0 1 2 3"),
        ([1, 3, 3, 3], "0 2 3 4"),
        ([1, 3, 3, 4], "0 1 2 3"),
    ],
)
def test_ratings_from_zero_are_refused_until_the_file_gives_its_buttons(
    score, log, tmp_path, ratings, buttons
):
    right = log.assign(review_rating=ratings * 60)
    saved = right.assign(review_rating=[buttons.split()[n - 1] for n in ratings] * 60)
    assert "line 2: review_rating '0' may mean Again" in score(saved)
    header, first, *rest = saved.to_csv(index=False).splitlines()
    (tmp_path / "log.csv").write_text("\n".join([f"{header},buttons", f"{first},{buttons}", *rest]))
    assert history(tmp_path / "log.csv") == history(right)


def test_fail_and_pass_are_again_and_good(log):
    passed = log.assign(review_rating=(log.review_rating > 1).astype(int))
    with pytest.raises(InputError, match="may mean Again"):
        read_log(passed)
    assert history(passed.assign(buttons="0 1")) == history(log)


@pytest.mark.parametrize(
    ("ratings", "buttons"),
    [
        ([0, 1, 2, 4], ""),
        ([0, 1, 3, 3], ""),
        ([0, "Again", "Hard", "Good"], ""),
        (["Manual", 1, 2, 3], ""),
        ([0, 1, 2, 3], "1 2 3 4"),
    ],
)
def test_a_reschedule_that_is_beyond_doubt_is_left_out(log, ratings, buttons):
    kept = filter_log(read_log(log.assign(review_rating=ratings * 60, buttons=buttons)))
    assert (kept.left_out["manual reschedules"], (kept.history.rating == 1).sum()) == (60, 60)


@pytest.mark.parametrize(
    ("buttons", "cause"),
    [
        ("0 1 2", "is not the numbers of"),
        ("1 1 3 3", "is not the numbers of"),
        ("0 1", "'3' is not in the column buttons"),
        (["0 1 2 3", "1 2 3 4"] * 120, "differs from"),
    ],
)
def test_buttons_that_do_not_fit_are_refused(log, buttons, cause):
    with pytest.raises(InputError, match=cause):
        read_log(log.assign(buttons=buttons))


def test_answers_on_one_date_keep_the_order_of_their_rows():
    dates, ratings = ["2024-01-01"] * 3 + ["2024-01-05"] * 2, [1, 3, 3, 3, 1]
    log = pd.DataFrame({"card_id": 1, "review_time": dates, "review_rating": ratings})
    assert history(log)[2] == ratings
    with pytest.raises(InputError, match="their order is not known"):
        read_log(log[::-1])


def test_a_date_with_no_time_is_the_learners_day_of_that_name():
    times = ["2024-01-01T12:00", "2024-01-02", "2024-01-05T12:00"]
    log = pd.DataFrame({"card_id": 1, "review_time": times, "review_rating": 3})
    assert filter_log(read_log(log)).history.elapsed.tolist() == [0, 1, 3]


def test_a_repeated_row_is_dropped_where_times_are_exact():
    times = ["2024-01-01T10:15:07"] * 4
    log = pd.DataFrame({"card_id": 1, "review_time": times, "review_rating": [3, 1, 3, 1]})
    assert history(log)[2] == [3, 1]


def test_each_review_has_the_day_of_its_own_clock():
    times = ["2024-01-01T12:00Z", "2024-01-01T20:00Z", "2024-01-03T02:00Z"]
    log = pd.DataFrame({"card_id": 1, "review_time": times, "review_rating": 3})
    travelled = read_log(log.assign(timezone=["UTC", "Asia/Tokyo", "UTC"], day_start=[4, 4, 1]))
    assert filter_log(travelled).history.elapsed.tolist() == [0, 1, 1]
    assert filter_log(read_log(log)).history.elapsed.tolist() == [0, 0, 1]
    with pytest.raises(InputError, match="row 2: timezone '' is empty"):
        read_log(log.assign(timezone=["UTC", "Asia/Tokyo", ""]))


def test_each_learner_keeps_their_id_clock_and_reviews(log, tmp_path):
    zones = {"007": "Asia/Tokyo", "7": "", "NA": "UTC-10", "a/b": "UTC", "null": ""}
    logs = {
        user: log[place * 9 :].assign(user_id=user, timezone=zone)
        for place, (user, zone) in enumerate(zones.items())
    }
    mixed = pd.concat(logs.values()).sort_values("review_time", kind="stable")
    mixed.to_csv(tmp_path / "group.csv", index=False)
    for source in (tmp_path / "group.csv", mixed):
        learners = read_learners(source)
        assert list(learners) == list(zones)
        for user, read in learners.items():
            alone = read_log(logs[user])
            assert read.clock == alone.clock
            assert filter_log(read).history.day.tolist() == history(logs[user])[1]


def test_a_group_needs_a_learner_in_every_row(log):
    with pytest.raises(InputError, match="Add a column user_id"):
        read_learners(log)
    with pytest.raises(InputError, match="row 239: user '' is empty"):
        read_learners(log.assign(user=["a"] * 239 + [None]))


FRAMES = {
    "timestamps": lambda log: log.assign(review_time=pd.to_datetime(log.review_time, unit="ms")),
    "zoned timestamps": lambda log: iso(log, "Asia/Tokyo").assign(
        review_time=lambda log: pd.to_datetime(log.review_time, format="ISO8601")
    ),
    "floats": lambda log: log.astype(float),
    "nullable": lambda log: log.convert_dtypes().assign(review_state=pd.NA),
    "categories": lambda log: log.astype("category"),
    "indexed": lambda log: log.set_index(["card_id", "review_time"]),
    "repeated labels": lambda log: log.set_axis([0] * len(log)),
    "header case": lambda log: log.rename(columns=str.title),
}


@pytest.mark.parametrize("how", FRAMES)
def test_a_dataframe_reads_as_its_csv_and_is_left_as_it_was(log, how, tmp_path):
    log.to_csv(tmp_path / "log.csv")
    frame = FRAMES[how](log)
    assert history(frame) == history(tmp_path / "log.csv")
    assert frame.equals(FRAMES[how](log))


def test_a_dataframe_is_checked_as_a_csv_is(log):
    with pytest.raises(InputError, match="the DataFrame, row 1: review_rating '' is empty"):
        read_log(log.assign(review_rating=[3, None] * 120))
    with pytest.raises(InputError, match="the DataFrame: no column named card_id"):
        read_log(log.drop(columns="card_id"))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,17041104000,3", "line 3: review_time '17041104000' is neither ISO 8601"),
        ("1,45292.5,3", "line 3: review_time '45292.5' is neither"),
        ("1,01/02/2024 10:00,3", "line 3: review_time '01/02/2024 10:00' is neither"),
        ("1,2024-13-01T00:00:00Z,3", "line 3: review_time '2024-13-01T00:00:00Z' is neither"),
        ("1.71168E+12,1704110400000,3", "line 3: card_id '1.71168E+12' was rounded"),
        ("1,1704110400000,5", "line 3: review_rating '5' is not 1"),
        ("1,1704110400000", "line 3: review_rating '' is empty"),
        ("1,1704110400000,3,4", "line 3: more cells than the header"),
    ],
)
def test_a_bad_row_is_named(score, row, cause):
    assert f"log.csv, {cause}" in score(f"card_id,review_time,review_rating\n\n{row}\n")


def test_a_missing_file_or_column_is_named(score, log, tmp_path):
    assert "no column named review_rating" in score(log.drop(columns="review_rating"))
    assert "no column named card_id" in score("")
    assert "absent.csv: No such file" in score(tmp_path / "absent.csv")


def test_too_short_a_log_gives_both_counts(score, log):
    assert "Of its 4 reviews, 3 were" in score(log.sort_index()[:4])
    assert "Of its 0 reviews, 0 were" in score(log[:0])


def test_every_entry_is_scored_or_counted_as_left_out(score, log):
    again = log[:7].assign(review_time=log.review_time + 60_000)
    manual = log[:3].assign(review_rating=0, review_time=log.review_time + 5)
    record = score(pd.concat([log, log[:2], again, manual]))
    assert record["left_out"] == {
        "repeated rows": 2,
        "manual reschedules": 3,
        "first reviews of a card": 40,
        "same-day reviews": 7,
        "reviews that only train the first fold": 35,
    }
    assert record["scored"] + sum(record["left_out"].values()) == record["entries"]


def test_the_zone_and_the_hour_decide_what_is_the_same_day(log, tmp_path):
    both = pd.concat([log, log[:7].assign(review_time=log.review_time + 7_200_000)])
    both.to_csv(tmp_path / "log.csv")

    def same_day(zone, hour):
        return filter_log(read_log(tmp_path / "log.csv", zone, hour)).left_out["same-day reviews"]

    assert same_day(None, None) == 7
    assert same_day(None, 13) < 7
    assert same_day(ZoneInfo("Asia/Tokyo"), 22) < 7
    assert same_day(ZoneInfo("Asia/Tokyo"), 13) == 7


@pytest.mark.parametrize(
    ("zone", "hour", "name"), [("asia/tokyo", "22", "Asia/Tokyo"), ("UTC+9", "22:00", "UTC+09:00")]
)
def test_columns_give_the_clock_and_options_override_them(log, tmp_path, zone, hour, name):
    path = tmp_path / "log.csv"
    log.assign(timezone=zone, day_start=hour).to_csv(path)
    clock = read_log(path).clock
    assert (str(clock.zone), clock.hour) == (name, 22)
    assert (clock.zone_from, clock.start_from) == ("file", "file")
    assert read_log(path, UTC, 0).clock == Clock(UTC, "option", 0, 0, "option")


def test_a_time_with_no_offset_is_in_the_columns_zone(score, log):
    local = iso(log, "Asia/Tokyo").replace(r"\+09:00", "", regex=True)
    expected = score(log, "--timezone", "Asia/Tokyo", "--day-start", "21")
    assert score(local.assign(timezone="Asia/Tokyo", day_start=21)) == expected


def test_a_clock_column_that_varies_is_noted_and_a_bad_one_refused(score, log):
    travelled = read_log(log.assign(timezone=["UTC"] * 40 + ["Asia/Tokyo"] * 200))
    assert str(travelled.clock.zone) == "Asia/Tokyo"
    assert "2 different settings" in travelled.notes[0]
    assert "line 2: timezone 'Mars' is not a zone" in score(log.assign(timezone="Mars"))
    assert "line 2: day_start '25' is not an hour" in score(log.assign(day_start=25))


@pytest.mark.parametrize(
    ("states", "lives"),
    [
        ([0, 1, 2, 3, 2, 2], 1),
        ([0, 0, 1, 2, 1, 1], 1),
        ([0, 3, 0, 1, 1, 1], 1),
        ([0, 2, 2, 0, 0, 2], 2),
        ([0, 2, "", 0, 2, 0], 3),
        (["New", "Learning", "Review", "Learning", "Review", "Relearning"], 2),
    ],
)
def test_a_return_to_the_first_state_starts_a_card_again(log, tmp_path, states, lives):
    log.sort_index().assign(review_state=states * 40).to_csv(tmp_path / "log.csv")
    assert filter_log(read_log(tmp_path / "log.csv")).history.first.sum() == 40 * lives


@pytest.mark.parametrize(
    ("write", "kind"),
    [
        (lambda log, path: log.to_parquet(path), "a Parquet file"),
        (lambda log, path: log.to_json(path, orient="records", indent=1), "a JSON file"),
        (lambda log, path: log.to_json(path, orient="records", lines=True), "a JSON file"),
        (lambda log, path: log.to_csv(path, compression="zip"), "a spreadsheet or another zip"),
    ],
)
def test_a_file_of_another_format_is_told_what_it_is(score, log, tmp_path, write, kind):
    write(log, tmp_path / "reviews")
    message = score(tmp_path / "reviews")
    assert f"reviews: this is {kind}" in message
    assert "Save it" not in message
