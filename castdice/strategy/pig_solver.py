"""Solves two-player Pig exactly."""

import numpy as np
from numpy.typing import NDArray

from castdice.games.pig import after_throw
from castdice.strategy.throws import FACES

GAINS = [after_throw(0, face) for face in FACES if after_throw(0, face)]
FACE_CHANCE = 1 / len(FACES)
BUST_CHANCE = 1 - len(GAINS) * FACE_CHANCE
PRECISION = 1e-10


def solve(target: str) -> NDArray[np.float32]:
    """The mover's chance to win, by own total, the other's total and the points of this turn.

    Banking raises the sum of the totals, so higher sums are solved first. Within one sum, a
    position depends only on its mirror image, which a 1 leads to; Newton's method solves the pair.
    """
    goal = int(target)
    wins = np.ones((goal, goal, goal), np.float32)
    fresh = np.zeros((goal, 2 * goal))  # the chances at the start of a turn; 0 against a winner
    for both in reversed(range(2 * goal - 1)):
        mine = np.arange(max(0, both - goal + 1), min(both, goal - 1) + 1)
        theirs = both - mine
        banking = 1 - fresh[theirs, mine + np.arange(goal - mine[0])[:, None]]
        guess, error = np.full(len(mine), 0.5), 1.0
        while error > PRECISION:
            turn, busts = _play_turn(banking, 1 - guess[::-1], mine, goal)
            # Near the guess, chance = fixed + busts * (1 - the mirror's chance).
            fixed = turn[0] + busts * guess[::-1]
            solved = (fixed - busts * fixed[::-1]) / (1 - busts * busts[::-1])
            guess, error = solved, np.abs(solved - guess).max()
        fresh[mine, theirs] = guess
        wins[mine, theirs, : len(turn)] = turn.T
    return wins


def _play_turn(
    banking: NDArray[np.float64], busting: NDArray[np.float64], mine: NDArray[np.int64], goal: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The chances at each turn total under the best choices, and how often those end in a 1."""
    wins = np.ones((len(banking) + max(GAINS), len(mine)))
    busts = np.zeros_like(wins)
    for points in reversed(range(len(banking))):
        later = slice(points + min(GAINS), points + max(GAINS) + 1)
        rolling = BUST_CHANCE * busting + FACE_CHANCE * wins[later].sum(axis=0)
        rolls = (mine + points < goal) & ((rolling > banking[points]) | (points == 0))
        wins[points] = np.where(rolls, rolling, banking[points])
        busts[points] = rolls * (BUST_CHANCE + FACE_CHANCE * busts[later].sum(axis=0))
    return wins[: len(banking)], busts[0]
