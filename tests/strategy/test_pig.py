import random
from functools import cache

import pytest
from msgspec.structs import replace
from pytest import approx

from benchmarks.computer_players import play_out
from castdice.games import GAMES
from castdice.games.pig import Hand
from castdice.strategy.pig_solver import solve


@pytest.fixture
def coach(strategy):
    return strategy("pig")


def position(totals, points=0, target=100):
    game = replace(GAMES["pig"].start(len(totals), {"target": target}), totals=tuple(totals))
    return replace(game, hand=Hand(0, (2,), points)) if points else game


def test_the_reference_figures(coach):
    assert [figure.value for figure in coach.table().figures] == approx(
        [8.141795, 0.530593], abs=1e-6
    )
    assert coach.odds(position([0, 0])).cells == {0: "53%", 1: "47%"}


def test_a_small_game_against_looking_forty_turns_ahead():
    @cache
    def chance(mine, theirs, points, turns):
        if mine + points >= 12 or not turns:
            return 1
        rolls = [chance(mine, theirs, points + face, turns) for face in range(2, 7)]
        rolling = (1 - chance(theirs, mine, 0, turns - 1) + sum(rolls)) / 6
        return max(rolling, 1 - chance(theirs, mine + points, 0, turns - 1) if points else 0)

    wins = solve("12")
    for mine in range(12):
        for theirs in range(12):
            expected = [chance(mine, theirs, points, 40) for points in range(12)]
            assert wins[mine, theirs] == approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("totals", "points", "move"),
    [([0, 0], 20, "roll"), ([0, 0], 21, "bank"), ([0, 95], 60, "roll"), ([98, 99], 2, "bank")],
)
def test_the_exact_hint(coach, totals, points, move):
    hint = coach.hint(position(totals, points))
    assert (hint.choices[0].move, hint.measure) == (move, "chance to win")


@pytest.mark.parametrize("game", [position([0, 0, 0], 30), position([0, 0], 30, target=1000)])
def test_elsewhere_it_is_called_a_rule_of_thumb(coach, game):
    hint = coach.hint(game)
    assert (hint.choices[0].move, hint.measure) == ("bank", "rule of thumb")
    assert not coach.odds(game).cells


@pytest.mark.parametrize("levels", [["good", "easy"], ["perfect", "good", "good"]])
def test_the_stronger_computer_wins_more_even_going_last(coach, levels):
    chance, start, last = random.Random(4), position([0] * len(levels)), len(levels) - 1
    wins = [play_out(start, coach, levels[::-1], chance).winners[0] for _ in range(1000)]
    assert wins.count(last) > 1000 / len(levels)
