import pytest

from castdice.table import seats
from castdice.table.names import clean_name
from tests.tables import Sitting, refused, totals

DEAD = "22222"


def seat(table, name):
    return table.room.seat_named(name)


def phone_for(table, *names):
    seats.admit_phone(table)
    phone = table.room.phones[-1].id
    for name in names:
        seats.sit(table, phone, name)
    return phone


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mary \t Ann\n", "Mary Ann"),
        ("Zoe\u0308", "Zoë"),
        ("\ufeffAnn\u200b", "Ann"),
        ("\x1b[31mRed\x07", "[31mRed"),
        ("\u202eAnn", "Ann"),
        ("👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
        ("<b>=1+1", "<b>=1+1"),
    ],
)
def test_names_are_cleaned(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["Ann", "ANN"], "same-name"),
        (["Zoë", "Zoe\u0308 "], "same-name"),
        (["Ann", " "], "bad-name"),
        (["\u200d"], "bad-name"),
        (["x" * 61], "bad-name"),
        ([f"P{n}" for n in range(41)], "table-full"),
    ],
)
def test_bad_names(table, names, code):
    with refused(table, code):
        table.new("yahtzee", *names)


def test_seats_and_their_phones_outlive_games(table):
    phone = phone_for(table, "Ann", "Zoë")
    before = table.room.present
    table.new("yahtzee").new("drop-dead", "Raj").new("yahtzee", "ann", "Zoë")
    assert [(s.id, s.phone) for s in table.room.present] == [(s.id, phone) for s in before]


def test_eight_players_have_eight_colours(table):
    table.new("yahtzee", "A", "B").new("yahtzee", "C", "D").new("yahtzee", *"ABCDEFGH")
    assert len({player.color for player in table.scene.players}) == 8


def test_renaming_mid_game_is_stored(table, tmp_path):
    table.new("drop-dead", "Ann", "Zoë").roll("11111")
    seats.rename(table, seat(table, "Ann").id, "Annie")
    with refused(table, "same-name"):
        seats.rename(table, seat(table, "Zoë").id, "annie")
    assert Sitting(tmp_path / "games.db").scene.turn == "Annie"


def test_someone_goes_home_mid_turn_and_it_can_be_undone(table):
    table.new("drop-dead", "Ann", "Zoë", "Raj", rounds=1).roll("66666", DEAD, "11111")
    seats.remove(table, seat(table, "Zoë").id)
    assert (table.scene.turn, table.scene.dice) == ("Raj", ())
    assert [s.name for s in table.do("undo").seats] == ["Ann", "Zoë", "Raj"]
    seats.remove(table, seat(table, "Ann").id)
    scene = table.roll(DEAD, DEAD)
    assert (scene.winners, totals(scene)) == (("Zoë",), {"Zoë": 5, "Raj": 0})


def test_removing_the_last_player_keeps_the_game(table):
    game = table.new("drop-dead", "Ann").roll("11111").game_id
    seats.remove(table, seat(table, "Ann").id)
    assert table.scene.game is None
    table.resume(game)
    assert table.scene.view.facts[0].value == "5"


def test_reordering_costs_nobody_a_turn(table):
    table.new("drop-dead", "Ann", "Zoë", "Raj", rounds=2).roll(DEAD, "11111")
    seats.reorder(table, [seat(table, name).id for name in ("Raj", "Ann", "Zoë")])
    turns = [table.scene.turn] + [table.roll(DEAD).turn for _ in range(5)]
    assert turns == ["Zoë", "Raj", "Raj", "Ann", "Zoë", None]


def test_a_latecomer_plays_the_rematch_in_which_the_first_player_rotates(table):
    table.new("drop-dead", "Ann", "Zoë", target=30)
    seats.add(table, "Raj")
    assert [s.playing for s in table.scene.seats] == [True, True, False]
    table.rematch()
    assert list(totals(table.scene)) == ["Zoë", "Raj", "Ann"]
    assert table.scene.options["target"] == 30


def test_a_phone_claims_only_a_seat_with_no_phone_connected(table):
    table.new("yahtzee", "Ann", "Zoë")
    first = phone_for(table, "zoe")
    assert table.scene.notice == "Zoë now plays from a phone"
    seats.note_presence(table, first, +1)
    second = phone_for(table)
    with refused(table, "seat-taken"):
        seats.sit(table, second, "Zoë")
    seats.note_presence(table, first, -1)
    seats.sit(table, second, "Zoë")
    assert seat(table, "Zoë").phone == second


def test_a_phone_plays_and_undoes_only_its_own_moves(table):
    ann, zoe = phone_for(table, "Ann"), phone_for(table, "Zoë")
    table.new("yahtzee")
    with refused(table, "forbidden", "Ann’s turn"):
        table.do("roll", zoe)
    table.do("roll", ann)
    with refused(table, "forbidden"):
        table.do("end", ann)
    table.do("score", ann, box="chance")
    with refused(table, "forbidden"):
        table.do("undo", zoe)
    with refused(table, "forbidden"):
        table.do("rescore", zoe, player=0, box="ones")
    assert table.do("undo", ann).turn == "Ann"
    table.do("keep", ann, positions=(0,))
    seats.hand_over(table, seat(table, "Ann").id, None)
    for move in ("roll", "undo"):
        with refused(table, "forbidden"):
            table.do(move, ann)
