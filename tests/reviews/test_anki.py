"""On collections and exports that Anki's own library writes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from srslib.reviews.read import read_log

collection = pytest.importorskip("anki.collection", reason="needs the anki package")


@pytest.fixture
def anki(log, tmp_path):
    """An open collection that holds the synthetic log's answers."""
    opened = collection.Collection(str(tmp_path / "collection.anki2"))
    cards = {}
    for card_id, time, rating in log.itertuples(index=False):
        if card_id not in cards:
            note = opened.new_note(opened.models.by_name("Basic"))
            note["Front"] = f"private text {card_id}"
            opened.add_note(note, 1)
            cards[card_id] = note.card_ids()[0]
        answer(opened, cards[card_id], rating, time)
    yield opened
    opened.close()


def answer(anki, card_id, rating, time):
    card = anki.get_card(card_id)
    card.start_timer()
    states = anki._backend.get_scheduling_states(card_id)
    given = anki.sched.build_answer(card=card, states=states, rating=rating - 1)
    given.answered_at_millis = time
    anki.sched.answer_card(given)


def export_deck(anki, path, **options):
    wanted = collection.ExportAnkiPackageOptions(with_media=False, **options)
    anki.export_anki_package(out_path=str(path), options=wanted, limit=None)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("legacy", [False, True])
def test_every_export_scores_as_the_csv_does(anki, log, score, tmp_path, legacy):
    deck = export_deck(anki, tmp_path / "a.apkg", with_scheduling=True, legacy=legacy)
    anki.export_collection_package(str(tmp_path / "a.colpkg"), include_media=False, legacy=legacy)
    anki.reopen()
    expected = score(log)
    for path in (deck, tmp_path / "a.colpkg"):
        assert score(path, "--timezone", "UTC") == expected


@pytest.mark.slow
def test_an_open_collection_is_read_whole_and_left_as_it_was(anki, log, score, tmp_path):
    def state():
        return {p: (p.stat().st_size, p.stat().st_mtime_ns) for p in tmp_path.glob("collection*")}

    before = state()
    command = [
        sys.executable,
        "-m",
        "srslib",
        "score",
        anki.path,
        "--format=json",
        "--timezone=UTC",
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert state() == before
    assert json.loads(printed)["models"] == score(log)["models"]
    assert "private" not in printed


def test_reschedules_and_cramming_are_left_out_and_a_reset_starts_a_card_again(anki, log, score):
    moved, reset, crammed = anki.find_cards("")[:3]
    anki.sched.set_due_date([moved], "5")
    anki.sched.schedule_cards_as_new([reset])
    later = anki.db.scalar("select max(id) from revlog") + 1000
    answer(anki, reset, 3, later)
    deck = anki.sched.get_or_create_filtered_deck(0)
    deck.config.reschedule = False
    del deck.config.search_terms[1:]
    deck.config.search_terms[0].search = f"cid:{crammed}"
    anki.sched.add_or_update_filtered_deck(deck)
    answer(anki, crammed, 3, later + 1000)
    record, plain = score(Path(anki.path), "--timezone", "UTC"), score(log)
    assert record["models"] == plain["models"]
    assert record["left_out"] == plain["left_out"] | {
        "manual reschedules": 1,
        "cramming entries": 1,
        "resets (the card starts again as new)": 1,
        "first reviews of a card": 41,
    }


def test_the_collections_own_clock_is_the_default(anki, score):
    anki.set_config("rollover", 7)
    anki.set_config("localOffset", -120)
    record = score(Path(anki.path))
    assert (record["day_start"], record["timezone"]) == (7, "UTC+02:00")
    assert read_log(Path(anki.path), day_start=0).clock.hour == 0


def test_a_decks_clock_is_always_a_fallback(anki, score, tmp_path):
    anki.set_config("rollover", 7)
    record = score(export_deck(anki, tmp_path / "a.apkg", with_scheduling=True), whole=True)
    assert (record["timezone_from"], record["day_start_from"]) == ("guess", "default")


def test_a_v1_collection_scores_as_it_does_after_ankis_own_upgrade(anki, score):
    anki.db.execute("update revlog set ease = 2 + id % 2 where ease = 3 and type in (0, 2)")
    anki.remove_config("schedVer")
    anki.close()
    before = score(Path(anki.path), whole=True)
    anki.reopen()
    anki.upgrade_to_v2_scheduler()
    anki.close()
    after = score(Path(anki.path), whole=True)
    anki.reopen()
    assert (len(before["notes"]), after["notes"]) == (1, [])
    assert before["ratings"][1] == 0 < before["ratings"][3]
    assert (before["models"], before["day_start"]) == (after["models"], after["day_start"])


def test_an_export_without_scheduling_says_how_to_export_again(anki, score, tmp_path):
    path = export_deck(anki, tmp_path / "a.apkg", with_scheduling=False)
    assert "Include scheduling information" in score(path)


@pytest.mark.parametrize(
    ("name", "cause"), [("a.apkg", "whole Anki export"), ("a.anki2", "Anki collection")]
)
def test_a_damaged_file_is_named(score, tmp_path, name, cause):
    (tmp_path / name).write_text("not what its name says" * 9)
    assert f"{name}: not a" in score(tmp_path / name)
    assert cause in score(tmp_path / name)
