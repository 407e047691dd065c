"""The average Yahtzee score of each computer player over 10,000 games, through the real rules."""

import random
import statistics
import tempfile
from pathlib import Path

from castdice.games import GAMES
from castdice.games.keeping import positions_of
from castdice.games.move import Move
from castdice.strategy import load_strategy
from castdice.strategy.yahtzee import FORESIGHT


def play_out(game, strategy, levels, chance):
    """Computer players finish the game; `levels` has one for each player."""
    names = [str(player) for player in range(len(levels))]
    while not game.over:
        for choice in strategy.plan(game, levels[game.turn]):
            move = Move(choice.move, box=choice.box)
            if choice.move == "roll":
                throw = game.throw()
                faces = tuple(chance.randint(1, throw.sides) for _ in range(throw.count))
                move = Move("roll", dice=faces)
            elif choice.move == "keep":
                move = Move("keep", positions=positions_of(choice.faces, game.view(names).dice))
            game = game.play(move)
    return game


def yahtzee_scores(strategy, level, games, seed=2027):
    chance, start = random.Random(seed), GAMES["yahtzee"].start(1, {"joker": "forced"})
    return [play_out(start, strategy, [level], chance).totals[0] for _ in range(games)]


def main():
    with tempfile.TemporaryDirectory() as cache:
        for level in FORESIGHT:
            scores = yahtzee_scores(load_strategy("yahtzee", Path(cache)), level, 10_000)
            error = statistics.stdev(scores) / len(scores) ** 0.5
            print(f"  {level:8} {statistics.mean(scores):.1f} ± {error:.1f}", flush=True)
