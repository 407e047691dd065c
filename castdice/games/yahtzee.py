"""Yahtzee: the course of a turn, and how it looks. The scoring is in yahtzee_card.py."""

from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from castdice.games.game import Game, Names, Rules, changed, dice_count
from castdice.games.keeping import checked_positions, freely_kept, rethrown
from castdice.games.move import ROLL, Move
from castdice.games.options import Option, Options
from castdice.games.view import Line, Moment, Offer, Scores, Sheet, SheetRow, Throw, View
from castdice.games.yahtzee_card import (
    BOXES,
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    LOWER,
    SMALL_STRAIGHT,
    THREE_KIND,
    UPPER,
    UPPER_BONUS,
    UPPER_GOAL,
    YAHTZEE,
    YAHTZEE_BONUS,
    Card,
    Joker,
    box_points,
    find_box,
    five_alike,
    legal_scores,
)
from castdice.refusal import Refusal
from castdice.words import spaced

DICE, ROLLS = 5, 3
LINES = (
    *(Line(BOXES[box].title) for box in UPPER),
    Line(f"Bonus at {UPPER_GOAL}", "info"),
    *(Line(BOXES[box].title, ruled=box == LOWER[0]) for box in LOWER),
    Line("Yahtzee bonus", "info"),
    Line("Total", "total", ruled=True),
)
_BEST_FIRST = (LARGE_STRAIGHT, FULL_HOUSE, FOUR_KIND, SMALL_STRAIGHT, THREE_KIND)


class Hand(Struct, frozen=True):
    player: int
    round: int
    faces: tuple[int, ...] = (0,) * DICE
    rolls: int = 0
    kept: frozenset[int] = frozenset()
    stayed: frozenset[int] = frozenset()  # kept through the latest roll
    done: bool = False

    @property
    def kept_faces(self) -> tuple[int, ...]:
        return tuple(sorted(self.faces[place] for place in self.kept))


class Written(Struct, frozen=True):
    """A player's latest score, which the host can move until that player rolls again."""

    card_before: Card
    faces: tuple[int, ...]
    box: int


