"""The Farkle coach: the most points from this turn, on average, without banking a lost game."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from castdice.games.farkle import Farkle, Hand
from castdice.games.farkle_scoring import DICE, SINGLES, legal_keeps
from castdice.games.game import dice_count
from castdice.games.view import Fact
from castdice.strategy.advice import (
    Choice,
    Figure,
    Hint,
    Level,
    Odds,
    OddsTable,
    Strategy,
    chance_figure,
    percent,
)
from castdice.strategy.throws import every_throw
from castdice.words import spaced

STEP = min(SINGLES.values())  # every score is a multiple of this
COUNTS = range(1, DICE + 1)
# The weaker players take every point on offer, and bank once they have this many.
HAPPY_WITH: dict[Level, int] = {"easy": 50, "good": 300}
MEASURE = "expected points this turn"


class Throws(NamedTuple):
    """Every throw of 1 to 6 dice. Of keeps that leave as many dice, only the best matters."""

    chances: NDArray[np.float64]  # by dice thrown and throw
    steps: NDArray[np.int64]  # by throw and dice left for the next; 0 where no keep leaves those


@cache
def _throws() -> Throws:
    every = [(count, *throw) for count in COUNTS for throw in every_throw(count)]
    chances = np.zeros((DICE + 1, len(every)))
    steps = np.zeros((len(every), DICE + 1), np.int64)
    for row, (count, faces, chance) in enumerate(every):
        chances[count, row] = chance
        for keep, points in legal_keeps(faces, range(count)).items():
            left = count - len(keep) or DICE
            steps[row, left] = max(int(steps[row, left]), points // STEP)
    return Throws(chances, steps)


def farkle_chance(dice: int) -> float:
    chances, steps = _throws()
    return float(chances[dice] @ ~steps.any(axis=1))


@lru_cache(maxsize=8)
def _rolling(least_bank: int, top: int) -> NDArray[np.float64]:
    """The turn's expected points on rolling, by steps in hand (up to `top`) and dice."""
    chances, steps = _throws()
    held = np.arange(top + steps.max() + 1) * float(STEP)
    best = np.repeat(np.where(held >= least_bank, held, 0)[:, None], DICE + 1, axis=1)
    rolling = np.zeros((top + 1, DICE + 1))
    for step in reversed(range(top + 1)):
        outcomes = best[step + steps, np.arange(DICE + 1)] * (steps > 0)
        rolling[step] = chances @ outcomes.max(axis=1)
        best[step] = np.maximum(best[step], rolling[step])
    return rolling


def rolling_value(points: int, dice: int, least_bank: int) -> float:
    chances, steps = _throws()
    # With more in hand than this, even six dice risk more than they gain, so the turn is over.
    never_roll = ceil(chances[DICE] @ steps.max(axis=1) / farkle_chance(DICE))
    top = never_roll * (1 + max(points, least_bank) // STEP // never_roll)
    return float(_rolling(least_bank, top)[points // STEP, dice])


def _least_useful_bank(game: Farkle) -> int:
    """In the last round, less than the leader's total loses the game."""
    behind = game.best_total - game.totals[game.mover]
    return max(game.least_bank, behind if game.last_round else 0)


def _wins_outright(game: Farkle, points: int) -> bool:
    after = game.turn_over(points)
    return after.winners == (game.mover,)


class Line(NamedTuple):
    """A keep, and what follows it."""

    value: float
    hand: Hand
    then: str


def _lines(game: Farkle, hand: Hand) -> list[Line]:
    least = _least_useful_bank(game)
    distinct = {_faces(kept): kept for kept in (replace(hand, kept=keep) for keep in hand.keeps)}
    lines = []
    for kept in distinct.values():
        lines.append(Line(rolling_value(kept.points, kept.dice_left, least), kept, "roll"))
        if kept.points >= least:
            lines.append(Line(kept.points, kept, "bank"))

    def merit(line: Line) -> tuple[bool, float]:
        return line.then == "bank" and _wins_outright(game, line.hand.points), line.value

    return sorted(lines, key=merit, reverse=True)


def _faces(hand: Hand) -> tuple[int, ...]:
    return tuple(sorted(hand.faces[place] for place in hand.kept))


class FarkleStrategy(Strategy[Farkle]):
    def odds(self, game: Farkle) -> Odds:
        hand = game.open_hand
        if not hand or not hand.kept:
            return Odds()
        return Odds(facts=(Fact("Farkle risk", percent(farkle_chance(hand.dice_left))),))

    def hint(self, game: Farkle) -> Hint:
        hand, least = game.open_hand, _least_useful_bank(game)
        if not hand:
            value = round(rolling_value(0, DICE, least), 4)
            reason = "a turn starts with all six dice"
            roll = Choice("roll", "Roll", expected=value, figure=f"{value:,.0f}", reason=reason)
            return Hint((roll,), MEASURE)
        lines = _lines(game, hand)

        def choice(line: Line) -> Choice:
            faces, points, left = _faces(line.hand), line.hand.points, line.hand.dice_left
            if line.then == "bank":
                then = f"bank {points:,}"
                reason = "wins the game" if _wins_outright(game, points) else "no risk"
            else:
                then, reason = f"roll {dice_count(left)}", f"{percent(farkle_chance(left))} risk"
                reason += f"; you need {least:,}" if points < least else f" of losing {points:,}"
            is_kept = faces == _faces(hand)
            return Choice(
                line.then if is_kept else "keep",
                f"Keep {spaced(faces)}, {then}",
                faces=None if is_kept else faces,
                expected=round(line.value, 4),
                cost=round(max(0, lines[0].value - line.value), 4),
                figure=f"{line.value:,.0f}",
                reason=reason,
            )

        return Hint(tuple(map(choice, lines)), MEASURE)

    def plan(self, game: Farkle, level: Level) -> Sequence[Choice]:
        if not game.open_hand:
            return [Choice("roll")]
        lines = _lines(game, game.open_hand)
        line = lines[0]
        if level in HAPPY_WITH:
            most = max((line.hand for line in lines), key=lambda hand: hand.points)
            is_enough = most.points >= max(HAPPY_WITH[level], _least_useful_bank(game))
            banks = is_enough and (most.dice_left < DICE or _wins_outright(game, most.points))
            line = Line(0, most, "bank" if banks else "roll")
        return [Choice("keep", faces=_faces(line.hand)), Choice(line.then)]

    def table(self) -> OddsTable:
        mean = rolling_value(0, DICE, 0)
        figures = [Figure("Average turn with the best play", mean, f"{mean:.0f}")]
        for dice in COUNTS:
            held = STEP
            while rolling_value(held, dice, 0) > held:
                held += STEP
            figures.append(Figure(f"With {dice_count(dice)} left, bank from", held, f"{held:,}"))
        bars = (chance_figure(dice_count(dice), farkle_chance(dice)) for dice in COUNTS)
        return OddsTable("Farkle", tuple(figures), "The chance that nothing scores", tuple(bars))


STRATEGY = FarkleStrategy
