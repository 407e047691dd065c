import sqlite3
from contextlib import closing

import pytest

from castdice.refusal import Refusal
from castdice.table.journal import FORMAT_VERSION, Journal
from tests.tables import Sitting, faces, refused


@pytest.fixture
def path(table):
    return table.journal.path


def test_a_restart_continues_from_the_same_roll(table, path):
    table.new("yahtzee", "Ann", "Zoë").roll("66612")
    scene = table.do("keep", faces=(6, 6))
    again = Sitting(path)
    assert again.scene == scene
    assert again.do("undo").seq == scene.seq + 1


def test_another_game_keeps_the_unfinished_one(table):
    first = table.new("yahtzee", "Ann", "Zoë").roll("66612").game_id
    table.new("drop-dead", "Raj").resume(first)
    assert (faces(table.scene), [s.name for s in table.scene.seats]) == ("66612", ["Ann", "Zoë"])


def test_seq_never_repeats_even_after_deleting_the_latest_moves(table, path):
    scene = table.new("yahtzee", "Ann").roll("66612")
    table.delete_game(scene.game_id)
    assert Sitting(path).new("yahtzee").scene.seq == scene.seq + 2


def test_with_a_full_disk_a_move_is_refused_and_play_goes_on_later(table, path):
    table.new("drop-dead", "Ann", rounds=1000)
    table.journal.query("PRAGMA max_page_count = 1")  # no larger than it is now
    with pytest.raises(Refusal):
        table.play_on()
    with refused(table, "storage", "disk"):
        table.roll("11111")
    assert Sitting(path).scene == table.scene
    table.journal.query("PRAGMA max_page_count = 100000")
    assert table.play_on(50) == Sitting(path).scene


def test_moves_that_no_longer_replay_are_reported_as_damage(table, path):
    table.new("yahtzee", "Ann").roll("66612")
    table.journal.query("UPDATE entries SET body = replace(body, '6,6', '6,9') WHERE game = 1")
    with pytest.raises(Refusal, match=r"damaged \(game 1 does not replay"):
        Sitting(path)


def set_newer_format(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")


def spoil_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


@pytest.mark.parametrize(
    ("harm", "code"),
    [
        (set_newer_format, "newer-format"),
        (spoil_a_page, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_bytes(b"holiday photos" * 500), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(table, path, harm, code):
    table.new("yahtzee", "Ann").play_on()
    table.journal.close()
    harm(path)
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        Journal(path)
    assert caught.value.code == code
    assert str(path) in caught.value.message
    assert path.read_bytes() == before