class Yahtzee(Game[Hand], frozen=True, kw_only=True):
    joker: Joker
    cards: tuple[Card, ...]
    latest: tuple[Written | None, ...]
    moved: tuple[int, int] | None = None  # (player, from which box), until the next roll or score

    @property
    def played_out(self) -> bool:
        return self.order.round > len(BOXES)

    def next_throw(self) -> Throw:
        hand = self.open_hand
        if not hand:
            return Throw(DICE)
        _refuse_after_last_roll(hand)
        if len(hand.kept) == DICE:
            raise Refusal("all-kept", "All five dice are kept. Release one to roll, or fill a box.")
        return Throw(DICE - len(hand.kept))

    def rolled(self, faces: tuple[int, ...]) -> Self:
        hand = self.open_hand or Hand(self.mover, self.order.round)
        hand = replace(
            hand,
            faces=rethrown(hand.faces, hand.kept, faces),
            rolls=hand.rolls + 1,
            stayed=hand.kept,
        )
        return replace(self, hand=hand, latest=changed(self.latest, hand.player, None), moved=None)

    def decided(self, move: Move) -> Self:
        if move.move == "rescore":
            return self._rescored(move.player, find_box(move.box or ""))
        if move.move not in ("keep", "score"):
            raise Refusal("unknown-move", "In Yahtzee you roll, keep dice, and score in a box.")
        hand = self.open_hand
        if not hand:
            raise Refusal("roll-first", "A turn starts with a roll of all five dice.")
        if move.move == "keep":
            _refuse_after_last_roll(hand)
            return replace(self, hand=replace(hand, kept=checked_positions(move, DICE)))
        before = self.cards[hand.player]
        game = self._with(hand.player, Written(before, hand.faces, find_box(move.box or "")))
        game = replace(game, hand=replace(hand, kept=frozenset(), done=True), moved=None)
        return game.turn_over(game.cards[hand.player].total - before.total)

    def _with(self, player: int, written: Written) -> Self:
        card = written.card_before.written(written.box, written.faces, self.joker)
        return replace(
            self,
            cards=changed(self.cards, player, card),
            latest=changed(self.latest, player, written),
        )

    def _rescored(self, player: int | None, box: int) -> Self:
        if player is None or player not in self.order.players:
            raise Refusal("unknown-player", "Say whose score to move.")
        written = self.latest[player]
        if not written:
            raise Refusal("too-late", "A score can be moved only until its player rolls again.")
        if box == written.box:
            raise Refusal("same-box", f"That score is in {BOXES[box].title} already.")
        game = self._with(player, replace(written, box=box))
        total = game.cards[player].total
        turns = (*self.turns[player][:-1], total - written.card_before.total)
        return replace(
            game,
            turns=changed(self.turns, player, turns),
            totals=changed(self.totals, player, total),
            moved=(player, written.box),
        )

    def corrections(self, names: Names) -> tuple[Offer, ...]:
        return tuple(
            Offer(
                Move("rescore", player=player, box=BOXES[box].id),
                f"{points} in {BOXES[box].title}",
                group=f"{names[player]}: {spaced(written.faces)}, now {self._entry(player)}",
            )
            for player in self.order.players
            if (written := self.latest[player]) and not self.over
            for box, points in legal_scores(
                written.card_before.filled, written.faces, self.joker
            ).items()
            if box != written.box
        )

    def describe(self, names: Names) -> View:
        hand = self.hand or Hand(self.mover, self.order.round)
        name = names[hand.player]
        headline, moment = f"{name}’s turn", None
        if hand.done:
            headline = f"{name} scores {self.turns[hand.player][-1]}"
            story, moment = self._score_story(hand.player)
        elif self.hand:
            story = self._roll_story(hand)
            moment = Moment("cheer", "Yahtzee!") if five_alike(hand.faces) else None
        else:
            story = "Roll all five dice"
        if self.moved:
            player, box = self.moved
            story = f"{names[player]}’s score moved from {BOXES[box].title}: {self._entry(player)}"
        can_keep = not hand.done and hand.rolls < ROLLS
        return View(
            stage=f"Round {hand.round} of {len(BOXES)}",
            player=name,
            headline=headline,
            story=story,
            dice=freely_kept(hand.faces, hand.kept, hand.stayed, can_keep) if self.hand else (),
            tray=True,
            scores=self._scores(hand),
            offers=self._offers(),
            correctable=any(
                self.latest[player] and len(self.turns[player]) < len(BOXES)
                for player in self.order.players
            ),
            moment=moment,
        )

    def _entry(self, player: int) -> str:
        """ "18 in Sixes"."""
        written = self.latest[player]
        assert written
        return f"{self.cards[player].boxes[written.box]} in {BOXES[written.box].title}"

    def _roll_story(self, hand: Hand) -> str:
        card = self.cards[hand.player]
        points = box_points(hand.faces)
        made = next((BOXES[box].title for box in _BEST_FIRST if points[box]), "")
        if five_alike(hand.faces):
            made = "Yahtzee!" if YAHTZEE not in card.filled else "an extra Yahtzee"
            if card.earns_bonus(hand.faces):
                made += f", worth {YAHTZEE_BONUS}"
        story = f"Roll {hand.rolls} of {ROLLS}" + (f": {made}" if made else "")
        return f"{story} · choose a box" if hand.rolls == ROLLS else story

    def _score_story(self, player: int) -> tuple[str, Moment | None]:
        card, written = self.cards[player], self.latest[player]
        assert written
        story, moment = self._entry(player), None
        if card.upper_bonus > written.card_before.upper_bonus:
            story += f", plus the {UPPER_BONUS} bonus"
            moment = Moment("cheer", f"Bonus! +{UPPER_BONUS}")
        if card.yahtzee_bonus > written.card_before.yahtzee_bonus:
            story += f", plus {YAHTZEE_BONUS} for the extra Yahtzee"
            moment = Moment("cheer", f"Yahtzee bonus! +{YAHTZEE_BONUS}")
        return story, moment

    def _scores(self, hand: Hand) -> Scores:
        players = self.order.players
        player = self.moved[0] if self.moved else hand.player
        written = self.latest[player] if player in players else None
        return Scores(
            LINES,
            tuple(_card_cells(self.cards[player]) for player in players),
            (players.index(player), _line(written.box)) if written else None,
        )

    def _offers(self) -> tuple[Offer, ...]:
        hand = self.open_hand
        if not hand:
            return (Offer(ROLL, f"Roll {dice_count(DICE)}"),)
        scores = legal_scores(self.cards[hand.player].filled, hand.faces, self.joker)
        offers = [
            Offer(
                Move("score", box=BOXES[box].id),
                f"Score {points} in {BOXES[box].title}",
                line=_line(box),
                gain=f"+{points}",
            )
            for box, points in scores.items()
        ]
        if hand.rolls < ROLLS and len(hand.kept) < DICE:
            offers.insert(0, Offer(ROLL, f"Roll {dice_count(DICE - len(hand.kept))}"))
        return tuple(offers)

    def sheet(self) -> Sheet:
        notes = {_line(number): box.note for number, box in enumerate(BOXES)}
        notes[len(UPPER)] = f"{UPPER_BONUS} if the boxes above reach {UPPER_GOAL}"
        notes[len(LINES) - 2] = f"{YAHTZEE_BONUS} for each extra Yahtzee"
        columns = [_card_cells(card) if card.filled else ("",) * len(LINES) for card in self.cards]
        rows = (
            SheetRow(
                line.label,
                tuple((column[number],) for column in columns),
                notes.get(number, ""),
                strong=line.style != "score",
            )
            for number, line in enumerate(LINES)
        )
        return Sheet(("",), tuple(rows))


