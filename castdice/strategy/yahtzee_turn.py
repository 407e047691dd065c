"""What each final hand of a Yahtzee turn is worth, for many cards at once.

A card matters only by its filled boxes, whether the Yahtzee box holds 50, and its upper subtotal
capped at 63. The table gives, for each, the points still to come under best play, plus the upper
bonus whether it is won already or later. All scoring is read from games/yahtzee_card.py.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from castdice.games.yahtzee import DICE
from castdice.games.yahtzee_card import (
    BOXES,
    LOWER,
    UPPER,
    UPPER_GOAL,
    YAHTZEE,
    YAHTZEE_BONUS,
    Card,
    Joker,
    box_points,
    joker_scores,
)
from castdice.strategy.lattice import HANDS, Values
from castdice.strategy.throws import FACES

Numbers = NDArray[np.int32]

# A state is filled boxes << 7 | holds 50 << 6 | upper subtotal, and indexes the table.
UPPER_MASK, HOLDS_50, FILLED_SHIFT = 63, 64, 7
STATES = 1 << (len(BOXES) + FILLED_SHIFT)
BOX_BITS = np.array([[1 << (box + FILLED_SHIFT)] for box in range(len(BOXES))], np.int32)
NEVER = np.float32(-1e6)

_POINTS = [box_points(hand) for hand in HANDS]
_FIVE_ALIKE = [HANDS.index((face,) * DICE) for face in FACES]


def state_of(card: Card) -> int:
    filled = sum(1 << box for box in card.filled)
    return (
        filled << FILLED_SHIFT | HOLDS_50 * bool(card.boxes[YAHTZEE]) | min(card.upper, UPPER_GOAL)
    )


# An entry is a box with the points written in it: far fewer than hands times boxes.
_ENTRIES = sorted({entry for row in _POINTS for entry in enumerate(row)})
_ENTRY_OF = np.array([[_ENTRIES.index(entry) for entry in enumerate(row)] for row in _POINTS])
_ENTRY_POINTS = np.array([[points] for _, points in _ENTRIES], np.float32)


def _effect(box: int, points: int) -> tuple[int, int, int]:
    """All that an entry changes in a state: a box, the upper subtotal, the 50."""
    return box, points * (box in UPPER), HOLDS_50 * (box == YAHTZEE and points > 0)


_EFFECTS = sorted({_effect(*entry) for entry in _ENTRIES})
_EFFECT_OF = np.array([_EFFECTS.index(_effect(*entry)) for entry in _ENTRIES])
_EFFECT_BOX, _EFFECT_UPPER, _EFFECT_50 = np.array(_EFFECTS, np.int32).T
_EFFECT_BITS = BOX_BITS[_EFFECT_BOX] | _EFFECT_50[:, None]


def _grouped(boxes: range) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The distinct ways that hands score in some boxes, and which way each hand does."""
    ways, way_of = np.unique(_ENTRY_OF[:, boxes], axis=0, return_inverse=True)
    return ways.T, way_of.ravel()


_GROUPS = [_grouped(UPPER[:3]), _grouped(UPPER[3:]), _grouped(LOWER)]


@cache
def _joker_points(joker: Joker) -> Values:
    """By case (the matching box open, else a lower box open, else neither), face and box."""
    points = np.full((3, len(FACES), len(BOXES), 1), NEVER)
    for case, (matching_open, lower_open) in enumerate(
        [(True, True), (False, True), (False, False)]
    ):
        for face in FACES:
            for box, worth in joker_scores(
                (face,) * DICE, joker, matching_open, lower_open
            ).items():
                points[case, face - 1, box] = worth
    return points


def value_final_hands(
    table: Values, states: Numbers, joker: Joker, out: Values, foresight: float = 1
) -> None:
    """For each hand and state, the best of points now plus `foresight` times points to come."""
    upper = np.minimum((states & UPPER_MASK) + _EFFECT_UPPER[:, None], UPPER_GOAL)
    to_come = table.take((states & ~UPPER_MASK) | _EFFECT_BITS | upper)
    is_filled = (states & BOX_BITS) != 0
    if foresight != 1:
        to_come *= np.float32(foresight)
    to_come += (is_filled * NEVER)[_EFFECT_BOX]

    entries = to_come[_EFFECT_OF]
    entries += _ENTRY_POINTS
    for group, (ways, way_of) in enumerate(_GROUPS):
        best = entries[ways[0]]
        for box_entries in ways[1:]:
            np.maximum(best, entries[box_entries], out=best)
        if group:
            np.maximum(out, best[way_of], out=out)
        else:
            best.take(way_of, axis=0, out=out, mode="clip")

    if is_filled[YAHTZEE].any():
        by_box = to_come[_EFFECT_OF[_ENTRY_OF[_FIVE_ALIKE]]]
        matching, lower, last = ((by_box + points).max(axis=1) for points in _joker_points(joker))
        unmatched = np.where(is_filled[LOWER].all(axis=0), last, lower)
        extra = np.where(is_filled[UPPER], unmatched, matching)
        extra += np.float32(YAHTZEE_BONUS) * ((states & HOLDS_50) != 0)
        out[_FIVE_ALIKE] = np.where(is_filled[YAHTZEE], extra, out[_FIVE_ALIKE])
