"""The value of every option in one Yahtzee position, as an expected final score."""

from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from castdice.games.yahtzee import DICE, ROLLS
from castdice.games.yahtzee_card import Card, Joker, legal_scores
from castdice.strategy.lattice import ROW, Faces, Lattice
from castdice.strategy.solved import solved_table
from castdice.strategy.yahtzee_turn import state_of, value_final_hands


class Option(NamedTuple):
    value: float
    keep: Faces | None = None
    box: int | None = None


class Valuer:
    """With `foresight` below 1 it is short-sighted, and its values only rank the options."""

    def __init__(self, joker: Joker, cache: Path, foresight: float = 1) -> None:
        self._joker: Joker = joker
        self._table = solved_table("yahtzee_solver", joker, cache)
        self._foresight = foresight
        self._lattice = Lattice(1)
        self._keep_values = lru_cache(maxsize=64)(self._solve_turn)

    def projected(self, card: Card) -> float:
        """Between turns."""
        return _points(card) + self._foresight * float(self._table[state_of(card)])

    def options(self, card: Card, hand: Faces, rolls: int) -> list[Option]:
        """After so many rolls. Best first, and among equals a box before another roll."""
        options = [
            Option(self.projected(card.written(box, hand, self._joker)), box=box)
            for box in legal_scores(card.filled, hand, self._joker)
        ]
        if rolls < ROLLS:
            values, points = self._keep_values(state_of(card))[ROLLS - rolls - 1], _points(card)
            options += [Option(points + values[ROW[keep]], keep) for keep in _keeps(hand)]
        return sorted(options, key=lambda option: -option.value)

    def _solve_turn(self, state: int) -> list[list[float]]:
        states, lattice = np.array([state], np.int32), self._lattice
        value_final_hands(self._table, states, self._joker, lattice.hands, self._foresight)
        return [values[:, 0].tolist() for values in lattice.keep_values(ROLLS - 1)]


def _points(card: Card) -> int:
    """The table counts the upper bonus, won or not."""
    return card.total - card.upper_bonus


def _keeps(hand: Faces) -> list[Faces]:
    ordered = sorted(hand)
    return sorted({keep for size in range(DICE) for keep in combinations(ordered, size)})
