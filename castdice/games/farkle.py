"""Farkle: the course of a turn, and how it looks. The scoring is in farkle_scoring.py."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from castdice.games.farkle_scoring import DICE, keep_points, legal_keeps, scoring_table
from castdice.games.game import Game, Names, Rules, dice_count
from castdice.games.keeping import checked_positions, rethrown
from castdice.games.move import ROLL, Move
from castdice.games.options import Option, Options
from castdice.games.view import Die, Fact, Moment, Offer, Panel, PanelRow, Throw, View
from castdice.refusal import Refusal
from castdice.words import spaced

SCORING = Panel(
    "What scores", tuple(PanelRow(worth, text=what) for what, worth in scoring_table()), log=False
)


class Hand(Struct, frozen=True):
    player: int
    faces: tuple[int, ...] = (0,) * DICE
    aside: frozenset[int] = frozenset()  # kept from earlier throws
    earlier: int = 0  # the points of those throws
    kept: frozenset[int] = frozenset()  # from this throw
    done: bool = False  # banked if dice are kept, and otherwise a Farkle

    @property
    def free(self) -> list[int]:
        return [place for place in range(DICE) if place not in self.aside]

    @property
    def keeps(self) -> dict[frozenset[int], int]:
        return legal_keeps(self.faces, self.free)

    @property
    def farkled(self) -> bool:
        return self.done and not self.kept

    @property
    def chosen(self) -> int:
        return keep_points([self.faces[place] for place in self.kept])

    @property
    def points(self) -> int:
        return self.earlier + self.chosen

    @property
    def dice_left(self) -> int:
        """For the next throw: all six again once all six have scored."""
        return DICE - len(self.aside | self.kept) or DICE


class Farkle(Game[Hand], frozen=True, kw_only=True):
    target: int
    opening: int

    @property
    def played_out(self) -> bool:
        """Everyone else has had their last turn when the dice are back with whoever got there."""
        return self.totals[self.mover] >= self.target

    @property
    def last_round(self) -> bool:
        return self.best_total >= self.target

    @property
    def least_bank(self) -> int:
        return 0 if self.totals[self.mover] else self.opening

    def next_throw(self) -> Throw:
        hand = self.open_hand
        if hand and not hand.kept:
            raise _keep_first()
        return Throw(hand.dice_left if hand else DICE)

    def rolled(self, faces: tuple[int, ...]) -> Self:
        before = self.open_hand or Hand(self.mover)
        aside = before.aside | before.kept if len(faces) < DICE else frozenset()
        hand = Hand(self.mover, rethrown(before.faces, aside, faces), aside, before.points)
        if not hand.keeps:
            return replace(self, hand=replace(hand, done=True)).turn_over(0)
        return replace(self, hand=hand)

    def decided(self, move: Move) -> Self:
        if move.move not in ("keep", "bank"):
            raise Refusal("unknown-move", "In Farkle you roll, keep scoring dice, and bank.")
        hand = self.open_hand
        if not hand:
            raise Refusal("roll-first", "A turn starts with a roll of all six dice.")
        if move.move == "keep":
            hand = replace(hand, kept=_checked_keep(hand, checked_positions(move, DICE)))
            return replace(self, hand=hand)
        if not hand.kept:
            raise _keep_first()
        if hand.points < self.least_bank:
            raise Refusal(
                "below-opening",
                f"Your first bank must be {self.opening:,} or more, and you have {hand.points:,}. "
                "Roll on.",
            )
        return replace(self, hand=replace(hand, done=True)).turn_over(hand.points)

    def describe(self, names: Names) -> View:
        hand = self.hand or Hand(self.mover)
        name = names[hand.player]
        headline, story, moment = f"{name}’s turn", "Roll all six dice", None
        facts: tuple[Fact, ...] = ()
        if self.open_hand:
            story = self._story(hand)
            facts = (Fact("This turn", f"{hand.points:,}", big=True),)
            if hand.kept:
                facts += (Fact("Chosen", f"+{hand.chosen:,}"),)
            if hand.kept and hand.dice_left == DICE:
                moment = Moment("cheer", "Hot dice!")
        elif hand.kept:
            headline = f"{name} banks {hand.points:,}"
            story = f"That makes {self.totals[hand.player]:,}"
        elif self.hand:
            headline, moment = f"{name} scores nothing", Moment("groan", "Farkle!")
            story = "No die scores" + (f": {hand.earlier:,} points lost" if hand.earlier else "")
        return View(
            stage=f"Last turns · {self.best_total:,} to beat"
            if self.last_round
            else f"Race to {self.target:,}",
            player=name,
            headline=headline,
            story=story,
            dice=_dice(hand, self.mid_turn) if self.hand else (),
            tray=True,
            facts=facts,
            scores=self.turn_scores(f"{hand.points:,}…" if self.mid_turn else None, hand.player),
            panel=SCORING,
            offers=self._offers(),
            moment=moment,
        )

    def _story(self, hand: Hand) -> str:
        if not hand.kept:
            return "Keep at least one die that scores"
        if hand.points < self.least_bank:
            return f"Roll on: your first bank must be {self.opening:,} or more"
        if hand.dice_left == DICE:
            return "All six scored: bank, or throw them all again"
        return f"Bank, or throw {dice_count(hand.dice_left)}?"

    def _offers(self) -> tuple[Offer, ...]:
        hand = self.open_hand
        if hand and not hand.kept:
            return ()
        roll = Offer(ROLL, f"Roll {dice_count(self.next_throw().count)}")
        if hand and hand.points >= self.least_bank:
            return roll, Offer(Move("bank"), f"Bank {hand.points:,}")
        return (roll,)


def _keep_first() -> Refusal:
    return Refusal("keep-first", "Keep at least one scoring die from this throw first.")


def _checked_keep(hand: Hand, positions: frozenset[int]) -> frozenset[int]:
    if positions & hand.aside:
        raise Refusal("bad-keep", "Dice from earlier throws stay aside: sets count in one throw.")
    if positions and positions not in hand.keeps:
        faces = spaced(sorted(hand.faces[place] for place in positions))
        raise Refusal(
            "not-scoring", f"Every die you keep must score, as a 1, a 5 or in a set. Not {faces}."
        )
    return positions


def _dice(hand: Hand, can_keep: bool) -> tuple[Die, ...]:
    keeps = [frozenset[int](), *hand.keeps]  # smallest first

    def die(place: int, face: int) -> Die:
        if place in hand.aside:
            return Die(face, "aside")
        if hand.farkled:
            return Die(face, "dead", thrown=True)
        tap = _after_tap(place, hand.kept, keeps) if can_keep else None
        return Die(face, "kept" if place in hand.kept else "live", thrown=True, tap=tap)

    return tuple(map(die, range(DICE), hand.faces))


def _after_tap(
    place: int, kept: frozenset[int], keeps: list[frozenset[int]]
) -> tuple[int, ...] | None:
    """A die that scores only in a set brings the set with it, and takes it away again."""
    if place in kept:
        after = [keep for keep in reversed(keeps) if keep <= kept - {place}]
    else:
        after = [keep for keep in keeps if keep >= kept | {place}]
    return tuple(sorted(after[0])) if after else None


def _start(players: int, options: Options) -> Farkle:
    return Farkle.seated(players, target=options["target"], opening=options["opening"])


RULES = Rules(
    "farkle",
    "Farkle",
    "Six dice: keep what scores, and push your luck.",
    (
        "Throw six dice and keep at least one that scores: a 1, a 5, or a set from this throw.",
        "Then bank your points, or throw the rest. If all six have scored, throw all six again.",
        "A throw in which nothing scores is a Farkle, and loses this turn’s points.",
        "Your first bank must reach the opening score. When someone has banked the target, "
        "everyone else gets one more turn.",
    ),
    (
        Option("target", "Race to", "number", 10_000, least=50, most=100_000),
        Option("opening", "Opening score (0 for none)", "number", 500, least=0, most=5000),
    ),
    _start,
    coached=True,
)
