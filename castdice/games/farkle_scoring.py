"""What dice are worth in Farkle."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

DICE = 6
SINGLES = {1: 100, 5: 50}
THREE_ONES = 300
ALIKE = {4: 1000, 5: 2000, 6: 3000}
# Sets of all six dice, by how many there are of each face.
WHOLE_THROWS = {(1, 1, 1, 1, 1, 1): 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}


def keep_points(faces: Sequence[int]) -> int:
    """The best reading of dice kept from one throw; 0 unless every one of them scores."""
    return _keep_points(tuple(sorted(faces)))


@cache
def _keep_points(faces: tuple[int, ...]) -> int:
    counts = Counter(faces)
    groups = [_group_points(face, count) for face, count in counts.items()]
    whole = WHOLE_THROWS.get(tuple(sorted(counts.values())), 0)
    return max(whole, sum(groups) if all(groups) else 0)


def _group_points(face: int, count: int) -> int:
    if count == 3:
        return THREE_ONES if face == 1 else 100 * face
    return ALIKE.get(count, SINGLES.get(face, 0) * count)


def legal_keeps(faces: Sequence[int], free: Sequence[int]) -> dict[frozenset[int], int]:
    """Every choice among the `free` positions that may be kept, smallest first, with its points."""
    return {
        frozenset(places): points
        for size in range(1, len(free) + 1)
        for places in combinations(free, size)
        if (points := keep_points([faces[place] for place in places]))
    }


def scoring_table() -> list[tuple[str, str]]:
    def worth(*examples: str) -> str:
        return " · ".join(f"{keep_points([*map(int, example)]):,}" for example in examples)

    return [
        ("Each 1 · each 5", worth("1", "5")),
        ("Three 1s", worth("111")),
        ("Three of another", "100 × face"),
        ("Four alike", worth("2222")),
        ("Five · six alike", worth("22222", "222222")),
        ("1 to 6, or three pairs", worth("123456")),
        ("Four alike and a pair", worth("222233")),
        ("Two triples", worth("222333")),
    ]
