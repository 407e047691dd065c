"""What must hold for any game, checked by playing it at random."""

import tempfile
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from castdice.games import GAMES
from castdice.games.yahtzee_card import BOXES
from castdice.refusal import Refusal
from castdice.table import seats
from castdice.table.request import MoveRequest, to_move
from tests.tables import Sitting, random_request, request_for

SHORT_GAMES = {
    "drop-dead": [{"rounds": 2}, {"target": 30}, {"rounds": 1, "sums": ["P0"]}],
    "stuck-in-the-mud": [{"rounds": 1}, {"target": 50, "sums": ["P0"]}],
    "yahtzee": [{"joker": "forced"}, {"joker": "free"}],
    "pig": [{"target": 30}],
    "farkle": [{"target": 1000}, {"target": 500, "opening": 0}],
    "dice": [{"count": 1}, {"count": 5, "sides": 20}],
}
MOVES = ["roll", "bank", "pass", "skip", "answer", "count", "leave", "reorder", "dance"]


def is_accepted(table, request):
    """Asks the rules without storing anything."""
    try:
        table.play.game.play(to_move(request, table.play, lambda sides: 1))
    except Refusal:
        return False
    return True


def reachable_keeps(table):
    """Every choice of dice that taps can arrive at."""
    found, waiting = set(), [table.play.game]
    while waiting:
        game = waiting.pop()
        taps = {die.tap for die in game.view(table.play.setup.names).dice} - found - {None}
        found |= taps
        request = MoveRequest("keep")
        waiting += [game.play(to_move(replace(request, positions=t), table.play, 0)) for t in taps]
    return found


def check_offers(table, chance):
    scene = table.scene
    offered = {(offer.move.move, offer.move.box) for offer in scene.view.offers}
    for offer in scene.view.offers:
        assert is_accepted(table, request_for(offer, scene, chance)), offer
    typed = (1,) * (scene.view.throw.count if scene.view.throw else 1) if scene.real_dice else None
    others = [(move, None) for move in MOVES] + [("score", box.id) for box in BOXES]
    for move, box in set(others) - offered:
        with pytest.raises(Refusal):
            table.move(MoveRequest(move, box=box, number=1, dice=typed))
        assert table.scene is scene
    if len(scene.dice) <= 6 and chance.random() < 0.2:
        places = range(len(scene.dice))
        keeps = {keep for count in range(len(places) + 1) for keep in combinations(places, count)}
        accepted = {k for k in keeps if is_accepted(table, MoveRequest("keep", positions=k))}
        assert accepted == reachable_keeps(table)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=12)
@given(data=st.data(), players=st.integers(1, 4), real=st.booleans(), seed=st.integers(0, 10**6))
def test_offers_are_exact_the_game_ends_and_the_journal_replays(game, data, players, real, seed):
    options = data.draw(st.sampled_from(SHORT_GAMES[game]))
    with tempfile.TemporaryDirectory() as folder:
        table = Sitting(Path(folder) / "games.db", seed)
        table.new(game, *(f"P{n}" for n in range(players)), real_dice=real, **options)
        chance = table.dice.random
        for moves in range(5000):
            if table.scene.over:
                break
            check_offers(table, chance)
            seated = [seat.id for seat in table.room.present]
            luck = chance.random()
            if luck < 0.05 and table.scene.undo:
                table.do("undo")
            elif luck > 0.995 and len(seated) > 1:
                seats.remove(table, chance.choice(seated))
            elif luck > 0.98:
                seats.reorder(table, chance.sample(seated, len(seated)))
            elif moves > 40 and not GAMES[game].least_players:
                table.do("end")  # free dice have no end of their own
            else:
                table.move(random_request(table.scene, chance))
        assert table.scene.over
        check_offers(table, chance)
        table.journal.close()
        reopened = Sitting(Path(folder) / "games.db")
        assert reopened.scene == replace(table.scene, notice=None)
        reopened.journal.close()
