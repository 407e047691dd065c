"""Plays the computer players' turns, slowly enough to follow on the TV."""

import asyncio
import logging
from contextlib import suppress

from msgspec import Struct

from castdice.refusal import Refusal
from castdice.strategy.advice import Level
from castdice.table.coach import Coach
from castdice.table.request import MoveRequest
from castdice.table.table import Table

log = logging.getLogger(__name__)


class Pace(Struct, frozen=True):
    """Seconds to wait before a move."""

    move: float = 1.6
    turn: float = 2.5  # to take in how the last turn ended
    undo: float = 5  # after a person's move that the computer's roll would put beyond undo


class Computers:
    def __init__(self, table: Table, coach: Coach, pace: Pace) -> None:
        self._table = table
        self._coach = coach
        self._pace = pace
        self._changed = asyncio.Event()
        table.watchers.append(lambda _: self._changed.set())

    async def keep_playing(self) -> None:
        while True:
            if level := self._level_to_move():
                try:
                    await self._play(level)
                except Refusal as refusal:  # a full disk, say
                    log.warning("A computer player could not move: %s", refusal)
                    await self._undisturbed(self._pace.undo)
            else:
                self._changed.clear()
                await self._changed.wait()

    def _level_to_move(self) -> Level | None:
        play = self._table.unfinished
        if not play or play.game.turn is None:
            return None
        levels = [play.setup.players[player].computer for player in play.game.order.players]
        if all(levels) and not play.rules.least_players:
            return None  # a game that needs no players has no end, so they would never stop
        return play.setup.players[play.game.turn].computer

    async def _play(self, level: Level) -> None:
        table = self._table
        play, seq = table.current(), table.seq
        game = play.game
        for choice in await self._coach.ask(play.rules.id, lambda s: s.plan(game, level)):
            if table.seq != seq or not await self._undisturbed(self._pause()):
                return
            table.move_for_computer(MoveRequest(choice.move, faces=choice.faces, box=choice.box))
            seq = table.seq

    def _pause(self) -> float:
        if self._table.scene.undo:
            return self._pace.undo
        return self._pace.move if self._table.current().game.mid_turn else self._pace.turn

    async def _undisturbed(self, seconds: float) -> bool:
        """Wait; False as soon as anyone else changes the table."""
        seq = self._table.seq
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._table.seq == seq:
                    self._changed.clear()
                    await self._changed.wait()
        return self._table.seq == seq
