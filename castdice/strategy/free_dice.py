"""Free dice have no strategy, only the odds of a sum."""

from collections import defaultdict
from collections.abc import Sequence

from castdice.games.free_dice import FreeDice
from castdice.strategy.advice import Choice, Figure, Level, OddsTable, Strategy, chance_figure
from castdice.strategy.throws import every_throw


class FreeDiceStrategy(Strategy[FreeDice]):
    def plan(self, game: FreeDice, level: Level) -> Sequence[Choice]:
        return [Choice("pass" if game.mid_turn else "roll")]

    def table(self) -> OddsTable:
        sums: dict[int, float] = defaultdict(float)
        for faces, chance in every_throw(2):
            sums[sum(faces)] += chance
        mean = sum(total * chance for total, chance in sums.items())
        doubles = sum(chance for (a, b), chance in every_throw(2) if a == b)
        return OddsTable(
            "Two dice",
            (Figure("Average sum", mean, f"{mean:.0f}"), chance_figure("Doubles", doubles)),
            "The chance of each sum",
            tuple(chance_figure(str(total), chance) for total, chance in sorted(sums.items())),
        )


STRATEGY = FreeDiceStrategy
