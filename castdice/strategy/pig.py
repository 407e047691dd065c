"""The Pig coach: exact for two players, and a rule of thumb otherwise."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from castdice.games.pig import Pig, after_throw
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
from castdice.strategy.pig_solver import BUST_CHANCE, FACE_CHANCE, GAINS
from castdice.strategy.solved import solved_table
from castdice.strategy.throws import FACES

LARGEST_TARGET_SOLVED = 150
USUAL_TARGET = 100
# From here on, a roll risks as much as it gains.
BREAK_EVEN = round(sum(GAINS) * FACE_CHANCE / BUST_CHANCE)
TIMID_HOLD = 10
# Neller and Presser's "keep pace and end race": within this of the target, or with anyone
# else that near, go for the win; otherwise hold later by an eighth of the gap to the leader.
END_RACE, PACE_DIVISOR = 29, 8


def _is_solved(game: Pig) -> bool:
    return len(game.order.players) == 2 and game.target <= LARGEST_TARGET_SOLVED


def _turn_points(game: Pig) -> int:
    return game.open_hand.points if game.open_hand else 0


def _rival_totals(game: Pig) -> list[int]:
    return [game.totals[player] for player in game.order.players if player != game.mover]


def _rule_of_thumb(game: Pig) -> int:
    """The turn total at which to bank."""
    total, rivals = game.totals[game.mover], _rival_totals(game)
    if not rivals:
        return BREAK_EVEN
    if max(total, *rivals) >= game.target - END_RACE:
        return game.target - total
    lead = max(-USUAL_TARGET, min(USUAL_TARGET, total - max(rivals)))
    return BREAK_EVEN + 1 - round(lead / PACE_DIVISOR)


def _banks_at(hold: int, game: Pig) -> bool:
    return _turn_points(game) >= min(hold, game.target - game.totals[game.mover])


class PigStrategy(Strategy[Pig]):
    def _win_chances(self, game: Pig) -> dict[str, float]:
        """By move, best first."""
        wins = solved_table("pig_solver", str(game.target), self.cache)
        mine, (theirs,), points = game.totals[game.mover], _rival_totals(game), _turn_points(game)

        def banking(points: int) -> float:
            return 1 if mine + points >= game.target else 1 - float(wins[theirs, mine + points, 0])

        def holding(points: int) -> float:
            goes_on = points and mine + points < game.target
            return float(wins[mine, theirs, points]) if goes_on else banking(points)

        chances = {"bank": banking(points)} if points else {}
        chances["roll"] = fmean(holding(after_throw(points, face)) for face in FACES)
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    def odds(self, game: Pig) -> Odds:
        if not _is_solved(game):
            return Odds()
        chance = max(self._win_chances(game).values())
        cells = {p: percent(chance if p == game.mover else 1 - chance) for p in game.order.players}
        return Odds("To win", cells)

    def hint(self, game: Pig) -> Hint:
        points = _turn_points(game)
        labels = {"roll": "Roll", "bank": f"Bank {points}"}
        if not _is_solved(game):
            hold = min(_rule_of_thumb(game), game.target - game.totals[game.mover])
            move = "bank" if _banks_at(hold, game) else "roll"
            reason = f"a rule of thumb says to bank at {hold} this turn"
            return Hint((Choice(move, labels[move], reason=reason),), "rule of thumb")
        reasons = {
            "roll": f"a 1 in 6 risk of losing {points}" if points else "there is nothing to lose",
            "bank": f"makes it {game.totals[game.mover] + points} to {_rival_totals(game)[0]}",
        }
        chances = self._win_chances(game)
        choices = (
            Choice(
                move,
                labels[move],
                expected=round(chance, 6),
                cost=round(max(chances.values()) - chance, 6),
                figure=f"{chance:.1%}",
                reason=reasons[move],
            )
            for move, chance in chances.items()
        )
        return Hint(tuple(choices), "chance to win")

    def plan(self, game: Pig, level: Level) -> Sequence[Choice]:
        if level == "perfect":
            return self.hint(game).choices[:1]
        hold = TIMID_HOLD if level == "easy" else BREAK_EVEN
        return [Choice("bank" if _banks_at(hold, game) else "roll")]

    def table(self) -> OddsTable:
        first = float(solved_table("pig_solver", str(USUAL_TARGET), self.cache)[0, 0, 0])
        reached = np.zeros(BREAK_EVEN + max(GAINS))  # the chance of passing through each total
        reached[0] = 1
        for points in range(BREAK_EVEN):
            reached[np.add(points, GAINS)] += reached[points] * FACE_CHANCE
        banked = {points: reached[points] for points in range(BREAK_EVEN, len(reached))}
        mean = float(sum(points * chance for points, chance in banked.items()))
        outcomes = {0: 1 - sum(banked.values()), **banked}
        return OddsTable(
            "Pig",
            (
                Figure(f"Average turn, banking at {BREAK_EVEN}", mean, f"{mean:.2f}"),
                chance_figure(f"The first of two perfect players wins, to {USUAL_TARGET}", first),
            ),
            f"Points in one turn, banking at {BREAK_EVEN}",
            tuple(chance_figure(str(points), chance) for points, chance in outcomes.items()),
        )


STRATEGY = PigStrategy
