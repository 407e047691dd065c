import random
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from benchmarks.computer_players import play_out
from castdice.games import GAMES
from castdice.games.move import Move
from castdice.strategy.drop_dead import rarity, rest_of_turn, scoring_chance, win_chances
from castdice.strategy.spread import Spread, highest_wins

REFERENCE = {
    "drop-dead": [837242 / 52117, 12, 6.131416, 978853 / 4782969, 0.229585, 0.039358, 0.000636],
    "stuck-in-the-mud": [35, 32, 6.131416, 1 / 243, 0.638335, 0.198309, 0.006295],
}


def position(game, totals, throws=(), **options):
    """With these totals in hand, after these throws."""
    start = replace(GAMES[game].start(len(totals), options), totals=tuple(totals))
    for throw in throws:
        start = start.play(Move("roll", dice=tuple(map(int, throw))))
    return start


@pytest.mark.parametrize("game", REFERENCE)
def test_the_reference_figures(strategy, game):
    table = strategy(game).table()
    assert [figure.value for figure in table.figures[:7]] == approx(REFERENCE[game], abs=1e-6)
    assert sum(bar.value for bar in table.bars) == approx(1)


def test_a_throw_scores_if_no_die_dies():
    assert [scoring_chance(n, False) for n in range(1, 6)] == approx(
        [(2 / 3) ** n for n in range(1, 6)]
    )


def test_rarity_in_words():
    assert [rarity(n, False) for n in (51, 0, 101, 900)] == [
        "top 4%",
        "bottom 20%",
        "1 in 1,600",
        "1 in a million",
    ]


def test_ties_are_shared_as_brute_force_shares_them():
    chance = np.random.default_rng(5)
    finals = [Spread(int(chance.integers(2)), chance.dirichlet([1] * 4)) for _ in range(5)]
    shares = np.zeros(5)
    for picks in product(range(4), repeat=5):
        scores = np.array([f.least + pick for f, pick in zip(finals, picks, strict=True)])
        won = scores == scores.max()
        likelihood = np.prod([f.chances[pick] for f, pick in zip(finals, picks, strict=True)])
        shares += likelihood * won / won.sum()
    assert highest_wins(finals) == approx(shares, abs=1e-12)


def first_players_share(joint):
    """From the chances of each pair of final totals."""
    return np.tril(joint, -1).sum() + np.trace(joint) / 2


def two_player_totals(first, second):
    return np.outer(first.between(0, 600), second.between(0, 600))


def test_rounds_against_brute_force():
    game = position("drop-dead", [10, 25], ["11111", "25111"], rounds=2)
    turn = rest_of_turn(5, False)
    first = rest_of_turn(3, False).plus(turn).shifted(15)
    expected = first_players_share(two_player_totals(first, turn.plus(turn).shifted(25)))
    assert list(win_chances(game).values()) == approx([expected, 1 - expected], abs=1e-9)


def test_a_race_against_brute_force():
    game = position("drop-dead", [10, 25], ["11111", "22222", "25111"], target=60)
    turn = rest_of_turn(5, False)
    step = np.array([turn.shifted(total).between(0, 600) for total in range(600)])
    joint = two_player_totals(Spread(15, np.ones(1)), rest_of_turn(3, False).shifted(25))
    expected = 0
    while joint.sum() > 1e-10:
        going_on = np.zeros_like(joint)
        going_on[:60, :60] = joint[:60, :60]
        expected += first_players_share(joint - going_on)
        joint = step.T @ going_on @ step
    assert list(win_chances(game).values()) == approx([expected, 1 - expected], abs=1e-7)


@pytest.mark.parametrize("options", [{"rounds": 2}, {"target": 70}])
def test_against_games_played_by_the_real_rules(strategy, options):
    game = position("stuck-in-the-mud", [0, 30, 10], ["66666", "22222", "25111"], **options)
    chance, wins, games = random.Random(3), np.zeros(3), 3000
    for _ in range(games):
        winners = play_out(game, strategy("stuck-in-the-mud"), ["good"] * 3, chance).winners
        wins[list(winners)] += 1 / len(winners)
    assert list(win_chances(game).values()) == approx(wins / games, abs=0.03)


@pytest.mark.parametrize("options", [{"rounds": 100}, {"target": 1000}])
def test_forty_players_against_simulation(options):
    totals, games = np.arange(40) * 10, 3000
    turn = rest_of_turn(5, False).chances
    turns = np.random.default_rng(1).choice(len(turn), (games, 100, 40), p=turn / turn.sum())
    running = totals + turns.cumsum(axis=1)
    last = (running.max(axis=2) >= 1000).argmax(axis=1) if "target" in options else -1
    finals = running[np.arange(games), last]
    won = finals == finals.max(axis=1, keepdims=True)
    chances = list(win_chances(position("drop-dead", totals.tolist(), **options)).values())
    assert chances == approx((won / won.sum(axis=1, keepdims=True)).mean(axis=0), abs=0.02)
    assert sum(chances) == approx(1, abs=1e-6)


@pytest.mark.parametrize("options", [{"rounds": 1000}, {"target": 10_000}, {"target": 1}])
def test_at_the_limits_equal_players_have_equal_chances(options):
    chances = win_chances(position("drop-dead", [0] * 4, **options))
    assert list(chances.values()) == approx([0.25] * 4, abs=1e-6)
