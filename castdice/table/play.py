"""A game on the table: its set-up, its position, and the way back for undo."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from castdice.games import GAMES
from castdice.games.game import AnyGame
from castdice.games.move import Move
from castdice.games.view import Sheet
from castdice.strategy.advice import Level

UNDO = Move("undo")
STEPS_IN_MEMORY = 100


class Player(Struct, frozen=True, omit_defaults=True):
    """Belongs to the seat of the same name."""

    name: str
    color: str
    computer: Level | None = None


class Setup(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    players: tuple[Player, ...]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def real_dice(self) -> bool:
        return bool(self.options["real_dice"])

    def start(self) -> AnyGame:
        return GAMES[self.game].start(len(self.players), self.options)


class Entry(Struct, frozen=True, omit_defaults=True):
    move: Move
    player: int | None = None  # whose turn it was
    phone: int | None = None  # who sent it, unless the host did
    computer: bool = False  # or a computer player


class Step(Struct, frozen=True):
    game: AnyGame
    entry: Entry | None = None  # what led here
    throw: int = 0  # the seq of the roll whose dice are on the table


class Standing(Struct, frozen=True):
    name: str
    total: int
    won: bool
    left: bool


class Result(Struct, frozen=True):
    """How a game stood when it ended or was set aside, so that records never replay it."""

    standings: tuple[Standing, ...]
    stage: str
    ended_early: bool
    sheet: Sheet


def in_force(entries: Iterable[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
    """A game's journal without the undos and what they took back."""
    remaining: list[tuple[int, Entry]] = []
    for seq, entry in entries:
        if entry.move == UNDO:
            remaining.pop()
        else:
            remaining.append((seq, entry))
    return remaining


class Play:
    def __init__(self, game_id: int, setup: Setup, entries: Iterable[tuple[int, Entry]]) -> None:
        self.id = game_id
        self.setup = setup
        self.rules = GAMES[setup.game]
        self.steps = deque([Step(setup.start())], maxlen=STEPS_IN_MEMORY)
        for seq, entry in in_force(entries):
            self.steps.append(self.after(seq, entry))

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def game(self) -> AnyGame:
        return self.step.game

    def after(self, seq: int, entry: Entry) -> Step:
        throw = seq if entry.move.move == "roll" else self.step.throw
        return Step(self.game.play(entry.move), entry, throw)

    def place_of(self, name: str) -> int | None:
        """Which player this is, if they are still in the game."""
        players = self.setup.players
        return next((p for p in self.game.order.players if players[p].name == name), None)

    def result(self, game: AnyGame) -> Result:
        names, winners = self.setup.names, game.winners
        standings = (
            Standing(name, game.totals[p], p in winners, p not in game.order.players)
            for p, name in enumerate(names)
        )
        return Result(tuple(standings), game.view(names).stage, game.ended_early, game.sheet())
