import random
import statistics
from functools import cache

import pytest
from msgspec.structs import replace
from pytest import approx

from benchmarks.computer_players import play_out
from castdice.games import GAMES
from castdice.games.farkle_scoring import legal_keeps
from castdice.games.move import Move
from castdice.strategy.farkle import farkle_chance, rolling_value
from castdice.strategy.throws import every_throw


@pytest.fixture
def coach(strategy):
    return strategy("farkle")


def position(totals, throw=None, opening=0, target=10_000):
    game = GAMES["farkle"].start(len(totals), {"target": target, "opening": opening})
    game = replace(game, totals=tuple(totals))
    return game.play(Move("roll", dice=tuple(map(int, throw)))) if throw else game


def test_the_chance_of_a_farkle():
    assert [farkle_chance(dice) for dice in range(1, 7)] == approx(
        [2 / 3, 4 / 9, 5 / 18, 17 / 108, 25 / 324, 5 / 216]
    )


@pytest.mark.parametrize("least", [0, 500])
def test_values_against_a_plain_recursion(least):
    outcomes = {
        dice: [
            (chance, {(p, dice - len(keep) or 6) for keep, p in keeps.items()})
            for faces, chance in every_throw(dice)
            if (keeps := legal_keeps(faces, range(dice)))
        ]
        for dice in range(1, 7)
    }

    @cache
    def best(points, dice):
        banked = points if points >= least else 0
        return banked if points > 25_000 else max(banked, rolling(points, dice))

    def rolling(points, dice):
        return sum(
            chance * max(best(points + gain, left) for gain, left in keeps)
            for chance, keeps in outcomes[dice]
        )

    for points in reversed(range(0, 25_000, 1000)):  # from the top, to keep the recursion shallow
        for dice in range(1, 7):
            assert rolling_value(points, dice, least) == approx(rolling(points, dice))


def test_the_perfect_computer_averages_what_the_coach_expects(coach):
    chance, means = random.Random(6), {}
    for level in ("easy", "good", "perfect"):
        game = play_out(position([0], target=1_000_000), coach, [level], chance)
        means[level] = statistics.mean(game.turns[0])
    assert means["perfect"] == approx(rolling_value(0, 6, 0), abs=40)
    assert means["easy"] < min(means["good"], means["perfect"])


def best_label(coach, game):
    return coach.hint(game).choices[0].label


def test_it_plays_on_when_banking_would_lose_and_banks_a_win(coach):
    assert best_label(coach, position([5000, 9000], "666613")) == "Keep 1 6 6 6 6, bank 1,100"
    behind = position([5000, 10_000], "666613")
    assert all("bank" not in choice.label for choice in coach.hint(behind).choices)
    for level in ("easy", "good", "perfect"):
        assert coach.plan(behind, level)[-1].move == "roll"
    assert best_label(coach, position([9950, 10_000], "123346")) == "Keep 1, bank 100"


def test_a_hint_leads_on_once_its_dice_are_kept(coach):
    game = position([0], "123346", opening=500)
    assert coach.hint(game).choices[0].faces == (1,)
    game = game.play(Move("keep", positions=(0,)))
    assert coach.hint(game).choices[0].move == "roll"
    assert coach.odds(game).facts[0].value == "8%"
