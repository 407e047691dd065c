"""What all games share: turns, totals, winners, and players who leave."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from castdice.games.move import Move
from castdice.games.options import Option, Options
from castdice.games.order import Order
from castdice.games.view import Line, Moment, Offer, Scores, Sheet, SheetRow, Throw, View
from castdice.refusal import Refusal
from castdice.words import counted, listed, quoted, spelled

T = TypeVar("T")
Names = Sequence[str]

BLANK_SHEET_ROUNDS = 10
TURN_LINES = (Line("Turn"), Line("Total", "total"))


def changed(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def dice_count(count: int) -> str:
    return counted(count, "die", "dice")


class Hand(Protocol):
    """A turn so far. It stays on the table after it is done, until the next roll."""

    @property
    def done(self) -> bool: ...


H = TypeVar("H", bound=Hand)


class Game(Struct, Generic[H], frozen=True, kw_only=True):
    """One position of a game. A game fills in the methods that raise NotImplementedError."""

    order: Order
    turns: tuple[tuple[int, ...], ...]  # for each player, the points of each finished turn
    totals: tuple[int, ...]
    hand: H | None = None
    ended_early: bool = False

    @classmethod
    def seated(cls, players: int, **fields: object) -> Self:
        places = tuple(range(players))
        return cls(
            order=Order(places, places),
            turns=((),) * players,
            totals=(0,) * players,
            **fields,  # type: ignore[arg-type]
        )

    @property
    def played_out(self) -> bool:
        """Whether the rules have ended the game."""
        raise NotImplementedError

    def next_throw(self) -> Throw:
        """The dice that a roll would throw, or a refusal that says why there can be none now."""
        raise NotImplementedError

    def rolled(self, faces: tuple[int, ...]) -> Self:
        raise NotImplementedError

    def describe(self, names: Names) -> View:
        """The View, before `view` adds whose turn is next or who has won."""
        raise NotImplementedError

    def decided(self, move: Move) -> Self:
        """Play any move but a roll. A game handles its own and passes the rest on to here."""
        raise Refusal("unknown-move", f"This game has no move called {quoted(move.move)}.")

    def corrections(self, names: Names) -> tuple[Offer, ...]:
        """What the host may still put right, out of turn."""
        return ()

    @property
    def open_hand(self) -> H | None:
        return self.hand if self.hand and not self.hand.done else None

    @property
    def mid_turn(self) -> bool:
        return self.open_hand is not None

    @property
    def over(self) -> bool:
        return self.ended_early or self.played_out

    @property
    def turn(self) -> int | None:
        return None if self.over or not self.order.waiting else self.order.waiting[0]

    @property
    def mover(self) -> int:
        """The player to move, in a game that is known to have one."""
        return self.order.waiting[0]

    @property
    def best_total(self) -> int:
        return max((self.totals[player] for player in self.order.players), default=0)

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        best = self.best_total
        return tuple(player for player in self.order.players if self.totals[player] == best)

    def throw(self) -> Throw:
        self.refuse_if_over()
        return self.next_throw()

    def refuse_if_over(self) -> None:
        if self.over:
            raise Refusal("game-over", "This game is over. Start a new one to play on.")

    def play(self, move: Move) -> Self:
        self.refuse_if_over()
        match move:
            case Move("roll", dice=faces):
                return self.rolled(_checked_faces(faces or (), self.next_throw()))
            case Move("end"):
                return replace(self, ended_early=True)
            case Move("leave", player=int(player)):
                game = replace(self, hand=None) if player == self.turn and self.mid_turn else self
                return replace(game, order=self.order.without(player))
            case Move("reorder", order=tuple(players)):
                return replace(self, order=self.order.rearranged(players, self.mid_turn))
        return self.decided(move)

    def turn_over(self, points: int) -> Self:
        """Write down the mover's points and pass the dice on."""
        player = self.mover
        return replace(
            self,
            order=self.order.passed(),
            turns=changed(self.turns, player, (*self.turns[player], points)),
            totals=changed(self.totals, player, self.totals[player] + points),
        )

    def turn_scores(self, so_far: str | None, last_to_roll: int | None) -> Scores:
        """Each player's latest turn and total; for the mover, the turn `so_far` if it has begun."""
        players = self.order.players
        cells = [_turn_cells(self.turns[player][-1:], self.totals[player]) for player in players]
        written = None
        if so_far is not None:
            place = players.index(self.mover)
            cells[place] = (so_far, cells[place][1])
        elif last_to_roll in players:
            written = (players.index(last_to_roll), 0)
        return Scores(TURN_LINES, tuple(cells), written)

    def view(self, names: Names) -> View:
        view = self.describe(names)
        if self.over:
            return self._final(view, names)
        if self.turn is not None and view.dice and not self.mid_turn:
            view = replace(view, next=names[self.turn])
        try:
            return replace(view, throw=self.next_throw())
        except Refusal:
            return view

    def _final(self, view: View, names: Names) -> View:
        winners = [names[player] for player in self.winners]
        headline = "That’s all"
        if len(winners) > 1:
            headline = f"{listed(winners) if len(winners) <= 3 else len(winners)} share the win!"
        elif winners:
            alone = len(self.order.players) == 1
            headline = f"{winners[0]} " + (f"scores {self.best_total:,}!" if alone else "wins!")
        story = f"Last turn: {view.headline}"
        if self.ended_early or not view.dice:
            story = "The totals stand as they are" if winners else ""
        return replace(
            view,
            stage="Ended early" if self.ended_early else "Game over",
            player=winners[0] if len(winners) == 1 else None,
            headline=headline,
            story=story,
            dice=tuple(replace(die, tap=None) for die in view.dice),
            facts=(),
            offers=(),
            correctable=False,
            moment=Moment("win", headline) if winners else None,
        )

    def sheet(self) -> Sheet:
        """Rounds down, with each turn's points and the running total."""
        played = max(map(len, self.turns), default=0)
        rounds = played if self.over and played else max(played, BLANK_SHEET_ROUNDS)
        columns = [
            [(str(a), str(b)) for a, b in zip(turns, accumulate(turns), strict=True)]
            + [("", "")] * (rounds - len(turns))
            for turns in self.turns
        ]
        rows = [
            SheetRow(f"Round {index + 1}", tuple(column[index] for column in columns))
            for index in range(rounds)
        ]
        totals = tuple(("", str(total) if played else "") for total in self.totals)
        return Sheet(("Turn", "Total"), (*rows, SheetRow("Grand total", totals, strong=True)))


AnyGame = Game[Any]


def _turn_cells(latest: tuple[int, ...], total: int) -> tuple[str, str]:
    return f"{latest[0]:,}" if latest else "", f"{total:,}"


def _checked_faces(faces: tuple[int, ...], throw: Throw) -> tuple[int, ...]:
    if len(faces) != throw.count:
        raise Refusal(
            "wrong-dice",
            f"This roll throws {dice_count(throw.count)}: "
            f"give {spelled(throw.count)}, not {len(faces)}.",
        )
    for face in faces:
        if not 1 <= face <= throw.sides:
            raise Refusal(
                "wrong-dice", f"These dice show 1 to {throw.sides}; none shows {quoted(str(face))}."
            )
    return faces


class Rules(Struct, frozen=True):
    """A game as it is offered at set-up."""

    id: str
    title: str
    blurb: str
    how_to_play: tuple[str, ...]
    options: tuple[Option, ...]
    start: Callable[[int, Options], AnyGame]  # (number of players, settled options)
    least_players: int = 1
    coached: bool = False  # there are decisions, so there can be hints
    reviewed: bool = False  # a finished game can be split into luck and mistakes
