import csv
import io
import json
import random

import pytest

from castdice.table import fairness, records
from tests.tables import refused

DEAD = "22222"


def play_one_round(table, *names, throws=("11111", DEAD, DEAD)):
    return table.new("drop-dead", *names, rounds=1).roll(*throws).game_id


def figures(table):
    return {s.name: (s.played, s.wins, s.average, s.best) for s in records.stats(table)}


def test_history_lists_finished_and_unfinished_games_without_replaying(table):
    finished = play_one_round(table, "Ann", "Zoë")
    table.new("yahtzee").new("stuck-in-the-mud")
    table.journal.query("DELETE FROM entries WHERE game = ?", finished)
    games = records.history(table)
    assert [(g.game, g.over, g.current) for g in games] == [
        ("stuck-in-the-mud", False, True),
        ("yahtzee", False, False),
        ("drop-dead", True, False),
    ]
    assert [(p.name, p.total, p.won) for p in games[2].players] == [
        ("Ann", 5, True),
        ("Zoë", 0, False),
    ]


def test_a_finished_or_unknown_game_cannot_be_resumed(table):
    with refused(table, "not-found"):
        table.resume(7)
    game = play_one_round(table, "Ann", "Zoë")
    with refused(table, "game-over"):
        table.resume(game)


def test_statistics_follow_wins_undo_and_deletion(table):
    play_one_round(table, "Ann", "Zoë")
    best = play_one_round(table, "Zoë", "ANN", throws=(DEAD, "66666", DEAD))
    assert figures(table) == {"ANN": (2, 2, 17.5, 30), "Zoë": (2, 0, 0, 0)}
    table.new("drop-dead", "Zoë", "Ann").roll("11111", DEAD)
    table.do("end")
    assert figures(table)["Zoë"] == (3, 1, 0, 0)  # a game cut short is no measure of a total
    table.do("undo")
    table.delete_game(best)
    assert figures(table) == {"Ann": (1, 1, 5, 5), "Zoë": (1, 0, 0, 0)}


def test_json_has_every_roll_that_stands(table):
    table.new("drop-dead", "Zoë", real_dice=True).do("roll", typed="66666")
    table.do("undo")
    table.do("roll", typed="53261")
    table.do("roll", typed="446")
    game = json.loads(records.as_json(table, records.history(table)[0]))
    assert game["real_dice"] is True
    assert [(move["player"], move["dice"]) for move in game["moves"]] == [
        ("Zoë", [5, 3, 2, 6, 1]),
        ("Zoë", [4, 4, 6]),
    ]


def test_names_never_become_formulas(table):
    table.new("yahtzee", "=1+1", "@sum", "-2", "a;=1", 'Zoë, "Z"', "Mary-Ann")
    data = records.csv_heading() + records.as_csv(records.history(table)[0])
    assert data.startswith(b"\xef\xbb\xbf")
    names = [row["player"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]
    assert names == ["'=1+1", "'@sum", "'-2", "a;'=1", 'Zoë, "Z"', "Mary-Ann"]


def test_the_sheet_has_each_turn_and_the_running_total(table):
    table.new("drop-dead", "Ann", rounds=2).roll("11111", DEAD, "66666", DEAD)
    _, result = records.one_game(table, table.scene.game_id)
    assert [row.cells[0] for row in result.sheet.rows] == [("5", "5"), ("30", "35"), ("", "35")]


def test_typed_dice_are_marked_and_loaded_ones_are_noticed(table):
    table.new("drop-dead", "Ann", real_dice=True).do("roll", typed="66661")
    assert fairness.throws_so_far(table).tallies[0].verdict.startswith("Too few")
    for _ in range(9):
        table.do("roll", typed="66634")
    so_far = fairness.throws_so_far(table)
    (tally,) = so_far.tallies
    assert (len(so_far.throws), tally.typed, tally.counts) == (10, True, (1, 0, 9, 9, 0, 31))
    assert "6 came up 31 times. That is unusual" in tally.verdict


@pytest.mark.parametrize(("dice", "sides"), [(60, 6), (300, 6), (200, 20)])
def test_fair_dice_are_called_unusual_in_up_to_one_game_in_twenty(dice, sides):
    chance, faces = random.Random(dice), range(1, sides + 1)
    verdicts = [
        fairness.tally(chance.choices(faces, k=dice), sides, False).verdict for _ in range(2000)
    ]
    assert 20 < sum("That is unusual" in verdict for verdict in verdicts) < 110
