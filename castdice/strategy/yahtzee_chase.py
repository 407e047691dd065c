"""The chance of making a box in one turn, when chasing nothing else."""

from functools import cache

import numpy as np

from castdice.games.yahtzee import ROLLS
from castdice.games.yahtzee_card import BOXES, CHANCE, UPPER, Card, box_points
from castdice.strategy.advice import percent
from castdice.strategy.lattice import HAND_CHANCES, HANDS, ROW, Faces, Lattice, Values

PAR_COUNT = 3  # three of each face make the upper bonus exactly
NEARLY_THE_BEST_CHASE = 0.85

_POINTS = np.array([box_points(hand) for hand in HANDS], np.float32)
_NEEDED = [PAR_COUNT * (box + 1) if box in UPPER else 1 for box in range(len(BOXES))]
_MADE = np.greater_equal(_POINTS, _NEEDED)
_WORTH = (_POINTS * _MADE).T @ HAND_CHANCES / (_MADE.T @ HAND_CHANCES)


def goal(box: int) -> str:
    return f"three or more {BOXES[box].title}" if box in UPPER else BOXES[box].title


@cache
def _chases() -> tuple[list[Values], Values]:
    """For each box: by rolls left and keep, and for a whole turn."""
    lattice = Lattice(len(BOXES))
    lattice.hands[:] = _MADE
    by_keep = lattice.keep_values(ROLLS - 1)
    return by_keep, HAND_CHANCES @ lattice.hands


def turn_chances() -> dict[int, float]:
    return {box: float(chance) for box, chance in enumerate(_chases()[1]) if box != CHANCE}


def reasons(card: Card, keeps: list[Faces], rolls: int) -> dict[Faces, str]:
    """What each keep goes for: of the open boxes that it chases well, the one with most to gain."""
    if not keeps:
        return {}
    chances = _chases()[0][ROLLS - rolls - 1][[ROW[keep] for keep in keeps]]
    is_open = np.array([points is None for points in card.boxes])
    in_doubt = is_open & (chances > 0) & (chances < 1 - 1e-4)
    chased = chances >= NEARLY_THE_BEST_CHASE * chances.max(axis=0)
    # A box that the keep chases badly is named only when there is no other.
    gains = chances * _WORTH * in_doubt * np.where(chased, 1, 1e-3)
    return {
        keep: f"{percent(chances[row, box])} to make {goal(box)}"
        if gains[row, box]
        else "a chance of more points"
        for row, (keep, box) in enumerate(zip(keeps, gains.argmax(axis=1).tolist(), strict=True))
    }
