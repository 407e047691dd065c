"""The Yahtzee coach and computer players. They play for points, not to beat the others."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from castdice.games.game import Names
from castdice.games.move import Move
from castdice.games.yahtzee import Hand, Yahtzee
from castdice.games.yahtzee_card import BOXES, UPPER, Card, Joker, legal_scores
from castdice.strategy import yahtzee_chase, yahtzee_review
from castdice.strategy.advice import (
    Choice,
    Figure,
    Hint,
    Level,
    Odds,
    OddsTable,
    Review,
    Strategy,
    chance_figure,
)
from castdice.strategy.lattice import Faces
from castdice.strategy.yahtzee_values import Option, Valuer

# The weaker players err as people do: they care too much for the points of this turn, so they
# spend Chance early, zero what looks hard and neglect the bonus.
FORESIGHT: dict[Level, float] = {"easy": 0.0, "good": 0.1, "perfect": 1}
DECENT_SCORE = 10
MEASURE = "expected final score"

_valuer = lru_cache(maxsize=4)(Valuer)


class YahtzeeStrategy(Strategy[Yahtzee]):
    def valuer(self, joker: Joker, level: Level = "perfect") -> Valuer:
        return _valuer(joker, self.cache, FORESIGHT[level])

    def odds(self, game: Yahtzee) -> Odds:
        valuer = self.valuer(game.joker)
        projected = {player: valuer.projected(game.cards[player]) for player in game.order.players}
        if hand := game.open_hand:
            options = valuer.options(game.cards[hand.player], hand.faces, hand.rolls)
            projected[hand.player] = options[0].value
        return Odds("Projected", {player: f"{score:.0f}" for player, score in projected.items()})

    def hint(self, game: Yahtzee) -> Hint:
        valuer, card, hand = self.valuer(game.joker), game.cards[game.mover], game.open_hand
        if not hand:
            score = round(valuer.projected(card), 4)
            reason = "a turn starts with all five dice"
            roll = Choice("roll", "Roll", expected=score, figure=f"{score:.1f}", reason=reason)
            return Hint((roll,), MEASURE)
        options = valuer.options(card, hand.faces, hand.rolls)
        keeps = [option.keep for option in options if option.keep is not None]
        reasons = yahtzee_chase.reasons(card, keeps, hand.rolls)

        def choice(option: Option) -> Choice:
            cost = options[0].value - option.value
            return Choice(
                "keep" if option.box is None else "score",
                yahtzee_review.label(option),
                faces=option.keep,
                box=None if option.box is None else BOXES[option.box].id,
                expected=round(option.value, 4),
                cost=round(cost, 4),
                figure=f"{option.value:.1f}" if option is options[0] else f"−{cost:.1f}",
                reason=reasons[option.keep or ()]
                if option.box is None
                else _score_reason(card, option.box, hand.faces, game.joker),
            )

        return Hint(tuple(map(choice, options)), MEASURE)

    def plan(self, game: Yahtzee, level: Level) -> Sequence[Choice]:
        hand = game.open_hand
        if not hand:
            return [Choice("roll")]
        valuer = self.valuer(game.joker, level)
        card = game.cards[hand.player]
        options = valuer.options(card, hand.faces, hand.rolls)
        best, *_ = _as_a_beginner(options, card, hand, game.joker) if level == "easy" else options
        if best.box is not None:
            return [Choice("score", box=BOXES[best.box].id)]
        if best.keep == hand.kept_faces:
            return [Choice("roll")]
        return [Choice("keep", faces=best.keep), Choice("roll")]

    def review(self, start: Yahtzee, moves: Iterable[Move], names: Names) -> Review:
        return yahtzee_review.review(self.valuer(start.joker), start, moves, names)

    def table(self) -> OddsTable:
        par = self.valuer("forced").projected(Card())
        chances = yahtzee_chase.turn_chances()
        bars = [chance_figure("Three or more of a face", chances[UPPER[0]])]
        bars += [chance_figure(BOXES[b].title, p) for b, p in chances.items() if b not in UPPER]
        return OddsTable(
            "Yahtzee",
            (Figure("Average score with the best play", par, f"{par:.1f}"),),
            "The chance of a box in one turn, when chasing it",
            tuple(bars),
        )


def _as_a_beginner(options: list[Option], card: Card, hand: Hand, joker: Joker) -> list[Option]:
    """A beginner grabs any decent score, collects dice of one face, and never releases one."""
    is_content = max(legal_scores(card.filled, hand.faces, joker).values()) >= DECENT_SCORE
    held = {hand.faces[place] for place in hand.stayed}
    return [
        option
        for option in options
        if option.keep is None
        or (not is_content and len({*option.keep} | held) == 1 and option.keep)
    ]


def _score_reason(card: Card, box: int, hand: Faces, joker: Joker) -> str:
    after = card.written(box, hand, joker)
    gain = after.total - card.total
    if not gain:
        return "gives up this box"
    if after.upper_bonus > card.upper_bonus:
        return f"{gain} points now, with the upper bonus"
    if box in UPPER and not card.upper_bonus:
        ahead = after.upper - card.upper - yahtzee_chase.PAR_COUNT * (box + 1)
        pace = f"{abs(ahead)} {'above' if ahead > 0 else 'below'}" if ahead else "on"
        return f"{gain} now, {pace} par for the bonus"
    return f"{gain} points now"


STRATEGY = YahtzeeStrategy
