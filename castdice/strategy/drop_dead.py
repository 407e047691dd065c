"""Exact odds for Drop Dead and Stuck in the Mud."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from castdice.games import GAMES
from castdice.games.drop_dead import DEADLY, DICE, STUCK_IN_THE_MUD, DropDead, scoring_dice
from castdice.games.view import Fact
from castdice.strategy.advice import (
    Choice,
    Figure,
    Level,
    Odds,
    OddsTable,
    Strategy,
    chance_figure,
    percent,
)
from castdice.strategy.spread import NOTHING, Chances, Spread, highest_wins, win_shares
from castdice.strategy.throws import every_throw

HIGHEST_TURN = 500  # a higher one is far less likely than spread.NEGLIGIBLE
UNLIKELY = 1e-9  # a race that is this unlikely to last so long is followed no further
BAR_POINTS, BARS = 5, 16


@cache
def _throw(dice: int, gentle: bool) -> Chances:
    """The chance of each outcome of one throw, by dice left and points."""
    chances = np.zeros((dice + 1, 6 * dice + 1))
    for faces, chance in every_throw(dice):
        left = sum(face not in DEADLY for face in faces)
        chances[left, sum(scoring_dice(faces, gentle))] += chance
    return chances


def scoring_chance(dice: int, gentle: bool) -> float:
    return float(_throw(dice, gentle)[:, 1:].sum())


@cache
def rest_of_turn(dice: int, gentle: bool) -> Spread:
    """The points still to come with so many live dice."""
    if not dice:
        return NOTHING
    *losing_dice, losing_none = _throw(dice, gentle)
    chances = np.zeros(HIGHEST_TURN)
    for left, points in enumerate(losing_dice):
        chances += Spread(0, points).plus(rest_of_turn(left, gentle)).between(0, HIGHEST_TURN)
    # A throw that loses no die always scores, and leads back to this same distribution.
    for score in range(HIGHEST_TURN):
        later = chances[score : score + len(losing_none)]
        later += chances[score] * losing_none[: len(later)]
    return Spread(0, chances).trimmed()


def mean_throws(dice: int, gentle: bool) -> float:
    if not dice:
        return 0
    *fewer, same = _throw(dice, gentle).sum(axis=1)
    return float(1 + sum(p * mean_throws(left, gentle) for left, p in enumerate(fewer))) / float(
        1 - same
    )


@lru_cache(maxsize=64)
def _turns(count: int, gentle: bool) -> Spread:
    if not count:
        return NOTHING
    half = _turns(count // 2, gentle)
    return half.plus(half).plus(rest_of_turn(DICE * (count % 2), gentle))


def win_chances(game: DropDead) -> dict[int, float]:
    """By player, with ties shared."""
    players, hand = game.order.players, game.open_hand
    # Each player's standing is points in hand, and dice yet to throw in this round.
    points = [game.totals[player] for player in players]
    dice = [DICE * (player in game.order.waiting) for player in players]
    if hand:
        points[players.index(hand.player)] += hand.points
        dice[players.index(hand.player)] = hand.live
    to_come = {live: rest_of_turn(live, game.gentle) for live in set(dice)}
    if game.target:
        shares = _race(points, dice, to_come, game.target, rest_of_turn(DICE, game.gentle))
    else:
        later = _turns((game.rounds or 0) - game.order.round, game.gentle)
        to_come = {live: spread.plus(later) for live, spread in to_come.items()}
        shares = highest_wins([to_come[d].shifted(p) for p, d in zip(points, dice, strict=True)])
    return dict(zip(players, shares.tolist(), strict=True))


def _race(
    points: list[int], dice: list[int], to_come: dict[int, Spread], target: int, turn: Spread
) -> Chances:
    """Sums over the round that ends the race: all are short of the target before it."""

    def totals() -> list[Spread]:
        return [to_come[live].shifted(held) for held, live in zip(points, dice, strict=True)]

    before = totals()
    shares = highest_wins(before, at_least=target)
    short = np.array([total.below(target) for total in before])
    leap = turn.between(0, turn.stop)
    while (still_on := short.prod()) > UNLIKELY:
        to_come = {live: spread.plus(turn) for live, spread in to_come.items()}
        after = totals()
        short = np.array([total.below(target) for total in after])
        if still_on - short.prod() > UNLIKELY:
            within_reach = (total.between(target - len(leap), target) for total in before)
            at = np.array([np.convolve(near, leap)[len(leap) :] for near in within_reach])
            shares += win_shares(at, short)
        before = after
    return shares


class DropDeadStrategy(Strategy[DropDead]):
    def odds(self, game: DropDead) -> Odds:
        hand = game.hand
        if hand and hand.asking:  # a jump in the chances would hint at the sum
            return Odds("To win", dict.fromkeys(game.order.players, "?"))
        facts: tuple[Fact, ...] = ()
        if hand and hand.live:
            facts = (Fact("Chance to score", percent(scoring_chance(hand.live, game.gentle))),)
        elif hand:
            facts = (Fact("How rare", rarity(hand.points, game.gentle)),)
        if len(game.order.players) == 1:
            return Odds(facts=facts)
        return Odds("To win", {p: percent(share) for p, share in win_chances(game).items()}, facts)

    def plan(self, game: DropDead, level: Level) -> Sequence[Choice]:
        return [Choice("skip" if game.hand and game.hand.asking else "roll")]

    def table(self) -> OddsTable:
        gentle = self.game == STUCK_IN_THE_MUD.id
        turn, throws = rest_of_turn(DICE, gentle), mean_throws(DICE, gentle)
        median = turn.least + int(np.searchsorted(np.cumsum(turn.chances), 0.5))
        figures = (
            Figure("Average turn", turn.mean, f"{turn.mean:.2f}"),
            Figure("Median turn", median, str(median)),
            Figure("Throws in a turn", throws, f"{throws:.2f}"),
            chance_figure("Scores nothing", turn.below(1)),
            *(chance_figure(f"Over {n}", 1 - turn.below(n + 1)) for n in (25, 50, 100)),
            *(
                chance_figure(f"A throw of {dice} scores", scoring_chance(dice, gentle))
                for dice in range(DICE, 0, -1)
            ),
        )
        top = BAR_POINTS * BARS
        bars = (
            chance_figure("0", turn.below(1)),
            *(
                chance_figure(f"{n}–{n + BAR_POINTS - 1}", turn.between(n, n + BAR_POINTS).sum())
                for n in range(1, top, BAR_POINTS)
            ),
            chance_figure(f"{top + 1}+", 1 - turn.below(top + 1)),
        )
        return OddsTable(GAMES[self.game].title, figures, "Points in one turn", bars)


def rarity(points: int, gentle: bool) -> str:
    turn = rest_of_turn(DICE, gentle)
    as_good, as_bad = 1 - turn.below(points), turn.below(points + 1)
    if as_good < 0.005:
        return f"1 in {round(1 / as_good, -2):,.0f}" if as_good > 1e-6 else "1 in a million"
    return f"top {as_good:.0%}" if as_good <= as_bad else f"bottom {max(as_bad, 0.01):.0%}"


STRATEGY = DropDeadStrategy
