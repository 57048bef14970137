"""On collections as old versions of Anki wrote them, and on their table saved as CSV."""

import json
import sqlite3
import zipfile
from contextlib import closing
from zoneinfo import ZoneInfo

import pandas as pd
import pytest
import zstandard

from srslib.errors import InputError
from srslib.reviews.log import filter_log
from srslib.reviews.read import read_log

MIDNIGHT, HOUR = 1_704_067_200, 3600


@pytest.fixture
def revlog(log):
    """Each card has a learning step, three reviews, a relearning step and a review."""
    names = {"card_id": "cid", "review_time": "id", "review_rating": "ease"}
    rows = log.sort_index().rename(columns=names)
    return rows.assign(type=[0, 1, 1, 1, 2, 1] * 40, factor=2500, lastIvl=1, time=5000)


@pytest.fixture
def collection(tmp_path):
    def write(rows, created=MIDNIGHT + 4 * HOUR, **settings):
        path = tmp_path / "collection.anki2"
        path.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as database:
            rows.to_sql("revlog", database)
            pd.DataFrame({"crt": [created], "conf": json.dumps(settings)}).to_sql("col", database)
        return path

    return write


@pytest.mark.parametrize("settings", [{}, {"schedVer": 1}])
def test_v1_steps_have_no_hard_button(collection, revlog, settings):
    rows = revlog[:9].assign(type=[0, 0, 0, 1, 1, 2, 2, 2, 3], ease=[1, 2, 3, 2, 3, 1, 2, 3, 2])
    old = read_log(collection(rows, **settings))
    assert old.entries.rating.tolist() == [1, 3, 4, 2, 3, 1, 3, 4, 2]
    assert "v1 scheduler" in old.notes[0]
    assert read_log(collection(rows, schedVer=2)).entries.rating.tolist() == rows.ease.tolist()


@pytest.mark.parametrize(("zone", "hour", "minute"), [("UTC", 22, 30), ("Asia/Kolkata", 4, 0)])
def test_a_v1_day_starts_when_the_collection_was_made(collection, revlog, zone, hour, minute):
    created = MIDNIGHT + 22 * HOUR + 1800
    times = [(created + seconds) * 1000 for seconds in (-600, -60, 60)]
    path = collection(revlog[:3].assign(id=times), created, rollover=9)
    log = read_log(path, ZoneInfo(zone))
    assert (log.clock.hour, log.clock.minute, log.clock.start_from) == (hour, minute, "file")
    assert filter_log(log).history.elapsed.tolist() == [0, 0, 1]
    assert filter_log(read_log(path, None, 7)).history.elapsed.tolist() == [0, 0, 0]


def test_an_old_decks_day_is_only_a_guess(collection, revlog, tmp_path):
    with zipfile.ZipFile(tmp_path / "deck.apkg", "w") as deck:
        deck.write(collection(revlog, MIDNIGHT + 9 * HOUR), "collection.anki2")
    clock = read_log(tmp_path / "deck.apkg").clock
    assert (clock.hour, clock.start_from, clock.zone_from) == (9, "guess", "default")


def test_a_reset_that_was_not_logged_counts_as_one_that_was(collection, revlog, score):
    unlogged = revlog.assign(type=[0, 1, 1, 0, 0, 1] * 40)
    resets = unlogged[3::6].assign(id=unlogged.id - 1, ease=0, type=4, factor=0)
    silent = score(collection(unlogged, schedVer=2), whole=True)
    logged = score(collection(pd.concat([unlogged, resets]), schedVer=2), whole=True)
    assert silent["left_out"]["first reviews of a card"] == 80
    assert silent["models"] == logged["models"]
    assert "40 learning steps after" in silent["notes"][0]
    assert logged["notes"] == []


def test_the_table_saved_as_csv_scores_as_its_collection(collection, revlog, score):
    revlog.loc[[3, 9, 15], ["ease", "type", "factor"]] = [[0, 4, 0], [0, 4, 2500], [3, 3, 0]]
    saved = score(revlog)
    assert saved == score(collection(revlog, schedVer=2))
    assert saved["left_out"]["cramming entries"] == saved["left_out"]["manual reschedules"] == 1
    assert "line 2: cid '#N/A' is not" in score(revlog.assign(cid="#N/A"))
    assert "no column named factor" in score(revlog.drop(columns="factor"))


def test_a_table_that_may_be_from_v1_must_name_its_scheduler(revlog):
    def ratings(buttons, **columns):
        rows = revlog[:2].assign(**{"type": 0, "ease": buttons} | columns)
        return read_log(rows).entries.rating.tolist()

    for columns in ({}, {"type": 3, "lastIvl": -600}):
        with pytest.raises(InputError, match="add a column named scheduler"):
            ratings([2, 3], **columns)
        assert ratings([2, 3], scheduler=["v1", ""], **columns) == [3, 4]
        assert ratings([2, 3], scheduler=3, **columns) == [2, 3]
    assert (ratings([2, 4]), ratings([1, 3])) == ([2, 4], [1, 3])
    with pytest.raises(InputError, match="no column named lastIvl"):
        read_log(revlog.drop(columns="lastIvl").assign(type=3, scheduler=1))


def test_v1_steps_in_a_filtered_deck_have_no_hard_button(collection, revlog):
    rows = revlog[:5].assign(type=3, ease=[1, 2, 3, 2, 3], lastIvl=[-600, -600, -60, 9, 9])
    assert read_log(collection(rows)).entries.rating.tolist() == [1, 3, 4, 2, 3]


def test_deleted_cards_are_counted_and_kept(collection, revlog):
    path = collection(revlog, schedVer=2)
    cards = pd.DataFrame({"id": revlog.cid.unique()})
    for kept, notes in ((40, []), (33, ["The log covers 7 deleted cards, with 42 of its entries"])):
        with closing(sqlite3.connect(path)) as database:
            cards[:kept].to_sql("cards", database, if_exists="replace")
        log = read_log(path)
        assert ([note.split(".")[0] for note in log.notes], len(log.entries)) == (notes, 240)


def test_the_database_from_inside_an_export_is_read(collection, revlog, tmp_path):
    plain, packed = collection(revlog, schedVer=2), tmp_path / "collection.anki21b"
    packed.write_bytes(zstandard.compress(plain.read_bytes()))
    assert read_log(packed).entries.equals(read_log(plain).entries)
    with pytest.raises(InputError, match=r"Give the collection\.anki21b beside it"):
        read_log(collection(revlog[:0]))
    packed.write_bytes(packed.read_bytes()[:-40])
    with pytest.raises(InputError, match=r"collection\.anki21b: not a"):
        read_log(packed)
