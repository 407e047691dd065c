"""Splits each player's Yahtzee score into luck and mistakes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from castdice.games.game import Names
from castdice.games.move import Move
from castdice.games.yahtzee import Hand, Yahtzee
from castdice.games.yahtzee_card import (
    BOXES,
    FIXED_POINTS,
    UPPER_GOAL,
    YAHTZEE,
    Card,
    box_points,
    find_box,
)
from castdice.strategy.advice import PlayerReview, Review, Slip
from castdice.strategy.lattice import Faces
from castdice.strategy.yahtzee_values import Option, Valuer
from castdice.words import spaced

SLIPS_SHOWN = 3
SMALLEST_SLIP = 0.05  # anything less would be shown as costing 0.0


class Decision(NamedTuple):
    card: Card
    hand: Hand
    keep: Faces | None = None
    box: int | None = None

    def chosen(self, options: list[Option]) -> Option:
        return next(o for o in options if (o.keep, o.box) == (self.keep, self.box))


class _BonusWon(Card, frozen=True):
    """The same card, as if its upper boxes had reached the bonus."""

    @property
    def upper(self) -> int:
        return UPPER_GOAL


def label(option: Option) -> str:
    if option.box is not None:
        return f"Score {BOXES[option.box].title}"
    return f"Keep {spaced(option.keep)}" if option.keep else "Keep nothing"


def review(valuer: Valuer, game: Yahtzee, moves: Iterable[Move], names: Names) -> Review:
    decisions: list[list[Decision]] = [[] for _ in names]
    for move in moves:
        hand = game.open_hand
        if hand and move.move in ("roll", "score"):
            choice = (None, find_box(move.box)) if move.box else (hand.kept_faces, None)
            decisions[hand.player].append(Decision(game.cards[hand.player], hand, *choice))
        elif move.box and move.player is not None:  # a moved score counts as the one meant
            made = decisions[move.player]
            made[-1] = made[-1]._replace(box=find_box(move.box))
        game = game.play(move)
    par = valuer.projected(Card())
    players = [_player(valuer, names[p], decisions[p], par) for p in game.order.players]
    slips = [slip for player in players for slip in player.costliest]
    return Review(round(par, 1), tuple(players), _costliest(slips))


def _player(valuer: Valuer, name: str, decisions: list[Decision], par: float) -> PlayerReview:
    """Between two decisions only the dice move the expected score; at one, only the player."""
    expected, luck, slips = par, 0.0, []
    while decisions and decisions[-1].box is None:
        decisions = decisions[:-1]  # a turn that the end of the game cut short
    for decision in decisions:
        hand = decision.hand
        options = valuer.options(decision.card, hand.faces, hand.rolls)
        best, chosen = options[0], decision.chosen(options)
        luck += best.value - expected
        expected, cost = chosen.value, best.value - chosen.value
        if cost >= SMALLEST_SLIP:
            kind = _kind(valuer, decision, best, cost)
            dice = tuple(sorted(hand.faces))
            slips.append(Slip(name, hand.round, dice, label(chosen), label(best), cost, kind))
    # Luck absorbs the rounding, so that the figures add up as they are shown.
    score, mistakes = round(expected, 1), round(par + luck - expected, 1) + 0.0
    luck = round(score + mistakes - round(par, 1), 1)
    return PlayerReview(name, score, luck, mistakes, _costliest(slips))


def _costliest(slips: list[Slip]) -> tuple[Slip, ...]:
    worst = sorted(slips, key=lambda slip: -slip.cost)[:SLIPS_SHOWN]
    return tuple(replace(slip, cost=round(slip.cost, 1)) for slip in worst)


def _kind(valuer: Valuer, decision: Decision, best: Option, cost: float) -> str | None:
    _, hand, keep, box = decision
    points = box_points(hand.faces)
    if box == YAHTZEE and not points[YAHTZEE]:
        return "zeroing Yahtzee too early"
    if keep is not None and best.box in FIXED_POINTS and points[best.box]:
        return "breaking a made hand"
    if keep is not None and best.keep is not None:
        held = Counter(hand.faces[place] for place in hand.stayed)
        if held <= Counter(keep) and not held <= Counter(best.keep):
            return "not releasing kept dice"
    if _cost_with_bonus_won(valuer, decision, best) < cost / 2:
        return "letting the upper bonus go"
    return None


def _cost_with_bonus_won(valuer: Valuer, decision: Decision, best: Option) -> float:
    """What the same slip would cost if the upper bonus were not at stake."""
    card = _BonusWon(decision.card.boxes, decision.card.yahtzee_bonus)
    options = valuer.options(card, decision.hand.faces, decision.hand.rolls)
    better = decision._replace(keep=best.keep, box=best.box)
    return better.chosen(options).value - decision.chosen(options).value
