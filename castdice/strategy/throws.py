"""Every way that some six-sided dice can fall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import factorial, prod

FACES = range(1, 7)


def throw_chance(faces: Sequence[int]) -> float:
    """The chance that as many dice show these faces, in any order."""
    orders = factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))
    return orders / float(len(FACES) ** len(faces))


def every_throw(dice: int) -> Iterator[tuple[tuple[int, ...], float]]:
    """Sorted faces, with their chance."""
    return ((faces, throw_chance(faces)) for faces in combinations_with_replacement(FACES, dice))
