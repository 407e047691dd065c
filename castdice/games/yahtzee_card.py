"""The Yahtzee score card: what a hand may be written as, and what a card adds up to."""

from collections.abc import Container, Sequence
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct

from castdice.games.game import changed
from castdice.refusal import Refusal
from castdice.words import choose

Joker = Literal["forced", "free"]


class Box(NamedTuple):
    id: str
    title: str
    note: str
    aliases: tuple[str, ...]


BOXES = (
    Box("ones", "Ones", "Sum of the 1s", ("1s", "1", "aces")),
    Box("twos", "Twos", "Sum of the 2s", ("2s", "2")),
    Box("threes", "Threes", "Sum of the 3s", ("3s", "3")),
    Box("fours", "Fours", "Sum of the 4s", ("4s", "4")),
    Box("fives", "Fives", "Sum of the 5s", ("5s", "5")),
    Box("sixes", "Sixes", "Sum of the 6s", ("6s", "6")),
    Box("three-of-a-kind", "Three of a Kind", "All five dice", ("3 of a kind", "3 kind", "3oak")),
    Box("four-of-a-kind", "Four of a Kind", "All five dice", ("4 of a kind", "4 kind", "4oak")),
    Box("full-house", "Full House", "25", ("fh", "house")),
    Box("small-straight", "Small Straight", "Four in a row: 30", ("ss", "sm straight", "straight")),
    Box("large-straight", "Large Straight", "Five in a row: 40", ("ls", "lg straight", "straight")),
    Box("yahtzee", "Yahtzee", "Five alike: 50", ("5 of a kind", "five of a kind", "yatzy")),
    Box("chance", "Chance", "All five dice", ()),
)
UPPER, LOWER = range(6), range(6, 13)
THREE_KIND, FOUR_KIND, FULL_HOUSE, SMALL_STRAIGHT, LARGE_STRAIGHT, YAHTZEE, CHANCE = LOWER
FIXED_POINTS = {FULL_HOUSE: 25, SMALL_STRAIGHT: 30, LARGE_STRAIGHT: 40, YAHTZEE: 50}
UPPER_GOAL, UPPER_BONUS, YAHTZEE_BONUS = 63, 35, 100

_BOX_NUMBERS = {box.id: number for number, box in enumerate(BOXES)}
_BOX_ALIASES = [(alias, box.id) for box in BOXES for alias in box.aliases]


def find_box(typed: str) -> int:
    return choose(typed, _BOX_NUMBERS, "box", _BOX_ALIASES)


def five_alike(hand: Sequence[int]) -> bool:
    return len(set(hand)) == 1


def box_points(hand: Sequence[int], as_joker: bool = False) -> tuple[int, ...]:
    """What the hand is worth in each box."""
    return _points_by_box(tuple(sorted(hand)), as_joker)


@cache
def _points_by_box(hand: tuple[int, ...], as_joker: bool) -> tuple[int, ...]:
    faces = set(hand)
    alike = max(map(hand.count, faces))
    made = {
        THREE_KIND: alike >= 3,
        FOUR_KIND: alike >= 4,
        FULL_HOUSE: alike == 3 and len(faces) == 2,
        SMALL_STRAIGHT: _in_a_row(faces, 4),
        LARGE_STRAIGHT: _in_a_row(faces, 5),
        YAHTZEE: alike == 5,
        CHANCE: True,
    }
    upper = [(box + 1) * hand.count(box + 1) for box in UPPER]
    lower = [FIXED_POINTS.get(box, sum(hand)) if made[box] or as_joker else 0 for box in LOWER]
    return (*upper, *lower)


def _in_a_row(faces: set[int], length: int) -> bool:
    return any(faces.issuperset(range(low, low + length)) for low in faces)


def legal_scores(filled: Container[int], hand: Sequence[int], joker: Joker) -> dict[int, int]:
    """The boxes that may take this hand, each with its points, bonuses aside."""
    scores = dict(enumerate(box_points(hand)))
    if YAHTZEE in filled and five_alike(hand):
        lower_open = any(box not in filled for box in LOWER)
        scores = joker_scores(hand, joker, hand[0] - 1 not in filled, lower_open)
    return {box: points for box, points in scores.items() if box not in filled}


def joker_scores(
    hand: Sequence[int], joker: Joker, matching_open: bool, lower_open: bool
) -> dict[int, int]:
    """Where an extra Yahtzee may go, so far as those boxes are open, and for what."""
    boxes: Sequence[int] = range(len(BOXES))
    if joker == "forced":
        boxes = [hand[0] - 1] if matching_open else LOWER if lower_open else UPPER
    points = box_points(hand, as_joker=not matching_open)
    return {box: points[box] for box in boxes}


class Card(Struct, frozen=True, cache_hash=True):
    boxes: tuple[int | None, ...] = (None,) * len(BOXES)
    yahtzee_bonus: int = 0

    @property
    def filled(self) -> frozenset[int]:
        return frozenset(box for box, points in enumerate(self.boxes) if points is not None)

    @property
    def upper(self) -> int:
        return sum(filter(None, self.boxes[: len(UPPER)]))

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS if self.upper >= UPPER_GOAL else 0

    @property
    def total(self) -> int:
        return sum(filter(None, self.boxes)) + self.upper_bonus + self.yahtzee_bonus

    def earns_bonus(self, hand: Sequence[int]) -> bool:
        return bool(self.boxes[YAHTZEE]) and five_alike(hand)

    def written(self, box: int, hand: Sequence[int], joker: Joker) -> "Card":
        scores = legal_scores(self.filled, hand, joker)
        if box not in scores:
            raise self._why_not(box, hand[0] - 1)
        bonus = YAHTZEE_BONUS if self.earns_bonus(hand) else 0
        return type(self)(changed(self.boxes, box, scores[box]), self.yahtzee_bonus + bonus)

    def _why_not(self, box: int, matching: int) -> Refusal:
        if self.boxes[box] is not None:
            return Refusal(
                "box-filled",
                f"{BOXES[box].title} already holds {self.boxes[box]}, and each box is filled "
                "only once. Choose an open box.",
            )
        title = BOXES[matching].title
        if self.boxes[matching] is None:
            return Refusal("joker-forced", f"A joker must go in {title} while {title} is open.")
        return Refusal(
            "joker-forced",
            f"With {title} filled, a joker must go in a lower box while one is open.",
        )