def _refuse_after_last_roll(hand: Hand) -> None:
    if hand.rolls == ROLLS:
        raise Refusal("no-rolls-left", "That was the third roll. Fill a box now, even with 0.")


def _line(box: int) -> int:
    return box if box in UPPER else box + 1


@lru_cache(maxsize=128)  # a move changes one card of up to 40
def _card_cells(card: Card) -> tuple[str, ...]:
    boxes = ["" if points is None else str(points) for points in card.boxes]
    bonus = str(card.upper_bonus or f"{card.upper}/{UPPER_GOAL}")
    upper, lower = boxes[: len(UPPER)], boxes[len(UPPER) :]
    return (*upper, bonus, *lower, str(card.yahtzee_bonus or ""), str(card.total))


def _start(players: int, options: Options) -> Yahtzee:
    return Yahtzee.seated(
        players, joker=options["joker"], cards=(Card(),) * players, latest=(None,) * players
    )


RULES = Rules(
    "yahtzee",
    "Yahtzee",
    "Three rolls a turn, thirteen boxes to fill.",
    (
        "Roll up to three times. Between rolls, keep any dice you like, or release them.",
        "Then fill one open box, even with 0. After thirteen turns the highest total wins.",
        "Ones to Sixes score the dice showing that face, and 35 more once they total 63.",
        "Three and Four of a Kind and Chance score all five dice. Full House is 25, four in a row "
        "30, five in a row 40, and five alike, a Yahtzee, 50.",
        "With 50 in the Yahtzee box, each further Yahtzee earns 100 and fills a box as a joker.",
    ),
    (
        Option(
            "joker",
            "An extra Yahtzee goes",
            "choice",
            "forced",
            choices={"forced": "in its upper box first (printed rule)", "free": "in any open box"},
        ),
    ),
    _start,
    coached=True,
    reviewed=True,
)
