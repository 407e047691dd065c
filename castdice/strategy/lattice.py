"""The 462 ways to keep up to five dice, and the two sweeps that value them all at once.

Values are arrays with a row for each keep and a column for each position being solved.
"""

from itertools import combinations_with_replacement, groupby

import numpy as np
from numpy.typing import NDArray

from castdice.games.yahtzee import DICE
from castdice.strategy.throws import FACES, throw_chance

Values = NDArray[np.float32]
Faces = tuple[int, ...]

KEEPS = [keep for size in range(DICE + 1) for keep in combinations_with_replacement(FACES, size)]
ROW = {keep: row for row, keep in enumerate(KEEPS)}
OF_SIZE = [slice(ROW[(1,) * size], ROW[(6,) * size] + 1) for size in range(DICE + 1)]
HANDS = KEEPS[OF_SIZE[DICE]]
HAND_CHANCES = np.array([throw_chance(hand) for hand in HANDS], np.float32)


def _extensions(size: int, face: int) -> list[tuple[slice, slice]]:
    """The keeps of a size, and the same with one more `face`, as matching runs of rows."""
    rows = range(OF_SIZE[size].start, OF_SIZE[size].stop)
    runs = []
    for shift, run in groupby(rows, lambda row: ROW[tuple(sorted((*KEEPS[row], face)))] - row):
        first, *rest = run
        stop = first + len(rest) + 1
        runs.append((slice(first, stop), slice(first + shift, stop + shift)))
    return runs


_EXTENSIONS = [[run for face in FACES for run in _extensions(size, face)] for size in range(DICE)]


class Lattice:
    """Sweeps work in place on `values`. Slices are cut once: cutting costs as much as using."""

    def __init__(self, columns: int) -> None:
        self.values: Values = np.zeros((len(KEEPS), columns), np.float32)
        self.hands = self.values[OF_SIZE[DICE]]
        self._runs = [
            [(self.values[fewer], self.values[more]) for fewer, more in runs]
            for runs in _EXTENSIONS
        ]

    def throw_the_rest(self) -> None:
        """From the hands' values, each keep's: the mean of its six one-die extensions."""
        for size in reversed(range(DICE)):
            (level, with_a_one), *others = self._runs[size]  # adding a 1 is a single run
            np.copyto(level, with_a_one)
            for fewer, more in others:
                np.add(fewer, more, fewer)
            level /= np.float32(len(FACES))

    def choose_the_best_keep(self) -> None:
        """From the keeps' values, each hand's: that of the best keep within it."""
        for runs in self._runs:
            for fewer, more in runs:
                np.maximum(more, fewer, out=more)

    def keep_values(self, rerolls: int) -> list[Values]:
        """From the values of final hands, those of keeps with 1, 2, ... rolls left.

        Afterwards `hands` holds the values of the turn's first roll.
        """
        by_rolls_left = []
        for _ in range(rerolls):
            self.throw_the_rest()
            by_rolls_left.append(self.values.copy())
            self.choose_the_best_keep()
        return by_rolls_left
