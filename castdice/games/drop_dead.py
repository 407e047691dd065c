"""Drop Dead, and its gentler house rule Stuck in the Mud."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from castdice.games.game import Game, Names, Rules, dice_count
from castdice.games.keeping import rethrown
from castdice.games.move import ROLL, Move
from castdice.games.options import Option, Options
from castdice.games.view import (
    Ask,
    Die,
    Fact,
    Moment,
    Offer,
    Panel,
    PanelRow,
    Scores,
    Throw,
    View,
)
from castdice.refusal import Refusal
from castdice.words import counted, listed, spelled

DICE = 5
DEADLY = (2, 5)
THROWS_SHOWN = 8
TRIES_AT_A_SUM = 2
SUM = Ask("The sum", 0, 999)


def scoring_dice(faces: Sequence[int], gentle: bool) -> list[int]:
    survivors = [face for face in faces if face not in DEADLY]
    return survivors if gentle or len(survivors) == len(faces) else []


class Hand(Struct, frozen=True):
    player: int
    round: int
    faces: tuple[int, ...] = (0,) * DICE
    stayed: frozenset[int] = frozenset()  # dead before the latest throw
    throws: tuple[tuple[int, ...], ...] = ()  # the latest few
    points: int = 0
    asking: bool = False  # the player has yet to add up the latest throw
    answers: tuple[int, ...] = ()

    @property
    def dead(self) -> frozenset[int]:
        return frozenset(place for place, face in enumerate(self.faces) if face in DEADLY)

    @property
    def done(self) -> bool:
        return not self.live

    @property
    def live(self) -> int:
        return sum(face not in DEADLY for face in self.faces)


class DropDead(Game[Hand], frozen=True, kw_only=True):
    gentle: bool  # Stuck in the Mud
    rounds: int | None
    target: int | None
    doing_sums: frozenset[int]

    @property
    def played_out(self) -> bool:
        if self.target:
            return self.order.at_round_start and self.best_total >= self.target
        return self.order.round > (self.rounds or 0)

    def next_throw(self) -> Throw:
        hand = self.open_hand
        if hand and hand.asking:
            raise Refusal("sum-first", "Add up the last throw first: give its sum, or skip it.")
        return Throw(hand.live if hand else DICE)

    def rolled(self, faces: tuple[int, ...]) -> Self:
        before = self.open_hand or Hand(self.mover, self.order.round)
        dead = before.dead
        points = sum(scoring_dice(faces, self.gentle))
        hand = Hand(
            before.player,
            before.round,
            faces=rethrown(before.faces, dead, faces),
            stayed=dead,
            throws=(*before.throws, faces)[-THROWS_SHOWN:],
            points=before.points + points,
            asking=points > 0 and before.player in self.doing_sums,
        )
        game = replace(self, hand=hand)
        return game if hand.live else game.turn_over(hand.points)

    def decided(self, move: Move) -> Self:
        if move.move not in ("answer", "skip"):
            raise Refusal("unknown-move", "There is nothing to choose in this game: just roll.")
        hand = self.hand
        if not hand or not hand.asking:
            raise Refusal("no-sum", "There is no sum to work out just now.")
        if move.move == "skip":
            return replace(self, hand=replace(hand, asking=False))
        if move.number is None or not 0 <= move.number <= SUM.most:
            raise Refusal("bad-number", f"Give the sum as a number from 0 to {SUM.most}.")
        answers = (*hand.answers, move.number)
        wrong = move.number != sum(scoring_dice(hand.throws[-1], self.gentle))
        asking = wrong and len(answers) < TRIES_AT_A_SUM
        return replace(self, hand=replace(hand, answers=answers, asking=asking))

    def describe(self, names: Names) -> View:
        hand = self.hand
        if not hand:
            name = names[self.mover]
            return View(
                stage=self._stage(self.order.round),
                player=name,
                headline=f"{name}’s turn",
                story="Roll all five dice, and hope for no 2 and no 5",
                scores=self._scores(),
                panel=Panel("Throws this turn", ()),
                offers=(Offer(ROLL, f"Roll {dice_count(DICE)}"),),
            )
        name = names[hand.player]
        facts = [Fact("This turn", "?" if hand.asking else f"{hand.points:,}", big=True)]
        offers: tuple[Offer, ...] = (Offer(ROLL, f"Roll {dice_count(hand.live or DICE)}"),)
        if hand.asking:
            offers = (Offer(Move("answer"), "Check", ask=SUM), Offer(Move("skip"), "Skip the sum"))
        elif hand.live:
            facts.append(Fact("Next throw", dice_count(hand.live)))
        ending = Moment("groan", "Stuck in the mud!" if self.gentle else "Dropped dead!")
        return View(
            stage=self._stage(hand.round),
            player=name,
            headline=f"{name}’s turn" if hand.live else f"{name} scores {hand.points:,}",
            story=self._story(hand),
            dice=tuple(
                replace(_die(face), thrown=place not in hand.stayed)
                for place, face in enumerate(hand.faces)
            ),
            facts=tuple(facts),
            scores=self._scores(),
            panel=self._throws(hand),
            offers=offers,
            moment=None if hand.live else ending,
        )

    def _stage(self, number: int) -> str:
        if not self.target:
            return f"Round {number} of {self.rounds}"
        last = self.best_total >= self.target
        return f"{'Last round' if last else f'Round {number}'} · race to {self.target:,}"

    def _story(self, hand: Hand) -> str:
        throw = hand.throws[-1]
        scoring = scoring_dice(throw, self.gentle)
        points, written = sum(scoring), " + ".join(map(str, scoring))
        if hand.asking:
            question = f"{written} = ?" if len(scoring) > 1 else "how many pips score?"
            lead = f"Not {hand.answers[-1]}. Try again" if hand.answers else "Add it up"
            return f"{lead}: {question}"
        if hand.answers and hand.answers[-1] == points:
            return f"Right! {written} = {points}" if len(scoring) > 1 else f"Right! {points}"
        if hand.answers:
            return _worked_sum(scoring)
        lost = len(throw) - hand.live
        if not lost:
            return f"No 2 and no 5: {counted(points, 'point')}"
        cause = listed(
            f"a {face}" if count == 1 else f"{spelled(count)} {face}s"
            for face in DEADLY
            if (count := throw.count(face))
        ).capitalize()
        fates = ("gets stuck", "get stuck") if self.gentle else ("drops dead", "drop dead")
        fate = f"die {fates[0]}" if lost == 1 else f"{spelled(lost)} dice {fates[1]}"
        if not hand.live:
            return f"{cause}: {'all' if lost == DICE else 'the last'} {fate}"
        score = counted(points, "point") if points else "no score"
        return f"{cause}: {score}, {'one ' if lost == 1 else ''}{fate}"

    def _throws(self, hand: Hand) -> Panel:
        rows = []
        for throw in hand.throws:
            points = sum(scoring_dice(throw, self.gentle))
            result = f"+{points}" if points else "0" if self.gentle else "void"
            rows.append(PanelRow(result, tuple(map(_die, throw)), good=points > 0))
        if hand.asking:
            rows[-1] = replace(rows[-1], result="+?")
        return Panel("Throws this turn", tuple(rows))

    def _scores(self) -> Scores:
        hand = self.open_hand
        so_far = None if not hand else "?" if hand.asking else f"{hand.points:,}…"
        return self.turn_scores(so_far, self.hand.player if self.hand else None)


def _die(face: int) -> Die:
    return Die(face, "dead" if face in DEADLY else "live")


def _worked_sum(faces: Sequence[int]) -> str:
    """ "3 + 6 = 9, + 1 = 10"."""
    if len(faces) == 1:
        return f"One die scores, and it shows {faces[0]}"
    steps = [f"+ {face} = {sum(faces[: place + 1])}" for place, face in enumerate(faces) if place]
    return f"{faces[0]} " + ", ".join(steps)


def _start(players: int, options: Options, gentle: bool) -> DropDead:
    return DropDead.seated(
        players,
        gentle=gentle,
        rounds=options.get("rounds"),
        target=options.get("target"),
        doing_sums=frozenset(options.get("sums", ())),
    )


OPTIONS = (
    Option("rounds", "Rounds", "number", 5, least=1, most=1000),
    Option("target", "Race to", "number", 100, least=1, most=10_000, instead_of="rounds"),
    Option("sums", "Does the sums", "players"),
)
_HOW_IT_ENDS = (
    "Your turn ends when no die is left. After the last round, the highest total wins.",
    "In a race, the round in which someone reaches the target is the last.",
)

DROP_DEAD = Rules(
    "drop-dead",
    "Drop Dead",
    "Pure luck: roll until every die has died.",
    (
        "Roll five dice. If there is no 2 and no 5, you score all the pips.",
        "A throw with any 2 or 5 scores nothing, and those dice are dead. Roll the rest.",
        *_HOW_IT_ENDS,
    ),
    OPTIONS,
    partial(_start, gentle=False),
)
STUCK_IN_THE_MUD = Rules(
    "stuck-in-the-mud",
    "Stuck in the Mud",
    "Drop Dead made gentle: nearly every throw scores.",
    (
        "Roll five dice. Every 2 and every 5 is stuck in the mud.",
        "The other dice score their pips. Roll them again.",
        *_HOW_IT_ENDS,
    ),
    OPTIONS,
    partial(_start, gentle=True),
)
