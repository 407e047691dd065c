"""Pig: one die, and one decision."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from castdice.games.game import Game, Names, Rules
from castdice.games.move import ROLL, Move
from castdice.games.options import Option, Options
from castdice.games.view import Die, Fact, Moment, Offer, Panel, PanelRow, Throw, View
from castdice.refusal import Refusal
from castdice.words import counted

BUST = 1
THROWS_SHOWN = 8


def after_throw(points: int, face: int) -> int:
    return 0 if face == BUST else points + face


class Hand(Struct, frozen=True):
    player: int
    throws: tuple[int, ...] = ()  # the latest few
    points: int = 0
    lost: int = 0
    done: bool = False


class Pig(Game[Hand], frozen=True, kw_only=True):
    target: int

    @property
    def played_out(self) -> bool:
        return self.best_total >= self.target

    def next_throw(self) -> Throw:
        return Throw(1)

    def rolled(self, faces: tuple[int, ...]) -> Self:
        before = self.open_hand or Hand(self.mover)
        points = after_throw(before.points, faces[0])
        hand = Hand(self.mover, (*before.throws, *faces)[-THROWS_SHOWN:], points)
        if points:
            return replace(self, hand=hand)
        return replace(self, hand=replace(hand, lost=before.points, done=True)).turn_over(0)

    def decided(self, move: Move) -> Self:
        if move.move != "bank":
            raise Refusal("unknown-move", "In Pig you roll again, or bank your points.")
        if not (hand := self.open_hand):
            raise Refusal("roll-first", "There is nothing to bank yet: a turn starts with a roll.")
        return replace(self, hand=replace(hand, done=True)).turn_over(hand.points)

    def describe(self, names: Names) -> View:
        hand = self.hand or Hand(self.mover)
        name = names[hand.player]
        headline, story, moment = f"{name}’s turn", "Roll the die, and hope for no 1", None
        if hand.done and hand.points:
            headline = f"{name} banks {hand.points:,}"
            story = f"That makes {self.totals[hand.player]:,}"
        elif hand.done:
            headline, moment = f"{name} scores nothing", Moment("groan", "Pigged out!")
            story = (
                f"A 1: {counted(hand.lost, 'point')} lost" if hand.lost else "A 1, straight away"
            )
        elif hand.throws:
            wins = self.totals[hand.player] + hand.points >= self.target
            story = f"A {hand.throws[-1]}: " + (
                "bank it to win!" if wins else "roll again, or bank?"
            )
        offers = [Offer(ROLL, "Roll")]
        if self.mid_turn:
            offers.append(Offer(Move("bank"), f"Bank {hand.points:,}"))
        rows = (
            PanelRow("lost" if face == BUST else f"+{face}", (_die(face),), good=face != BUST)
            for face in hand.throws
        )
        return View(
            stage=f"First to {self.target:,}",
            player=name,
            headline=headline,
            story=story,
            dice=tuple(map(_die, hand.throws[-1:])),
            facts=(Fact("This turn", f"{hand.points:,}", big=True),) if self.hand else (),
            scores=self.turn_scores(f"{hand.points:,}…" if self.mid_turn else None, hand.player),
            panel=Panel("Throws this turn", tuple(rows)),
            offers=tuple(offers),
            moment=moment,
        )


def _die(face: int) -> Die:
    return Die(face, "dead" if face == BUST else "live", thrown=True)


def _start(players: int, options: Options) -> Pig:
    return Pig.seated(players, target=options["target"])


RULES = Rules(
    "pig",
    "Pig",
    "One die, one question: roll again or bank?",
    (
        "Roll the die as often as you dare, adding up the pips.",
        "Bank, and the points are yours. Roll a 1 first, and this turn’s points are lost.",
        "The first to bank the target wins.",
    ),
    (Option("target", "First to", "number", 100, least=1, most=10_000),),
    _start,
    coached=True,
)
